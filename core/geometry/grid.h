#pragma once

#include "spaces.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace lozenge {

/// An invertible integer matrix on the lattice, given by where it takes (1, 0) and (0, 1).
struct LatticeMap {
    Axial qTo{1, 0};
    Axial rTo{0, 1};

    constexpr Axial operator()(Axial cell) const { return qTo * cell.q + rTo * cell.r; }
    constexpr LatticeMap inverted() const
    {
        const int sign = qTo.q * rTo.r - qTo.r * rTo.q;
        return {Axial{rTo.r, -qTo.r} * sign, Axial{-rTo.q, qTo.q} * sign};
    }
    friend constexpr LatticeMap operator*(LatticeMap outer, LatticeMap inner)
    {
        return {outer(inner.qTo), outer(inner.rTo)};
    }
    friend constexpr bool operator==(LatticeMap, LatticeMap) = default;
};

/// The rule between lattice cells and file cells: (column, row) = matrix(q, r) + offset; then, where rows are
/// shifted, column += (row + parity) >> 1, and likewise for columns.
struct Addressing {
    enum class Shifted : std::uint8_t { None, Rows, Columns };

    LatticeMap matrix;
    Axial offset;
    Shifted shifted = Shifted::None;
    int parity = 0; ///< 0 when odd rows or columns are the shifted ones, 1 when even ones are.

    constexpr Cell toCell(Axial cell) const
    {
        const auto [a, b] = matrix(cell) + offset;
        return {shifted == Shifted::Rows ? a + ((b + parity) >> 1) : a,
                shifted == Shifted::Columns ? b + ((a + parity) >> 1) : b};
    }
    constexpr Axial toAxial(Cell cell) const
    {
        const Axial straight{shifted == Shifted::Rows ? cell.column - ((cell.row + parity) >> 1) : cell.column,
                             shifted == Shifted::Columns ? cell.row - ((cell.column + parity) >> 1) : cell.row};
        return matrix.inverted()(straight - offset);
    }
    friend constexpr bool operator==(const Addressing &, const Addressing &) = default;
};

/// An upright hexagon. It has two straight sides of length `side`, and tips that reach `tip` beyond them.
struct Hexagon {
    bool pointy = true; ///< Tips up and down; else left and right.
    double across = 0;  ///< The distance between the straight sides.
    double side = 0;
    double tip = 0;

    friend constexpr bool operator==(const Hexagon &, const Hexagon &) = default;
};

/// Cells are drawn line by line: cell = nextLine * m + along * n, by rising m and then rising n.
struct DrawOrder {
    Axial nextLine{0, 1};
    Axial along{1, 0};
    bool byAddress = false; ///< Objects sort by file row and column instead, as in Fallout.

    friend constexpr bool operator==(const DrawOrder &, const DrawOrder &) = default;
};

/// `count` cells from `first`, each DrawOrder::along from the one before.
struct CellRun {
    Axial first;
    int count = 0;
};

/// Of a block: see blocks.h.
enum class Face : std::uint8_t { None, Top, Side };

/// The answer of a pick, with the steps that led to it.
struct Pick {
    /// On hexagons: the rectangle that holds the point, and the test against its slanted edge.
    struct BoxTest {
        Axial box;            ///< The cell whose leading tip and body the rectangle covers.
        Vec inside;           ///< The point, from the rectangle's top-left.
        double reach = 0;     ///< Distance from the tip's axis, times the tip's length.
        double limit = 0;     ///< Depth into the rectangle, times half the hexagon's breadth.
        bool outside = false; ///< Reach passed the limit: the point is in a corner that a neighbour owns.
    };

    Vec fromOrigin;
    LatticePoint lattice;
    std::optional<BoxTest> boxTest;
    Axial axial;
    Cell cell;
    int level = -1; ///< Of the block that was picked, if any.
    Face face = Face::None;
};

/// Any grid, as a lattice of equal cells that cover the plane. See grid_kinds.h for the usual ones.
class Grid {
public:
    /// Unit squares.
    Grid();
    /// `corner` is where cell (0, 0) begins. The steps must not be parallel.
    static Grid parallelograms(WorldPoint corner, Vec stepQ, Vec stepR, Addressing addressing, DrawOrder order);
    /// `centre` is that of cell (0, 0). Step r points a sixth of a turn clockwise of step q.
    static Grid hexagons(WorldPoint centre, Hexagon shape, Addressing addressing, DrawOrder order);

    /// Lattice position (0, 0): a corner of a parallelogram, the centre of a hexagon.
    WorldPoint origin() const { return m_origin; }
    Vec stepQ() const { return m_stepQ; }
    Vec stepR() const { return m_stepR; }
    const Addressing &addressing() const { return m_addressing; }
    const DrawOrder &drawOrder() const { return m_order; }
    /// Before any warp. Empty for parallelograms.
    const std::optional<Hexagon> &hexagon() const { return m_hexagon; }
    /// 4 or 6: the number of edges, of neighbours, and of steps in a full turn.
    int sides() const { return m_hexagon ? 6 : 4; }

    Cell toCell(Axial cell) const { return m_addressing.toCell(cell); }
    Axial toAxial(Cell cell) const { return m_addressing.toAxial(cell); }
    LatticePoint toLattice(WorldPoint point) const;
    WorldPoint toWorld(LatticePoint point) const { return m_origin + m_stepQ * point.q + m_stepR * point.r; }
    WorldPoint centre(Axial cell) const { return m_centre + m_stepQ * cell.q + m_stepR * cell.r; }
    WorldPoint centre(Cell cell) const { return centre(toAxial(cell)); }

    /// The one cell whose outline holds the point. A parallelogram owns its low-q and low-r edges. A point on a
    /// hexagon's edge belongs to the cell just below it or, on a vertical edge, just right of it.
    Pick pick(WorldPoint point) const;

    /// The outline's corners from the cell's centre, clockwise.
    std::span<const Vec> corners() const { return {m_corners.data(), static_cast<std::size_t>(sides())}; }
    std::vector<WorldPoint> outline(Axial cell) const;
    /// Direction i leads across the edge from corner i to corner i + 1.
    std::span<const Axial> directions() const;
    /// The box around one outline, from the cell's centre.
    WorldRect cellBox() const;
    /// The box around the outlines of these cells.
    WorldRect bounds(CellRect cells) const;

    /// The fewest edges crossed on the way.
    int distance(Axial from, Axial to) const;
    /// Both ends included. On parallelograms it may step across corners.
    std::vector<Axial> line(Axial from, Axial to) const;
    /// The cells at exactly this distance, clockwise.
    std::vector<Axial> ring(Axial middle, int radius) const;

    /// The cells whose centres lie in the area, in draw order. Grow the area by the art's reach first.
    std::vector<CellRun> runs(WorldRect centres) const;
    /// File cells that include every cell touching the area.
    CellRect visibleRange(WorldRect area) const;
    /// Rises in draw order.
    std::int64_t drawKey(Axial cell) const;

    /// Clockwise quarters or sixths about lattice cell (0, 0).
    LatticeMap turn(int steps) const;
    /// The same outlines in the same places, with the file's cells turned among them. Its Axial values are the
    /// turned view's; its Cell values stay the file's.
    Grid turned(int steps) const;
    /// How far this grid is turned, in [0, sides()).
    int turnSteps() const { return m_turnSteps; }
    /// Where a point of the unturned world shows: with its cell, at the same offset from that cell's centre.
    WorldPoint turnPoint(WorldPoint unturned) const;
    WorldPoint unturnPoint(WorldPoint turned) const;
    /// The turn as one continuous map that agrees with turnPoint() at cell centres. It suits shapes and paths.
    Affine turnAffine() const;
    /// This grid carried along by another's turn, outlines and all.
    Grid warped(const Affine &warp) const;
    Grid translated(Vec by) const;

    friend bool operator==(const Grid &, const Grid &) = default;

private:
    Pick::BoxTest testBox(Vec fromCentre) const;
    WorldPoint carry(WorldPoint point, int steps) const;

    WorldPoint m_origin;
    WorldPoint m_centre;
    Vec m_stepQ;
    Vec m_stepR;
    std::array<Vec, 6> m_corners{};
    std::optional<Hexagon> m_hexagon;
    Addressing m_addressing;
    DrawOrder m_order;
    int m_turnSteps = 0;
    std::optional<Affine> m_warp;
};

} // namespace lozenge
