#include "core/project/contents/project_files.h"

#include "core/base/tr.h"
#include "core/formats/file_paths.h"
#include "core/formats/format_table.h"
#include "core/formats/json_file.h"
#include "core/formats/project_file.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/formats/world_file.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>
#include <QImageReader>
#include <QJsonArray>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace lozenge {
namespace {

EntryKind entryKindFor(FileKind kind)
{
    return kind == FileKind::Map    ? EntryKind::Map
        : kind == FileKind::Tileset ? EntryKind::Tileset
                                    : EntryKind::Template;
}

/// Linkers and web tools write .map files too, but as text.
bool startsAsText(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && !file.read(64).contains('\0');
}

/// A damaged file counts if it starts as ours do, so that a check can tell of it.
std::optional<FileKind> kindByContent(const QString &path)
{
    static const QRegularExpression mayBeOurs(
        R"re("(layers|columns|tile(width|height|count)|template)"|<(map|tileset|template)[\s>])re");
    static const QRegularExpression looksLikeMap(
        R"re("(tilelayer|objectgroup|nextobjectid|infinite)"|<map\s[^>]*tilewidth)re");
    QFile file(path);
    const QString start =
        file.open(QIODevice::ReadOnly) ? QString::fromLatin1(file.read(64 << 10)).remove(QChar::Null) : QString();
    if (path.endsWith(u".tsx", Qt::CaseInsensitive))
        return start.contains(u"<tileset") || start.trimmed().isEmpty() ? std::optional(FileKind::Tileset)
                                                                        : std::nullopt;
    if (!mayBeOurs.match(start).hasMatch())
        return {};
    return tiled::kindOfContent(path).or_else(
        [&] { return looksLikeMap.match(start).hasMatch() ? std::optional(FileKind::Map) : std::nullopt; });
}

class EntryLister {
public:
    EntryLister(const ProjectEntries &known, Progress *progress) : m_known(known), m_progress(progress) {}

    void list(const QString &folder)
    {
        if (QFileInfo(folder).isFile()) {
            add(QFileInfo(folder));
            return;
        }
        // Links come last, so that a folder is listed under its own name if it has both.
        for (m_linked.append(folder); !m_linked.isEmpty();)
            listFolder(m_linked.takeFirst());
    }

    ProjectEntries entries;

private:
    void listFolder(const QString &folder)
    {
        const QString real = QFileInfo(folder).canonicalFilePath();
        if (real.isEmpty() || m_seen.contains(real) || !advance(m_progress, 0))
            return;
        m_seen.insert(real);
        for (QDirIterator inside(folder, QDir::Dirs | QDir::Files | QDir::NoDotAndDotDot); inside.hasNext();) {
            const QFileInfo info = inside.nextFileInfo();
            if (info.fileName().startsWith(u'.') || info.fileName() == u"node_modules")
                continue;
            if (!info.isDir())
                add(info);
            else if (info.isSymLink())
                m_linked.append(info.filePath());
            else
                listFolder(info.filePath());
        }
    }

    void add(const QFileInfo &info)
    {
        ProjectEntry entry{
            info.filePath(), {}, info.size(), info.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch()};
        const ProjectEntry *old = findEntry(m_known, entry.path);
        const bool isSame = old && old->size == entry.size && old->modified == entry.modified;
        if (const std::optional<EntryKind> kind = isSame ? old->kind : entryKindOf(entry.path)) {
            entry.kind = *kind;
            entries.push_back(std::move(entry));
        }
    }

    const ProjectEntries &m_known;
    Progress *m_progress;
    QSet<QString> m_seen;
    QStringList m_linked;
};

} // namespace

Result<ProjectRoot> ProjectRoot::open(const QString &path)
{
    FilePaths given(path);
    const bool isFolder = QFileInfo(path).isDir();
    if (!isFolder && !isProjectFile(path))
        return failure(Tr::tr("this is neither a folder nor a .tiled-project file"), path);
    ProjectRoot root{.opened = given.file(),
                     .file = isFolder ? findProject(given.file() + "/map") : given.file(),
                     .folder = isFolder ? given.file() : given.folder()};
    QStringList named;
    if (!root.file.isEmpty()) {
        const Result<JsonFile> json = readJsonFile(root.file);
        if (!json && !isFolder)
            return std::unexpected(json.error());
        FilePaths paths(root.file);
        for (const auto folder : json.value_or(JsonFile()).object.value(u"folders").toArray()) {
            if (const QString found = paths.resolve(folder.toString(".")).path; paths.mayOpen(found))
                named.append(found.isEmpty() ? paths.folder() : found);
        }
        root.reach.append(paths.folder());
    }
    named.removeDuplicates();
    root.folders = isFolder || named.isEmpty() ? QStringList{root.folder} : named;
    root.reach = root.folders + root.reach + named;
    root.reach.removeDuplicates();
    return root;
}

QString ProjectRoot::name() const
{
    return opened == file ? QFileInfo(file).completeBaseName() : QFileInfo(folder).fileName();
}

QString ProjectRoot::relative(const QString &path) const
{
    return path.size() > folder.size() && isWithin(path, folder) && !folder.endsWith(u'/')
        ? path.sliced(folder.size() + 1)
        : QDir(folder).relativeFilePath(path);
}

bool isProjectFile(const QString &path) { return path.endsWith(u".tiled-project", Qt::CaseInsensitive); }

std::optional<EntryKind> entryKindOf(const QString &path)
{
    static const QList<QByteArray> images = QImageReader::supportedImageFormats();
    const QFileInfo info(path);
    const QString suffix = info.suffix().toLower();
    if (isWorldFile(path))
        return EntryKind::World;
    if (isProjectFile(path))
        return EntryKind::Project;
    if (suffix == u"stamp")
        return EntryKind::Stamp;
    if (info.fileName().compare(u"rules.txt", Qt::CaseInsensitive) == 0)
        return EntryKind::RuleList;
    // TypeScript has .tsx.
    if (suffix == u"json" || suffix == u"xml" || suffix == u"tsx")
        return kindByContent(path).transform(entryKindFor);
    if (suffix == u"sav" || (suffix == u"map" && startsAsText(path)))
        return {};
    if (const std::optional<FileKind> kind = kindOfFile(path))
        return entryKindFor(*kind);
    return images.contains(suffix.toUtf8()) ? std::optional(EntryKind::Image) : std::nullopt;
}

ProjectEntries listEntries(const QStringList &folders, const ProjectEntries &known, Progress *progress)
{
    EntryLister lister(known, progress);
    for (const QString &folder : folders)
        lister.list(folder);
    std::ranges::sort(lister.entries, {}, &ProjectEntry::path);
    return std::move(lister.entries);
}

const ProjectEntry *findEntry(const ProjectEntries &entries, const QString &path)
{
    const auto found = std::ranges::lower_bound(entries, path, {}, &ProjectEntry::path);
    return found != entries.end() && found->path == path ? &*found : nullptr;
}

QString realPath(const QString &path)
{
    const QFileInfo info(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    // A file must not make us reach for a network share by naming it.
    if (info.fileName().isEmpty() || path.startsWith(u"//"))
        return info.filePath();
    const QString folder = QFileInfo(info.path()).canonicalFilePath();
    return QDir(folder.isEmpty() ? realPath(info.path()) : folder).filePath(info.fileName());
}

bool isWithin(const QString &path, const QString &folder)
{
    return path.startsWith(folder)
        && (path.size() == folder.size() || folder.endsWith(u'/') || path[folder.size()] == u'/');
}

} // namespace lozenge
