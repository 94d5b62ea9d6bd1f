#include "core/exports/engines/export_sources.h"

#include "core/base/tr.h"
#include "core/exports/engines/ledger.h"
#include "core/project/contents/project_files.h"

#include <QDir>

#include <algorithm>

namespace lozenge::engines {
namespace {

QString commonFolder(const QStringList &folders)
{
    QStringList common = folders.value(0).split(u'/');
    for (const QString &folder : folders) {
        const QStringList parts = folder.split(u'/');
        common.resize(std::ranges::mismatch(common, parts).in1 - common.begin());
    }
    return common.join(u'/') + u'/';
}

bool wasExported(const QString &file, QHash<QString, Ledger> &ledgers)
{
    for (QDir folder = QFileInfo(file).dir(); !folder.isRoot() && folder.exists(); folder.cdUp()) {
        if (!ledgers.contains(folder.path()))
            ledgers.insert(folder.path(), Ledger::read(folder));
        if (ledgers[folder.path()].digests.contains(folder.relativeFilePath(file)))
            return true;
    }
    return false;
}

QStringList mapsAndWorldsOf(const ProjectRoot &project)
{
    QStringList files;
    QHash<QString, Ledger> ledgers;
    for (const ProjectEntry &entry : listEntries(project.folders)) {
        if ((entry.kind == EntryKind::Map || entry.kind == EntryKind::World) && !wasExported(entry.path, ledgers))
            files.append(entry.path);
    }
    return files;
}

} // namespace

Result<ExportSources> gatherSources(const QStringList &paths, const QString &root)
{
    ExportSources sources;
    QStringList folders(root.isEmpty() ? 0 : 1, root);
    QStringList files;
    for (const QString &path : paths) {
        if (!isProjectFile(path) && !QFileInfo(path).isDir()) {
            files.append(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
            sources.named.insert(files.constLast());
            continue;
        }
        const Result<ProjectRoot> project = ProjectRoot::open(path);
        if (!project)
            return std::unexpected(project.error());
        files += mapsAndWorldsOf(*project);
        folders.append(project->folder);
    }
    files.removeDuplicates();
    for (const QString &file : std::as_const(files)) {
        folders.append(QFileInfo(file).path());
        if (!isWorldFile(file)) {
            sources.maps.append(file);
            continue;
        }
        Result<World> world = loadWorld(file);
        if (!world)
            return std::unexpected(world.error());
        for (const WorldMember &member : membersOf(*world)) {
            if (!QFileInfo::exists(member.file.path))
                continue;
            sources.maps.append(member.file.path);
            sources.named.insert(member.file.path);
            folders.append(QFileInfo(member.file.path).path());
        }
        sources.worlds.push_back(std::move(*world));
    }
    sources.maps.removeDuplicates();
    if (sources.maps.isEmpty())
        return failure(Tr::tr("there is no map to export"), paths.value(0));
    sources.root = commonFolder(folders);
    if (!QDir::isAbsolutePath(sources.root))
        return failure(Tr::tr("the maps are on several drives; export those of each by themselves"));
    return sources;
}

} // namespace lozenge::engines
