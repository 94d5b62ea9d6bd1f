#include "core/edit/tiles/named_tiles.h"

#include "core/map/conventions.h"

namespace lozenge {
namespace {

QList<NamedTile> namedTilesOf(const MapTileset &entry)
{
    QList<NamedTile> found;
    QHash<QString, qsizetype> byName;
    for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
        NamedTile named{textProperty(tile.properties, kNameProperty), {entry.firstGid + static_cast<Gid>(id)}};
        if (named.name.isEmpty() || !entry.tileset->hasTile(id))
            continue;
        for (const QString &facing : textProperty(tile.properties, kFacingsProperty).split(u',', Qt::SkipEmptyParts))
            named.facings.append(entry.firstGid + facing.toUInt());
        if (named.facings.isEmpty() && byName.contains(named.name)) {
            found[byName[named.name]].gids += named.gids;
            continue;
        }
        if (named.facings.isEmpty())
            byName.insert(named.name, found.size());
        // A wall is listed once, though each way that it can run has the name.
        if (found.isEmpty() || found.last().name != named.name || !found.last().standsFor(named.gids.first()))
            found.append(std::move(named));
    }
    return found;
}

} // namespace

QList<NamedTile> namedTiles(const Map &map)
{
    QList<NamedTile> found;
    for (const MapTileset &entry : map.tilesets)
        found += namedTilesOf(entry);
    return found;
}

QList<Gid> variantsOf(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    for (const NamedTile &named : ref ? namedTilesOf(*ref.entry) : QList<NamedTile>()) {
        if (named.gids.contains(withoutFlags(gid)))
            return named.gids;
    }
    return {withoutFlags(gid)};
}

Stamp withVariants(const Map &map, Stamp stamp)
{
    if (stamp.pieces.size() != 1)
        return stamp;
    for (const Gid gid : variantsOf(map, stamp.pieces.takeFirst().gid))
        stamp.pieces.append({{}, gid});
    return stamp;
}

bool isChoiceOfVariants(const Stamp &stamp)
{
    return stamp.pieces.size() > 1 && std::ranges::all_of(stamp.pieces, [&](const Stamp::Piece &piece) {
               return piece.at == stamp.pieces.first().at && piece.layer == 0;
           });
}

} // namespace lozenge
