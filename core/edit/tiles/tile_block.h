// Areas of any size with their tiles and objects, for the clipboard, for moving and for making stamps.
#pragma once

#include "core/edit/objects/carried_objects.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/ink.h"
#include "core/edit/tiles/symmetry.h"

namespace lozenge {

/// Some cells of some tile layers of a map, and some of its objects. It shares that map's data.
struct TileBlock {
    Map source;
    std::vector<int> layerIds; ///< Bottom first.
    CellSet cells;
    Cell held; ///< The cell by which it is carried.
    QSet<int> objects;
    QPointer<Document> document;

    /// Held by its middle.
    static TileBlock of(Map source, std::vector<int> layerIds, CellSet cells);
    /// Whether it goes on whichever layer is current. Otherwise each part goes on the layer like its own.
    bool isOneLayer() const { return layerIds.size() == 1 && objects.isEmpty(); }
    CopiedObjects copiedObjects() const { return {source, objects, document, held}; }
};

/// One shift on the lattice, from the cells of one map to those of another. It cannot tear across stagger parity.
class CellShift {
public:
    CellShift(const Map &from, Cell held, const Map &to, Cell at)
        : m_from(from.grid().addressing()), m_to(to.grid().addressing()), m_by(m_to.toAxial(at) - m_from.toAxial(held))
    {
    }

    Cell operator()(Cell cell) const { return m_to.toCell(m_from.toAxial(cell) + m_by); }
    CellSet operator()(const CellSet &cells) const;
    /// The tiles in these cells, moved, and with their gids changed.
    TileData operator()(const TileData &data, const CellSet &cells, CellRect limits, GidTranslator translate) const;
    /// A rectangle around all that these cells become.
    CellRect around(CellRect cells) const;

private:
    /// Calls visit(from, to, bits): for each bit n, the cell n right of `from` goes n right of `to`. Neither end
    /// leaves its chunk.
    template <class Visit>
    void forEachRun(const CellSet &cells, Visit visit) const;

    Addressing m_from;
    Addressing m_to;
    Axial m_by;
};

/// Empty cells of `top` let those of `data` show.
void layOver(TileData &data, TileData top);
/// Whether any of the cells has a tile.
bool holdsTiles(const TileData &data, const CellSet &cells);
/// Empties these cells on those layers. A building goes whole when any of its cells is among them.
void eraseCells(Map &map, const std::vector<int> &layerIds, const CellSet &cells);
/// Puts the block's tiles on `layerIds`, skipping any that is 0, with its held cell in `at`. Its empty cells are
/// holes, and tilesets come along. If the outcome has a problem, the map is half changed and must be dropped.
InkOutcome placeBlock(Map &map, const TileBlock &block, const PaintTarget &target, const std::vector<int> &layerIds,
                      Cell at);
/// For placeBlock(): the layers like the block's, made if need be, and 0 for those on which it has no tiles.
Result<std::vector<int>> layersForBlock(Map &map, const TileBlock &block, int layerId, int elevation);
/// It stays where it is, as nearly as the lattice allows. `change` is on the source's grid after `viewTurn` steps.
TileBlock reorientedBlock(TileBlock block, int viewTurn, const Reorientation &change);

} // namespace lozenge
