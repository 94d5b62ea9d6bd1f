// The coordinate spaces. Each has a type of its own, so that they cannot be mixed by accident.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

namespace lozenge {

/// A displacement in pixels, y down.
struct Vec {
    double x = 0;
    double y = 0;

    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
    friend constexpr Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec operator/(Vec a, double divisor) { return {a.x / divisor, a.y / divisor}; }
    friend constexpr bool operator==(Vec, Vec) = default;
};

/// Positive when `b` points clockwise of `a` on screen.
constexpr double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec a) { return std::hypot(a.x, a.y); }

template <class Space>
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr Point operator+(Point a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(Point, Point) = default;
};

/// Logical pixels from the view's top-left.
using ScreenPoint = Point<struct ScreenSpace>;
/// Pixels of the map at 100%.
using WorldPoint = Point<struct WorldSpace>;

/// A fractional position on the lattice, in steps.
struct LatticePoint {
    double q = 0;
    double r = 0;
};

/// A cell of the lattice, or the difference of two. Parity does not exist here, so shapes move by addition.
struct Axial {
    int q = 0;
    int r = 0;

    friend constexpr Axial operator+(Axial a, Axial b) { return {a.q + b.q, a.r + b.r}; }
    friend constexpr Axial operator-(Axial a, Axial b) { return {a.q - b.q, a.r - b.r}; }
    friend constexpr Axial operator*(Axial a, int factor) { return {a.q * factor, a.r * factor}; }
    friend constexpr bool operator==(Axial, Axial) = default;
    friend constexpr bool operator<(Axial a, Axial b) { return a.r != b.r ? a.r < b.r : a.q < b.q; }
};

/// A cell as files address it.
struct Cell {
    int column = 0;
    int row = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr bool operator<(Cell a, Cell b) { return a.row != b.row ? a.row < b.row : a.column < b.column; }
};

/// Picking clamps to this distance from zero, so that sums of lattice coordinates fit an int.
inline constexpr int kMaxCoordinate = 1 << 28;

/// Columns [left, right) and rows [top, bottom).
struct CellRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr CellRect of(Cell cell) { return {cell.column, cell.row, cell.column + 1, cell.row + 1}; }
    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width()} * height(); }
    constexpr bool contains(Cell cell) const
    {
        return cell.column >= left && cell.column < right && cell.row >= top && cell.row < bottom;
    }
    constexpr CellRect intersected(CellRect o) const
    {
        return {std::max(left, o.left), std::max(top, o.top), std::min(right, o.right), std::min(bottom, o.bottom)};
    }
    constexpr CellRect united(CellRect o) const
    {
        if (empty() || o.empty())
            return empty() ? o : *this;
        return {std::min(left, o.left), std::min(top, o.top), std::max(right, o.right), std::max(bottom, o.bottom)};
    }
    friend constexpr bool operator==(CellRect, CellRect) = default;
};

/// A closed box of world pixels. The default is empty; a single point is not.
struct WorldRect {
    double left = 0;
    double top = 0;
    double right = -1;
    double bottom = -1;

    static constexpr WorldRect of(WorldPoint point) { return {point.x, point.y, point.x, point.y}; }
    constexpr double width() const { return right - left; }
    constexpr double height() const { return bottom - top; }
    constexpr bool empty() const { return right < left || bottom < top; }
    constexpr WorldPoint centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    constexpr bool contains(WorldPoint p) const { return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom; }
    constexpr WorldRect translated(Vec by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    constexpr WorldRect grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    constexpr WorldRect intersected(WorldRect o) const
    {
        return {std::max(left, o.left), std::max(top, o.top), std::min(right, o.right), std::min(bottom, o.bottom)};
    }
    constexpr WorldRect united(WorldRect o) const
    {
        if (empty() || o.empty())
            return empty() ? o : *this;
        return {std::min(left, o.left), std::min(top, o.top), std::max(right, o.right), std::max(bottom, o.bottom)};
    }
    friend constexpr bool operator==(WorldRect, WorldRect) = default;
};

/// Takes (x, y) to xAxis * x + yAxis * y + shift.
struct Affine {
    Vec xAxis{1, 0};
    Vec yAxis{0, 1};
    Vec shift;

    constexpr Vec linear(Vec v) const { return xAxis * v.x + yAxis * v.y; }
    constexpr WorldPoint operator()(WorldPoint p) const { return WorldPoint{} + linear({p.x, p.y}) + shift; }
    constexpr Affine inverted() const
    {
        const double area = cross(xAxis, yAxis);
        Affine inverse{Vec{yAxis.y, -xAxis.y} / area, Vec{-yAxis.x, xAxis.x} / area, {}};
        inverse.shift = -inverse.linear(shift);
        return inverse;
    }
    /// `inner` first, then `outer`.
    friend constexpr Affine operator*(const Affine &outer, const Affine &inner)
    {
        return {outer.linear(inner.xAxis), outer.linear(inner.yAxis), outer.linear(inner.shift) + outer.shift};
    }
    friend constexpr bool operator==(const Affine &, const Affine &) = default;
};

/// The remainder in [0, divisor), also of a negative value.
constexpr int floorMod(int value, int divisor) { return (value % divisor + divisor) % divisor; }

/// Rounds down to a coordinate within kMaxCoordinate. Not-a-number gives the lowest.
inline int floorToCoordinate(double value)
{
    return value > -kMaxCoordinate ? static_cast<int>(std::floor(std::min<double>(value, kMaxCoordinate)))
                                   : -kMaxCoordinate;
}

} // namespace lozenge
