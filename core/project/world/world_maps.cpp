#include "core/project/world/world_maps.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/file_paths.h"
#include "core/project/library.h"

#include <QDir>

#include <map>
#include <ranges>
#include <set>

namespace lozenge {
namespace {

/// The index of each entry, by its file and by how often that file came before it.
using EntryIndex = std::map<std::pair<QString, int>, qsizetype>;

EntryIndex indexEntries(const World &world)
{
    EntryIndex index;
    QHash<QString, int> seen;
    for (const auto [place, member] : std::views::enumerate(world.listed))
        index.emplace(std::pair(member.file.path, seen[member.file.path]++), place);
    return index;
}

} // namespace

std::vector<WorldMap> loadWorldMaps(const World &world, const LoadOptions &options)
{
    std::vector<WorldMap> maps;
    for (const WorldMember &member : membersOf(world))
        maps.push_back({member, failure(Tr::tr("it was not read"), member.file.path)});
    const std::shared_ptr<SharedFiles> library = options.library ? options.library : std::make_shared<Library>();
    std::atomic<std::size_t> done = 0;
    forEachInParallel(maps.size(), [&](std::size_t index) {
        if (!advance(options.progress, static_cast<double>(done++) / static_cast<double>(maps.size())))
            return;
        LoadOptions own = options;
        own.library = library;
        own.progress = nullptr;
        own.warnings = &maps[index].warnings;
        maps[index].map = loadMember(world.path, maps[index].member, own);
    });
    return maps;
}

QString identityOf(const QString &worldPath, const WorldMember &member)
{
    return FilePaths(worldPath).mayOpen(member.file.path) ? fileIdentity(member.file.path) : QString();
}

Result<Map> loadMember(const QString &worldPath, const WorldMember &member, const LoadOptions &options)
{
    if (member.file.empty())
        return failure(Tr::tr("this entry names no file"), worldPath);
    if (!FilePaths(worldPath).mayOpen(member.file.path))
        return failure(Tr::tr("this is an address, and is not opened"), member.file.path);
    return loadMap(member.file.path, options);
}

World withChange(World world, const World &before, const World &after)
{
    const EntryIndex was = indexEntries(before);
    const EntryIndex is = indexEntries(after);
    const EntryIndex now = indexEntries(world);
    std::set<qsizetype, std::greater<>> removed;
    for (const auto &[key, place] : was) {
        const auto here = now.find(key);
        const auto kept = is.find(key);
        if (here == now.end())
            continue;
        if (kept == is.end()) {
            removed.insert(here->second);
            continue;
        }
        WorldMember &member = world.listed[here->second];
        const WorldMember &changed = after.listed[kept->second];
        member.position += changed.position - before.listed[place].position;
        if (changed.size != before.listed[place].size)
            member.size = changed.size;
    }
    for (const qsizetype place : removed)
        world.listed.removeAt(place);
    std::set<qsizetype> added;
    for (const auto &[key, place] : is) {
        if (!was.contains(key) && !now.contains(key))
            added.insert(place);
    }
    for (const qsizetype place : added)
        world.listed.insert(std::min(place, world.listed.size()), after.listed[place]);

    const auto follow = [&](auto World::*field) {
        if (before.*field != after.*field)
            world.*field = after.*field;
    };
    follow(&World::patterns);
    follow(&World::onlyAdjacent);
    follow(&World::grid);
    return world;
}

World withPatternsListed(World world)
{
    world.listed = membersOf(world);
    for (WorldMember &member : world.listed)
        member.pattern = -1;
    world.patterns.clear();
    return world;
}

QStringList worldsNear(const QString &mapPath)
{
    constexpr int kFoldersSearched = 4;
    QStringList found;
    QDir folder = QFileInfo(mapPath).absoluteDir();
    for (int level = 0; level < kFoldersSearched && (level == 0 || (!folder.isRoot() && folder.cdUp())); ++level) {
        for (const QString &name : folder.entryList({QStringLiteral("*.world")}, QDir::Files, QDir::Name))
            found.append(folder.filePath(name));
    }
    return found;
}

} // namespace lozenge
