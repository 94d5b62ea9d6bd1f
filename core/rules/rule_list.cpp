#include "core/rules/rule_list.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_paths.h"
#include "core/formats/project_file.h"

#include <QDir>
#include <QFileInfo>
#include <QHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStringConverter>
#include <QTextStream>

namespace lozenge::rules {
namespace {

constexpr qint64 kLongestList = 1 << 20;
constexpr int kMostListEntries = 10000;

QStringList linesOf(const QByteArray &bytes)
{
    static const QRegularExpression lineEnd(QStringLiteral("\\R"));
    QStringList lines = QTextStream(bytes).readAll().split(lineEnd);
    for (QString &line : lines)
        line = line.trimmed();
    return lines;
}

bool isFilter(const QString &line) { return line.startsWith(u'[') && line.endsWith(u']'); }

class ListLoader {
public:
    ListLoader(const QString &mapPath, const LoadOptions &options)
        : m_mapName(QFileInfo(mapPath).fileName()), m_options(options)
    {
    }

    Result<> load(const QString &file, bool applies)
    {
        if (isRuleList(file))
            return loadList(file, applies);
        if (!applies)
            return {};
        std::shared_ptr<const RuleMap> &known = m_known[file];
        if (!known) {
            Result<RuleMap> read =
                loadMap(file, m_options).and_then([&](Map map) { return readRuleMap(std::move(map), file); });
            if (!read)
                return std::unexpected(read.error());
            known = std::make_shared<RuleMap>(std::move(*read));
        }
        maps.push_back(known);
        return {};
    }

    std::vector<std::shared_ptr<const RuleMap>> maps;
    QStringList named;

private:
    Result<> loadList(const QString &file, bool applies)
    {
        const Result<QByteArray> bytes = readFile(file, kLongestList);
        if (!bytes)
            return std::unexpected(bytes.error());
        m_open.append(QFileInfo(file).canonicalFilePath());
        FilePaths paths(file);
        int number = 0;
        for (const QString &line : linesOf(*bytes)) {
            ++number;
            if (line.isEmpty() || line.startsWith(u'#') || line.startsWith(u"//"))
                continue;
            if (isFilter(line)) {
                const QString wildcard = line.sliced(1, line.size() - 2).trimmed();
                applies = QRegularExpression::fromWildcard(wildcard, Qt::CaseInsensitive).match(m_mapName).hasMatch();
                continue;
            }
            const QString path = paths.resolve(line).path;
            if (!paths.mayOpen(path))
                return failure(Tr::tr("“%1” is not a local file, so it was not opened").arg(line), file, number);
            named.append(path);
            if (!QFileInfo::exists(path))
                return failure(Tr::tr("there is no file “%1”").arg(line), file, number);
            if (m_open.contains(QFileInfo(path).canonicalFilePath()))
                return failure(Tr::tr("the list “%1” includes itself").arg(line), file, number);
            if (named.size() > kMostListEntries)
                return failure(Tr::tr("the lists name more than %L1 files").arg(kMostListEntries), file, number);
            if (Result<> loaded = load(path, applies); !loaded)
                return loaded;
        }
        m_open.removeLast();
        return {};
    }

    QString m_mapName;
    const LoadOptions &m_options;
    QStringList m_open;
    QHash<QString, std::shared_ptr<const RuleMap>> m_known;
};

} // namespace

QString listBeside(const QString &mapPath) { return FilePaths(mapPath).resolve(QStringLiteral("rules.txt")).path; }

QString findRules(const QString &mapPath)
{
    if (const QString list = listBeside(mapPath); QFileInfo::exists(list))
        return list;
    const QString project = findProject(mapPath);
    if (project.isEmpty())
        return {};
    const QJsonObject root = QJsonDocument::fromJson(readFile(project).value_or(QByteArray())).object();
    return FilePaths(project).resolve(root[u"automappingRulesFile"].toString()).path;
}

bool isRuleList(const QString &path) { return path.endsWith(u".txt", Qt::CaseInsensitive); }

Result<RuleSet> loadRules(const QString &file, const QString &mapPath, const LoadOptions &options, QStringList *named)
{
    ListLoader loader(mapPath, options);
    const Result<> loaded = loader.load(file, true);
    if (named)
        *named = QStringList{file} + loader.named;
    return loaded.transform([&] { return RuleSet{file, std::move(loader.maps)}; });
}

Result<> appendToRuleList(const QString &list, const QString &ruleMap, const QString &filter)
{
    Result<QByteArray> bytes = QFileInfo::exists(list) ? readFile(list, kLongestList) : QByteArray();
    if (!bytes)
        return std::unexpected(bytes.error());
    const QString text = QTextStream(*bytes).readAll();
    const QString lineEnd = text.contains(u'\r') ? QStringLiteral("\r\n") : QStringLiteral("\n");
    QString added = text.isEmpty() || text.endsWith(u'\n') ? QString() : lineEnd;
    if (filter != u"*" || std::ranges::any_of(linesOf(*bytes), isFilter))
        added += u'[' + filter + u']' + lineEnd;
    // With "./", a name that begins like a comment or a filter is still a path.
    added += "./" + QFileInfo(list).dir().relativeFilePath(ruleMap) + lineEnd;
    QStringEncoder encode(QStringConverter::encodingForData(*bytes).value_or(QStringConverter::Utf8));
    return writeFile(list, *bytes + QByteArray(encode(added)));
}

} // namespace lozenge::rules
