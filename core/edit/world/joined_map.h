// How an edit crosses a border. The edit itself knows nothing of worlds.
#pragma once

#include "core/map/cell_set.h"
#include "core/project/world/world_layout.h"

#include <QHash>

namespace lozenge {

/// On a joined map, a string: "left,top,right,bottom,seed" for each whole map in it, parted by semicolons, the first
/// map first. The seed is that map's lozenge.seed.
inline constexpr QLatin1StringView kJoinedProperty{"lozenge.joined"};

/// A map and the tiles of its neighbours, as one infinite map with the first one's cells, layers and gids. Any edit
/// can run on that, and split() deals its changes out again. Objects stay with the first map.
///
/// A neighbour's tile layer stands in for the one of the same name, else for the one of the same rank. If there is
/// none, it is made when a tile needs it, and so is a tileset. A layer that it has locked or hidden is not changed.
class JoinedMap {
public:
    struct Neighbour {
        Map map;
        QPoint offset; ///< Its position in the world, less the first map's.
    };
    struct Parts {
        Map own;
        std::vector<std::pair<std::size_t, Map>> neighbours; ///< Those that changed, by their index.
    };

    /// Only the neighbours' cells within `reach` are taken, and only from those that are on the map's lattice. Where
    /// maps overlap, a cell belongs to the first.
    JoinedMap(Map own, std::span<const Neighbour> neighbours, CellRect reach);

    /// False when no neighbour has a cell in it.
    bool crossesBorders() const { return !m_pieces.empty(); }
    const Map &map() const { return m_joined; }
    /// The cells that belong to some map. Changes to others are dropped.
    const CellSet &cells() const { return m_cells; }
    /// `edited` is map() after an edit that may add layers and tilesets, but keeps the grid and the gids.
    Parts split(const Map &edited) const;

private:
    struct Piece {
        std::size_t index = 0;
        Map map;
        Grid grid;
        Axial offset; ///< From the joined map's lattice to its own.
        CellSet cells;
        QHash<int, int> layers; ///< Its layer ids, by those of the joined map.
    };

    void take(Piece piece, CellRect reach);
    std::optional<Map> shareOf(const Piece &piece, const Map &edited,
                               const std::vector<std::pair<int, CellSet>> &changes) const;

    Map m_own;
    Map m_joined;
    Grid m_grid;
    CellSet m_cells;
    CellSet m_borrowed;
    std::vector<Piece> m_pieces;
};

/// For each tile layer of `from`, the id of the one that stands in for it in `to`, if any.
QHash<int, int> matchTileLayers(const Map &from, const Map &to);

} // namespace lozenge
