#include "core/render/art/turned_tiles.h"

#include "core/map/conventions.h"
#include "core/map/footprint.h"
#include "core/map/terrain_layout.h"
#include "core/map/turn_flags.h"

#include <QStringList>

namespace lozenge {
namespace {

QString textOfTile(TileRef ref, QLatin1StringView name)
{
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? textProperty(tile->properties, name) : QString();
}

/// A tile with these marks; variants stay apart. -1 when there is none.
int tileWithMarks(const TerrainSet &set, const TerrainLayout &layout, const TerrainMarks &wanted, int variant)
{
    QList<int> ids;
    for (const auto [id, marks] : set.marks.asKeyValueRange()) {
        if (std::ranges::all_of(
                layout.sites(), [&](int index) { return marks[index] == wanted[index]; }, &TerrainLayout::Site::index))
            ids.append(id);
    }
    return ids.isEmpty() ? -1 : ids[variant % ids.size()];
}

TurnedTile turnedTerrain(const Map &map, TileRef ref, Gid gid, int turn)
{
    using enum TurnedTile::Art;
    TurnedTile::Art art = Unknown;
    for (const TerrainSet &set : ref.tileset().terrainSets) {
        const auto own = set.marks.constFind(ref.id);
        if (own == set.marks.cend())
            continue;
        const Grid grid = map.grid();
        const TerrainLayout layout(grid, set);
        const auto shownWith = [&](Gid flags) {
            return layout.moved(*own, closestSymmetry(grid, flagEffect(map.spec, flags)));
        };
        const std::optional<TerrainMarks> shown = shownWith(gid);
        const std::optional<TerrainMarks> wanted = shown ? layout.moved(*shown, grid.turn(turn)) : std::nullopt;
        if (!wanted || layout.sites().empty())
            continue;
        art = wanted == shown && art != Unturned ? Right : Unturned;
        if (wanted == shown)
            continue;
        if (const int id = tileWithMarks(set, layout, *wanted, ref.id); id >= 0)
            return {ref.entry->firstGid + static_cast<Gid>(id)};
        // Sets that rely on turned copies have no such tile, but say that this one may be turned.
        for (const Gid flags :
             {0x00000000U, 0xA0000000U, 0xC0000000U, 0x60000000U, 0x80000000U, 0x40000000U, 0x20000000U, 0xE0000000U}) {
            if (ref.tileset().transformations.rotate && keepsOutline(grid, flagEffect(map.spec, flags))
                && shownWith(flags) == wanted)
                return {withoutFlags(gid) | flags};
        }
    }
    return {gid, art};
}

} // namespace

Gid facingOf(const Map &map, Gid gid, int turn)
{
    if (turn == 0)
        return gid;
    const TileRef ref = map.tileRef(gid);
    const QStringList ids = textOfTile(ref, kFacingsProperty).split(u',', Qt::SkipEmptyParts);
    if (ids.isEmpty())
        return gid;
    // A mirror image turns the other way.
    const int steps = (gid & kFlipHorizontal) != 0 ? -turn : turn;
    bool isNumber = false;
    const int id = ids[floorMod(steps, static_cast<int>(ids.size()))].toInt(&isNumber);
    return isNumber && ref.tileset().hasTile(id) ? (ref.entry->firstGid + static_cast<Gid>(id)) | (gid & kGidFlags)
                                                 : gid;
}

TurnedTile turnedTile(const Map &map, Gid gid, int turn)
{
    const TileRef ref = map.tileRef(gid);
    if (turn == 0 || !textOfTile(ref, kFacingsProperty).isEmpty())
        return {facingOf(map, gid, turn)};
    return ref ? turnedTerrain(map, ref, gid, turn) : TurnedTile{gid, TurnedTile::Art::Unknown};
}

std::vector<Axial> footprintOfGid(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    return footprintOf(ref ? ref.tileset().tile(ref.id) : nullptr);
}

} // namespace lozenge
