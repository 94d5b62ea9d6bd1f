// Tiles that have a lozenge.name, as the palette offers them.
#pragma once

#include "core/map/map.h"
#include "core/project/brush.h"

namespace lozenge {

struct NamedTile {
    QString name;
    /// Its variants: the tiles of one tileset that share the name. A tile with facings stands alone.
    QList<Gid> gids;
    QList<Gid> facings;

    bool standsFor(Gid gid) const { return gids.contains(gid) || facings.contains(gid); }
};

QList<NamedTile> namedTiles(const Map &map);
/// The variants of this tile, itself among them. Flags are ignored.
QList<Gid> variantsOf(const Map &map, Gid gid);
/// A stamp of one tile becomes a choice among its variants. Others stay as they are.
Stamp withVariants(const Map &map, Stamp stamp);
/// Whether the pieces all lie in one place. Painting then takes one of them by chance.
bool isChoiceOfVariants(const Stamp &stamp);

} // namespace lozenge
