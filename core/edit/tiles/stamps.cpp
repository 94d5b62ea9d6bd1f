#include "core/edit/tiles/stamps.h"

#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/tile_block.h"

namespace lozenge {
namespace {

/// With q as the column and r as the row.
CellRect latticeBox(const Stamp &stamp)
{
    CellRect box;
    for (const Stamp::Piece &piece : stamp.pieces)
        box = box.united(CellRect::of({piece.at.q, piece.at.r}));
    return box;
}

Axial middleOfStamp(const Stamp &stamp)
{
    const CellRect box = latticeBox(stamp);
    return {box.left + (box.width() - 1) / 2, box.top + (box.height() - 1) / 2};
}

} // namespace

Stamp centred(Stamp stamp)
{
    const Axial middle = middleOfStamp(stamp);
    for (Stamp::Piece &piece : stamp.pieces)
        piece.at = piece.at - middle;
    return stamp;
}

Stamp stampOf(const TileBlock &block)
{
    const Grid grid = block.source.grid();
    const Buildings buildings(block.source);
    Stamp stamp;
    for (const int id : block.layerIds) {
        const Layer &layer = *block.source.findLayer(id);
        const qsizetype before = stamp.pieces.size();
        TileReader reader(layer.cells);
        buildings.withOwners(layer.cells, block.cells).forEach([&](Cell cell) {
            if (const Gid gid = reader.at(cell))
                stamp.pieces.append({grid.toAxial(cell), gid, static_cast<int>(stamp.layers.size())});
        });
        if (stamp.pieces.size() > before)
            stamp.layers.append(layer.name);
    }
    if (block.isOneLayer())
        stamp.layers.clear();
    if (!block.objects.isEmpty()) {
        CopiedObjects objects = block.copiedObjects();
        objects.held = stamp.empty() ? block.held : grid.toCell(middleOfStamp(stamp));
        stamp.objects = std::make_shared<const CopiedObjects>(std::move(objects));
    }
    return centred(std::move(stamp));
}

Stamp sheetStamp(const Grid &grid, const std::vector<std::pair<Cell, Gid>> &tiles)
{
    Stamp stamp;
    for (const auto &[place, gid] : tiles)
        stamp.pieces.append({grid.sides() == 6 ? grid.toAxial(place) : Axial{place.column, place.row}, gid});
    return centred(std::move(stamp));
}

Stamp translatedStamp(Stamp stamp, const Map &from, Map &to)
{
    GidTranslator translate(from, to);
    for (Stamp::Piece &piece : stamp.pieces)
        piece.gid = translate(piece.gid);
    return stamp;
}

StampPattern::StampPattern(const Grid &grid, const Stamp &stamp, int layer, Cell corner)
{
    // The stamp repeats by the tightest box around it: on the lattice, or of rows and columns in either parity.
    CellRect box = latticeBox(stamp);
    Axial topLeft{box.left, box.top};
    setPeriods({box.width(), 0}, {0, box.height()});
    for (const Cell hold : {Cell{1, 1}, Cell{0, 0}}) {
        CellRect cells;
        for (const Stamp::Piece &piece : stamp.pieces)
            cells = cells.united(CellRect::of(grid.toCell(grid.toAxial(hold) + piece.at)));
        if (cells.area() > box.area())
            continue;
        box = cells;
        const Axial first = grid.toAxial({box.left, box.top});
        topLeft = first - grid.toAxial(hold);
        setPeriods(grid.toAxial({box.right, box.top}) - first, grid.toAxial({box.left, box.bottom}) - first);
    }
    m_origin = grid.toAxial(corner) - topLeft;
    for (const Stamp::Piece &piece : stamp.pieces) {
        if (piece.layer == layer)
            m_tiles.insert(slotOf(piece.at), piece.gid);
    }
}

void StampPattern::setPeriods(Axial first, Axial second)
{
    // Euclid's algorithm on r keeps the lattice of repeats, and leaves one period along q.
    while (first.r != 0)
        second = std::exchange(first, second - first * (second.r / first.r));
    m_width = std::max(1, std::abs(first.q));
    m_height = std::max(1, std::abs(second.r));
    m_lean = second.r < 0 ? -second.q : second.q;
}

qint64 StampPattern::slotOf(Axial offset) const
{
    const int row = floorMod(offset.r, m_height);
    const qint64 column = (offset.q - (offset.r - row) / m_height * m_lean) % m_width;
    return row * m_width + (column < 0 ? column + m_width : column);
}

} // namespace lozenge
