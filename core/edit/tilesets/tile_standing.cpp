#include "core/edit/tilesets/tile_standing.h"

#include "core/edit/tilesets/tileset_edits.h"
#include "core/map/conventions.h"
#include "core/map/footprint.h"
#include "core/render/art/turned_tiles.h"

#include <QSet>

namespace lozenge {
namespace {

/// No words remove it.
void setTileWords(Map &map, Gid firstGid, int id, QLatin1StringView name, const QString &words)
{
    editTiles(map, firstGid, {id}, [&](Tile &tile) {
        if (words.isEmpty())
            removeProperty(tile.properties, name);
        else
            setProperty(tile.properties, Property::ofText(name, words));
    });
}

/// Pictures hang by their bottom left, so the turned cells are put where they reach as far down, and then as far left.
std::vector<Axial> turnedFootprint(const Grid &grid, const std::vector<Axial> &footprint, int turn)
{
    const auto boxOf = [&grid](const std::vector<Axial> &cells) {
        WorldRect box;
        for (const Axial cell : cells)
            box = box.united(WorldRect::of(grid.centre(cell)));
        return box;
    };
    const auto turnedAbout = [&](Axial own) {
        std::vector<Axial> cells = footprint;
        for (Axial &cell : cells)
            cell = grid.turn(turn)(cell - own);
        return cells;
    };
    const WorldRect wanted = boxOf(footprint);
    return turnedAbout(std::ranges::min(footprint, {}, [&](Axial own) {
        const WorldRect box = boxOf(turnedAbout(own));
        return std::pair(std::abs(box.bottom - wanted.bottom), std::abs(box.left - wanted.left));
    }));
}

} // namespace

QList<int> facingsOf(const Tileset &tileset, int id, int sides)
{
    const Map holder{.tilesets = {{1, Cow(tileset)}}};
    QList<int> ids;
    for (int turn = 0; turn < sides; ++turn)
        ids.append(static_cast<int>(facingOf(holder, static_cast<Gid>(id) + 1, turn)) - 1);
    return ids;
}

void setFacings(Map &map, Gid firstGid, const QList<int> &facings)
{
    const int first = facings.first();
    for (const int former : facingsOf(*findTileset(map, firstGid), first, map.grid().sides()))
        setTileWords(map, firstGid, former, kFacingsProperty, {});
    if (facings.count(first) == facings.size())
        return;
    for (const int id : QSet(facings.begin(), facings.end())) {
        QStringList words;
        for (qsizetype step = 0; step < facings.size(); ++step)
            words.append(QString::number(facings[(facings.indexOf(id) + step) % facings.size()]));
        setTileWords(map, firstGid, id, kFacingsProperty, words.join(u','));
    }
    if (const std::vector<Axial> footprint = footprintOf(findTileset(map, firstGid)->tile(first)); footprint.size() > 1)
        setFootprint(map, firstGid, first, footprint);
}

void setFootprint(Map &map, Gid firstGid, int id, const std::vector<Axial> &footprint)
{
    const Grid grid = map.grid();
    const QList<int> facings = facingsOf(*findTileset(map, firstGid), id, grid.sides());
    for (int turn = 0; turn < facings.size(); ++turn) {
        QStringList words;
        for (const Axial cell : turnedFootprint(grid, footprint, turn))
            words.append(QStringLiteral("%1,%2").arg(cell.q).arg(cell.r));
        if (facings.indexOf(facings[turn]) == turn)
            setTileWords(map, firstGid, facings[turn], kFootprintProperty,
                         words.size() > 1 ? words.join(u' ') : QString());
    }
}

bool blocksWalkers(const Tile *tile)
{
    const Property *said = tile ? findProperty(tile->properties, kBlocksProperty) : nullptr;
    return said ? said->toBool() : tile && !tile->collision.empty();
}

void setBlocksWalkers(Tile &tile, bool blocks)
{
    if (blocks || !tile.collision.empty())
        setProperty(tile.properties, Property::ofBool(kBlocksProperty, blocks));
    else
        removeProperty(tile.properties, kBlocksProperty);
}

} // namespace lozenge
