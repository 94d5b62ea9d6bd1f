// Tiles that cover several cells, or may stand only on some kinds of ground.
#pragma once

#include "core/edit/tiles/ink.h"

#include <QHash>

namespace lozenge {

/// What a map's tilesets say about footprints and ground.
class Buildings {
public:
    explicit Buildings(const Map &map);

    /// Whether the tile has a footprint or requires ground.
    bool hasRules(Gid gid) const { return m_rules.contains(withoutFlags(gid)); }
    /// The cells that hold such tiles.
    CellSet cellsWithRules(const TileData &data) const;
    /// The cells that it covers when it is in `cell`, that one first.
    std::vector<Cell> covered(Cell cell, Gid gid) const;
    /// The cell that holds the tile of several cells which covers this one.
    std::optional<Cell> ownerOf(const TileData &data, Cell cell) const;
    /// All cells of the tiles of several cells that cover any of these.
    CellSet touching(const TileData &data, const CellSet &cells) const;
    /// These cells, and those that hold such tiles.
    CellSet withOwners(const TileData &data, CellSet cells) const;

    /// Why the tile cannot cover this cell of that layer. Empty if it can.
    QString obstacle(const Map &map, int layerId, int elevation, Gid gid, Cell cell) const;
    /// Marks each cell that the tile would cover, and puts it down only if all are free.
    bool build(Map &map, const PaintTarget &target, int layerId, Gid gid, Cell owner, InkOutcome &outcome) const;

private:
    struct Rule {
        std::vector<Axial> footprint;
        QStringList grounds;
    };

    /// Calls visit(cell, gid) for the tiles of one chunk that have rules.
    template <class Visit>
    void visitRuled(const TileData &data, ChunkKey key, Visit visit) const;
    QString groundAt(const Map &map, int layerId, int elevation, Cell cell) const;

    Grid m_grid;
    QHash<Gid, Rule> m_rules;
    QHash<Gid, QString> m_grounds;
    QSet<Gid> m_blockers;
    std::vector<Axial> m_offsets; ///< Of all footprints of several cells.
    Gid m_lowest = ~Gid{0};       ///< The range of the gids that have rules.
    Gid m_highest = 0;
};

} // namespace lozenge
