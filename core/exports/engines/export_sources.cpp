#include "core/exports/engines/export_sources.h"

#include "core/base/tr.h"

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

} // namespace

Result<ExportSources> gatherSources(const QStringList &paths, const QString & /*exported*/)
{
    ExportSources sources;
    QStringList folders;
    QStringList files;
    for (const QString &path : paths)
        files.append(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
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
            sources.maps.append(member.file.path);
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
