#include "core/render/art/turned_tiles.h"

#include "core/map/conventions.h"
#include "core/map/footprint.h"

#include <QStringList>

namespace lozenge {
namespace {

QString textOfTile(TileRef ref, QLatin1StringView name)
{
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? textProperty(tile->properties, name) : QString();
}

/// Mark i of the first `count` moves to place `offset + direction * i`.
TerrainMarks movedMarks(const TerrainMarks &marks, int count, int direction, int offset)
{
    TerrainMarks moved = marks;
    for (int i = 0; i < count; ++i)
        moved[floorMod(offset + direction * i, count)] = marks[i];
    return moved;
}

TerrainMarks marksAfterFlips(TerrainMarks marks, Gid gid)
{
    if (gid & kFlipDiagonal)
        marks = movedMarks(marks, 8, -1, 6);
    if (gid & kFlipHorizontal)
        marks = movedMarks(marks, 8, -1, 0);
    if (gid & kFlipVertical)
        marks = movedMarks(marks, 8, -1, 4);
    return marks;
}

/// A tile with these marks; variants stay apart. -1 when there is none.
int tileWithMarks(const TerrainSet &set, const TerrainMarks &wanted, int variant)
{
    const QList<int> ids = set.marks.keys(wanted);
    return ids.isEmpty() ? -1 : ids[variant % ids.size()];
}

TurnedTile turnedTerrain(TileRef ref, Gid gid, int turn, int sides)
{
    using enum TurnedTile::Art;
    TurnedTile::Art art = Unknown;
    for (const TerrainSet &set : ref.tileset().terrainSets) {
        const auto own = set.marks.constFind(ref.id);
        if (own == set.marks.cend() || intProperty(set.properties, kSidesProperty, 4) != sides)
            continue;
        if (sides == 6 && (gid & kGidFlags) != 0)
            continue;
        const TerrainMarks shown = marksAfterFlips(*own, gid);
        const TerrainMarks wanted = sides == 6 ? movedMarks(shown, 6, 1, turn) : movedMarks(shown, 8, 1, 2 * turn);
        art = wanted == shown && art != Unturned ? Right : Unturned;
        if (wanted == shown)
            continue;
        if (const int id = tileWithMarks(set, wanted, ref.id); id >= 0)
            return {ref.entry->firstGid + static_cast<Gid>(id)};
        // Sets that rely on turned copies have no such tile, but say that this one may be turned.
        if (sides == 4 && ref.tileset().transformations.rotate) {
            for (const Gid flags : {0x00000000U, 0xA0000000U, 0xC0000000U, 0x60000000U, 0x80000000U, 0x40000000U,
                                    0x20000000U, 0xE0000000U}) {
                if (marksAfterFlips(*own, flags) == wanted)
                    return {withoutFlags(gid) | flags};
            }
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

TurnedTile turnedTile(const Map &map, Gid gid, int turn, int sides)
{
    const TileRef ref = map.tileRef(gid);
    if (turn == 0 || !textOfTile(ref, kFacingsProperty).isEmpty())
        return {facingOf(map, gid, turn)};
    return ref ? turnedTerrain(ref, gid, turn, sides) : TurnedTile{gid, TurnedTile::Art::Unknown};
}

std::vector<Axial> footprintOfGid(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    return footprintOf(ref ? ref.tileset().tile(ref.id) : nullptr);
}

} // namespace lozenge
