#include "core/fallout/fallout_file.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/rules/list_checks.h"
#include "core/formats/compression.h"
#include "core/map/view.h"

namespace lozenge::fallout {
namespace {

std::shared_ptr<const GameData> gameDataFor(const QString &path, const LoadOptions &options)
{
    return std::make_shared<const GameData>(searchFolders(options.gameFolders, path));
}

/// The game accepts these, but the map's author hardly meant them.
void findDanglingSids(const Map &map, QStringList &found)
{
    QSet<Word> sids;
    std::vector<const Object *> referring;
    for (const Property &script : membersOf(map.properties, names().looseScripts))
        sids.insert(wordOf(script.members, names().sid));
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            if (wordOf(object.properties, names().script, -1) >= 0)
                sids.insert(wordOf(membersOf(object.properties, names().scriptSlot), names().sid, -1));
            else if (wordOf(object.properties, names().sid, -1) != -1)
                referring.push_back(&object);
        }
    }
    for (const Object *object : referring) {
        if (const Word sid = wordOf(object->properties, names().sid); !sids.contains(sid))
            found.append(Tr::tr("object %1 has sid %2, but no script has").arg(object->id).arg(sid));
    }
}

Result<Map> readWith(const QByteArray &bytes, const QString &path, const std::shared_ptr<const GameData> &game)
{
    const bool gzipped = bytes.startsWith("\x1f\x8b");
    const Result<QByteArray> plain = gzipped ? decompress(bytes, Compression::Gzip, kMaxMapBytes) : bytes;
    if (!plain)
        return failure(plain.error().cause, path);
    const Result<MapRecord> record =
        parseRecords(*plain, [&](Word pid, int version) { return game->tailLength(pid, version); });
    if (!record)
        return failure(record.error().cause, path);

    Map map = mapFromRecords(*record, path, *game);
    if (gzipped)
        map.properties.append(Property::ofBool(names().gzipped, true));
    map.game = std::make_shared<const FalloutGame>(game, map);
    return map;
}

} // namespace

Result<Map> readMap(const QByteArray &bytes, const QString &path, const LoadOptions &options)
{
    return readWith(bytes, path, gameDataFor(path, options));
}

Result<Map> readListedMap(const Map &neighbour, int number)
{
    const FalloutGame *game = FalloutGame::of(neighbour);
    const std::vector<ListedMap> maps = gameDataOf(neighbour).maps();
    if (!game || number < 0 || number >= std::ssize(maps))
        return failure(Tr::tr("no maps.txt lists this map"));
    const QString path = QStringLiteral("maps/%1.map").arg(maps[number].file);
    const std::optional<QByteArray> bytes = game->data().files().read(path);
    return bytes ? readWith(*bytes, path, game->sharedData()) : failure(Tr::tr("no game folder has this file"), path);
}

Result<QByteArray> writeMap(const Map &map, const QString &path)
{
    Faults faults;
    const MapRecord record = recordsFromMap(map, path, faults);
    if (faults.all().size() > 1)
        return failure(Tr::tr("%1 (and more; \"lozenge check\" lists them)").arg(faults.all().first()), path);
    if (!faults.all().isEmpty())
        return failure(faults.all().first(), path);
    const QByteArray bytes = serializeRecords(record);
    if (bytes.size() > kMaxMapBytes)
        return failure(Tr::tr("it would be larger than %1 MiB, the limit for a Fallout map").arg(kMaxMapBytes >> 20),
                       path);
    // A saved game that becomes a MAP loses its wrapper.
    const bool wrapped = boolProperty(map.properties, names().gzipped)
        && (path.endsWith(u".sav", Qt::CaseInsensitive) || !boolProperty(map.properties, names().savedGame));
    return wrapped ? compress(bytes, Compression::Gzip) : bytes;
}

QStringList problems(const Map &map)
{
    // A map that only borrows the grid, with art of its own, need not obey the game.
    if (!listsGameTiles(map) && !(isFalloutMap(map) && map.tilesets.empty()))
        return {};
    Map strict = map;
    for (Property &property : strict.properties) {
        if (property.name == names().leftovers)
            removeProperty(property.members, names().startHex);
    }
    Faults faults;
    recordsFromMap(strict, {}, faults);
    QStringList found = faults.all();
    findDanglingSids(map, found);
    return found + beyondTheLists(map);
}

Map blankMap()
{
    Map map = emptyLayout();
    MapRecord record;
    for (const Field &field : headerFields())
        record.header[field.word] = field.fallback;
    Properties unused;
    describeHeader(record, {}, map.properties, unused);
    attachArt(map, {}, {});
    return map;
}

void useGameTiles(Map &map)
{
    std::erase_if(map.tilesets, [](const MapTileset &entry) { return entry.firstGid <= Gid{kTileIds}; });
    map.tilesets.insert(map.tilesets.begin(), {1, Cow(gameTileset()), {}});
}

void attachArt(Map &map, const QString &path, const LoadOptions &options)
{
    // Tiled counts only the tiles that have records.
    if (listsGameTiles(map) && map.tilesets.front().tileset->declaredTileCount != kTileIds)
        map.tilesets.front().tileset.edit().declaredTileCount = kTileIds;
    if (!listsGameTiles(map) && !isFalloutMap(map))
        return;
    // Release 0.1.0 saved it under this name.
    if (const auto old = std::ranges::find(map.properties, QStringLiteral("version"), &Property::name);
        old != map.properties.end() && old->type == PropertyType::Int && !findProperty(map.properties, names().version))
        old->name = names().version;
    map.game = std::make_shared<const FalloutGame>(gameDataFor(path, options), map);
}

} // namespace lozenge::fallout
