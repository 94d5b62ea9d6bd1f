#include "core/edit/heights/block_tiles.h"

#include "core/map/conventions.h"
#include "core/starter/blocks.h"

namespace lozenge {
namespace {

const Property *blockProperty(const Map &map, Gid gid, QLatin1StringView name)
{
    const TileRef ref = map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? findProperty(tile->properties, name) : nullptr;
}

/// The first block with the highest rating above 0.
template <class Rate>
Gid ensureBlockTile(Map &map, int step, Rate rate)
{
    const auto search = [&] {
        std::pair<int, Gid> best;
        for (const MapTileset &entry : map.tilesets) {
            for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
                const Gid gid = entry.firstGid + static_cast<Gid>(id);
                if (const int rating = findProperty(tile.properties, kSideProperty) ? rate(gid) : 0;
                    rating > best.first)
                    best = {rating, gid};
            }
        }
        return best.second;
    };
    if (const Gid own = search())
        return own;
    map.addTileset(Cow(starter::blocksTileset(map.spec, step)));
    return search();
}

} // namespace

bool isBlockTile(const Map &map, const Heights &heights, Gid gid)
{
    if (blockProperty(map, gid, kSideProperty))
        return true;
    const auto holdsIt = [wanted = withoutFlags(gid)](const TileChunk &chunk) {
        return std::ranges::count(chunk, wanted, withoutFlags) > 0;
    };
    return gid != 0 && !blockProperty(map, gid, kLayerProperty)
        && std::ranges::any_of(heights.levels, [&](const TileData &level) { return level.anyChunk(holdsIt); });
}

Gid sideTileOf(const Map &map, Gid gid, Gid under)
{
    const Property *side = blockProperty(map, gid, kSideProperty);
    const TileRef ref = map.tileRef(gid);
    if (side && ref.tileset().hasTile(static_cast<int>(side->toInt())))
        return ref.entry->firstGid + static_cast<Gid>(side->toInt());
    return under != 0 ? under : gid;
}

bool isWaterTile(const Map &map, Gid gid)
{
    const Property *ground = blockProperty(map, gid, kGroundProperty);
    return ground && ground->text().trimmed() == u"water";
}

std::optional<Axial> rampRise(const Map &map, Gid gid)
{
    const Property *ramp = blockProperty(map, gid, kRampProperty);
    if (!ramp)
        return {};
    const Grid grid = map.grid();
    const auto offset = [&](Axial way) { return grid.centre(way) - grid.centre(Axial{}); };
    const Vec drawn = offset(grid.directions()[floorMod(static_cast<int>(ramp->toInt() % 12), grid.sides())]);
    const Vec shown{gid & kFlipHorizontal ? -drawn.x : drawn.x, gid & kFlipVertical ? -drawn.y : drawn.y};
    return std::ranges::min(grid.directions(), {}, [&](Axial way) { return length(offset(way) - shown); });
}

Gid ensureLandTile(Map &map, int step)
{
    return ensureBlockTile(map, step, [&](Gid gid) { return isWaterTile(map, gid) || rampRise(map, gid) ? 0 : 1; });
}

Gid ensureWaterTile(Map &map, int step)
{
    return ensureBlockTile(map, step, [&](Gid gid) { return isWaterTile(map, gid) ? 1 : 0; });
}

Gid ensureRampTile(Map &map, int step, Axial rise, Gid like)
{
    // A ramp's ground is such as "grass ramp", so that nothing which needs grass is built on it.
    const Property *name = blockProperty(map, like, kGroundProperty);
    return ensureBlockTile(map, step, [&, ground = name ? name->text().section(u' ', 0, 0) : QString()](Gid gid) {
        if (rampRise(map, gid) != rise)
            return 0;
        const Property *own = blockProperty(map, gid, kGroundProperty);
        return 1 + (sideTileOf(map, gid) == sideTileOf(map, like) ? 1 : 0)
            + (own && own->text().startsWith(ground) ? 1 : 0);
    });
}

} // namespace lozenge
