#include "core/project/brush.h"

#include "core/map/gids.h"

namespace lozenge {

Brush withGids(Brush brush, const std::function<Gid(Gid)> &translate)
{
    QList<Stamp::Piece> pieces;
    for (Stamp::Piece piece : std::as_const(brush.stamp.pieces)) {
        const Gid old = std::exchange(piece.gid, piece.gid == 0 ? 0 : translate(piece.gid));
        if (old == 0 || piece.gid != 0)
            pieces.append(piece);
    }
    brush.stamp.pieces = pieces;
    if (brush.terrain.firstGid != 0)
        brush.terrain.firstGid = translate(brush.terrain.firstGid);
    if (brush.object && brush.object->gid != 0) {
        brush.object->gid = translate(brush.object->gid);
        if (brush.object->gid == 0)
            brush.object.reset();
    }
    return brush;
}

bool followTilesets(Brush &brush, const Map &before, const Map &after)
{
    if (before.tilesets == after.tilesets)
        return false;
    const Brush old = std::exchange(brush, withGids(brush, [&](Gid gid) { return followGid(before, after, gid); }));
    return brush != old;
}

} // namespace lozenge
