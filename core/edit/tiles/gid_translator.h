#pragma once

#include "core/project/document.h"

#include <QHash>

namespace lozenge {

/// The first gid of this tileset in the map, to which it is added unless the map has the same file or the same art.
Gid adoptTileset(Map &map, const Cow<Tileset> &tileset);

/// Takes gids from one map's numbering to another's, and brings along the tilesets that the other lacks.
/// It changes only `to.tilesets`. Both maps must outlive it.
class GidTranslator {
public:
    GidTranslator(const Map &from, Map &to) : m_from(&from), m_to(&to) {}

    /// Flags are kept. A gid that no tileset claims stays as it is.
    Gid operator()(Gid gid);

private:
    const Map *m_from;
    Map *m_to;
    QHash<Gid, Gid> m_firstGids;
};

/// Gives `to` the brush of `from`, and lends it the tilesets that this needs. Art that was made for another grid is
/// not lent, and `to` then keeps its own brush.
void carryBrush(const Document &from, Document &to);

struct Brush;

/// Those of `source` that the brush uses and the map does not have.
std::vector<Cow<Tileset>> tilesetsLacking(Map map, const Brush &brush, const Map &source);

} // namespace lozenge
