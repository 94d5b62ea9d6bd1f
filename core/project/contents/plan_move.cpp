#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_paths.h"
#include "core/formats/json_file.h"
#include "core/formats/world_file.h"
#include "core/map/file_references.h"
#include "core/project/contents/rewriter.h"

#include <QDir>
#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>
#include <mutex>

namespace lozenge {
namespace {

/// Where a file is afterwards; nothing if the move does not concern it. Both ends are as realPath() gives them.
struct PathMove {
    QString from;
    QString to;

    std::optional<QString> operator()(const QString &path) const
    {
        if (!QDir::isAbsolutePath(path))
            return {};
        const QString real = realPath(path);
        if (!isWithin(real, from))
            return {};
        // A path that came through a link goes on through it, if that still leads there.
        const QString moved = to + real.sliced(from.size());
        const QString alike = QDir::cleanPath(path + u'/' + QDir(real).relativeFilePath(moved));
        return realPath(alike) == moved ? alike : moved;
    }

    ProjectChange::Carry carry() const
    {
        const FileVisit visit = [move = *this](const UsedFile &used, const PartPlace &) {
            return move(used.file.path);
        };
        return {[visit](const Map &map) { return withFilesMoved(map, Reach::Everything, visit); }, *this};
    }
};

QString referenceCount(int count)
{
    return count == 0 ? Tr::tr("its own references")
        : count == 1  ? Tr::tr("1 reference")
                      : Tr::tr("%L1 references").arg(count);
}

/// Spells the references of one file anew, for where both ends will be.
class Respeller {
public:
    Respeller(const PathMove &move, const QString &path) : m_move(move), m_old(path), m_new(move(path).value_or(path))
    {
    }

    /// Empty unless it names a file that is there.
    QString fileNamed(const QString &written)
    {
        const QString path = m_old.resolve(written).path;
        return m_old.mayOpen(path) && QFileInfo(path).isFile() ? path : QString();
    }

    QString operator()(const QString &written)
    {
        const QString path = m_old.resolve(written).path;
        QString spelled = m_new.spell({m_move(path).value_or(path), written});
        count += spelled != written;
        return spelled;
    }

    /// Follows the strings under these keys, and the values of file properties.
    QJsonValue json(const QJsonValue &value, const QStringList &keys, bool isPath = false)
    {
        if (value.isString() && isPath)
            return (*this)(value.toString());
        if (value.isArray()) {
            QJsonArray items;
            for (const auto item : value.toArray())
                items.append(json(item, keys, isPath));
            return items;
        }
        if (!value.isObject())
            return value;
        QJsonObject object = value.toObject();
        const bool isFile = object.value(u"type") == QJsonValue("file");
        for (auto member = object.begin(); member != object.end(); ++member)
            *member = json(*member, keys, keys.contains(member.key()) || (isFile && member.key() == u"value"));
        return object;
    }

    int count = 0;

private:
    const PathMove &m_move;
    FilePaths m_old;
    FilePaths m_new;
};

class MoveRewriter : public Rewriter {
public:
    explicit MoveRewriter(PathMove move) : m_move(std::move(move)) { m_clues = {QFileInfo(m_move.from).fileName()}; }

    /// The files with text properties that have the old name in them. Only the game knows what those mean.
    QStringList mentions;

private:
    QString newPathOf(const QString &path) const override { return m_move(path).value_or(path); }

    Outcome rewrite(const FileContent &content, const QString &path) override
    {
        noteMentions(content, path);
        int count = 0;
        QHash<QString, std::optional<QString>> known;
        const std::optional<FileContent> changed =
            walkContent(content, fileVisitor(Reach::OwnFile, [&](const UsedFile &used, const PartPlace &) {
                            if (!known.contains(used.file.path))
                                known.insert(used.file.path, m_move(used.file.path));
                            count += known[used.file.path].has_value();
                            return known[used.file.path];
                        }));
        if (!changed && !m_move(path))
            return {};
        return printed(content, changed.value_or(content), path, referenceCount(m_move(path) ? 0 : count));
    }

    void noteMentions(const FileContent &content, const QString &path)
    {
        const QString &name = m_clues.constFirst();
        bool found = false;
        PartVisitor visitor{Reach::OwnFile};
        visitor.properties = [&](const Properties &properties, const QString &, const PartPlace &) {
            found = found || std::ranges::any_of(properties, [&](const Property &property) {
                        return property.type == PropertyType::String && property.text().contains(name);
                    });
            return std::optional<Properties>();
        };
        if (name.contains(u'.') && name != QFileInfo(m_move.to).fileName())
            walkContent(content, visitor);
        const std::scoped_lock lock(m_mutex);
        if (found)
            mentions.append(QFileInfo(path).fileName());
    }

    Outcome rewriteOther(const ProjectEntry &entry, QStringList &named) override
    {
        Respeller respell(m_move, entry.path);
        const Result<QByteArray> bytes = entry.kind == EntryKind::World ? world(entry.path, respell)
            : entry.kind == EntryKind::RuleList                         ? ruleList(entry.path, respell, named)
                                                                        : jsonFile(entry, respell, named);
        return bytes.transform([&](const QByteArray &written) {
            return respell.count == 0 ? std::nullopt : std::optional(Rewritten{written, referenceCount(respell.count)});
        });
    }

    Result<QByteArray> world(const QString &path, Respeller &respell) const
    {
        return loadWorld(path).transform([&](World moved) {
            const QList<WorldMember> members = membersOf(moved);
            moved.path = newPathOf(path);
            moved.listed.clear();
            for (WorldMember member : members) {
                const QFileInfo file(newPathOf(member.file.path));
                const auto finds = [&](const WorldPattern &pattern) {
                    return pattern.positionOf(file.fileName()).has_value();
                };
                // A map that no pattern finds any more keeps its place by being listed.
                if (member.pattern >= 0 && file.path() == QFileInfo(moved.path).path()
                    && std::ranges::any_of(moved.patterns, finds))
                    continue;
                member.pattern = -1;
                member.file = {newPathOf(member.file.path), respell(member.file.written)};
                moved.listed.append(member);
            }
            if (moved.json.contains(u"properties"))
                moved.json.insert(u"properties", respell.json(moved.json.value(u"properties"), {}));
            return worldBytes(moved);
        });
    }

    static Result<QByteArray> jsonFile(const ProjectEntry &entry, Respeller &respell, QStringList &named)
    {
        const QStringList keys = entry.kind == EntryKind::Project
            ? QStringList{"folders", "extensionsPath", "automappingRulesFile", "objectTypesFile"}
            : QStringList{"source", "image", "template"};
        return readJsonFile(entry.path).transform([&](JsonFile file) {
            named.append(respell.fileNamed(file.object.value(u"automappingRulesFile").toString()));
            file.object = respell.json(file.object, keys).toObject();
            return jsonBytes(file);
        });
    }

    static Result<QByteArray> ruleList(const QString &path, Respeller &respell, QStringList &named)
    {
        return readFile(path).transform([&](const QByteArray &bytes) -> QByteArray {
            const auto marked = QStringConverter::encodingForData(bytes);
            const auto encoding = marked.value_or(QByteArrayView(bytes).isValidUtf8() ? QStringConverter::Utf8
                                                                                      : QStringConverter::Latin1);
            QStringList lines = QString(QStringDecoder(encoding)(bytes)).split(u'\n');
            for (QString &line : lines) {
                // Whatever names no file is a comment, a filter, or the rules of something else.
                if (const QString written = line.trimmed(); !respell.fileNamed(written).isEmpty()) {
                    named.append(respell.fileNamed(written));
                    line.replace(written, respell(written));
                }
            }
            return QStringEncoder(encoding,
                                  marked ? QStringConverter::Flag::WriteBom
                                         : QStringConverter::Flag::Default)(lines.join(u'\n'));
        });
    }

    PathMove m_move;
    std::mutex m_mutex;
};

/// The suffix says how a file is read, so it may only change to one that says the same.
bool keepsItsKind(const QFileInfo &from, const QFileInfo &to)
{
    static const QList<QStringList> alike{{"json", "tmj"}, {"json", "tsj"}, {"json", "tj"}, {"xml", "tmx"},
                                          {"xml", "tsx"},  {"xml", "tx"},   {"jpg", "jpeg"}};
    const QString old = from.suffix().toLower();
    const QString now = to.suffix().toLower();
    const auto holdsBoth = [&](const QStringList &pair) { return pair.contains(old) && pair.contains(now); };
    return from.isDir() || old == now || !entryKindOf(from.filePath()) || std::ranges::any_of(alike, holdsBoth);
}

Result<> checkMove(const ProjectRoot &root, const PathMove &move)
{
    const QFileInfo from(move.from);
    const QFileInfo to(move.to);
    if (!from.exists())
        return failure(Tr::tr("there is no such file or folder"), move.from);
    if (move.from == move.to)
        return failure(Tr::tr("that is its name already"), move.from);
    if (to.isSymLink() || (to.exists() && (from.isSymLink() || from.canonicalFilePath() != to.canonicalFilePath())))
        return failure(Tr::tr("there is already a file of that name"), move.to);
    if (from.isSymLink())
        return failure(Tr::tr("this is a link; move the file or folder that it leads to"), move.from);
    if (isWithin(move.to, move.from))
        return failure(Tr::tr("a folder cannot go inside itself"), move.from);
    if (isWithin(fileIdentity(root.folder), move.from))
        return failure(Tr::tr("this holds the whole project; move it with a file manager"), move.from);
    if (!keepsItsKind(from, to))
        return failure(Tr::tr("the new name has to end in .%1 too; moving does not convert").arg(from.suffix()),
                       move.to);
    return {};
}

} // namespace

Planner planMove(const ProjectRoot &root, const QString &from, const QString &to)
{
    return [root, from, to](Progress *progress) -> Result<ProjectChange> {
        const PathMove move{realPath(from), realPath(to)};
        if (const Result<> sound = checkMove(root, move); !sound)
            return std::unexpected(sound.error());
        const bool staysPut = QFileInfo(move.from).path() == QFileInfo(move.to).path();
        ProjectChange change{
            .title = (staysPut ? Tr::tr("Rename %1") : Tr::tr("Move %1")).arg(QFileInfo(move.from).fileName()),
            .lines = {{from, Tr::tr("becomes %1").arg(staysPut ? QFileInfo(move.to).fileName() : root.relative(to))}},
            .carry = move.carry(),
            .carryBack = PathMove{move.to, move.from}.carry(),
            .planBack = [root, from, to](Progress *later) { return planMove(root, to, from)(later); }};
        change.batch.move(move.from, move.to);
        MoveRewriter rewriter(move);
        Result<ProjectChange> planned = rewriter.plan(std::move(change), root, {from}, progress);
        rewriter.mentions.sort();
        if (planned && !rewriter.mentions.isEmpty())
            planned->notes.append(Tr::tr("Text properties that have “%1” in them are left alone, in: %2")
                                      .arg(QFileInfo(from).fileName(), rewriter.mentions.join(u", ")));
        return planned;
    };
}

} // namespace lozenge
