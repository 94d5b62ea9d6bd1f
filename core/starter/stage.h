#pragma once

#include "core/geometry/grid_kinds.h"

#include <QColor>
#include <QPainter>

namespace lozenge::starter {

/// How a grid shows level ground. In the ground's own plane, cells are regular and their neighbours 1 away.
struct Plane {
    explicit Plane(const GridSpec &spec);

    Vec toGround(Vec pixels) const { return toPixels.inverted().linear(pixels); }
    Vec toGround(Axial cell) const { return toGround(grid.centre(cell) - grid.centre(Axial{})); }
    /// The pixels, from the tile anchor, around a box that is given from the cell's centre.
    QRect frame(WorldRect box) const;
    /// Where the cell's centre is in a picture of that frame.
    QPointF centreIn(QRect frame) const { return QPointF(-anchor.x, -anchor.y) - frame.topLeft(); }

    Grid grid;
    Vec anchor;
    Affine toPixels;
    double unit;   ///< Pixels in a length of 1 on things that stand upright.
    double squash; ///< Height over width of a circle on the ground.
};

/// How far up the screen a height of 1 reaches, in Plane::unit.
inline constexpr double kRisePerUnit = 0.8;

/// x and y are on the ground, z is up.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
};

/// A flat patch. Seen from outside, `up` is a quarter turn clockwise of `along`.
struct Panel {
    Vec3 corner;
    Vec3 along;
    Vec3 up;

    Vec3 at(double u, double v) const { return corner + along * u + up * v; }
    std::vector<Vec3> part(double left, double bottom, double right, double top) const
    {
        return {at(left, bottom), at(right, bottom), at(right, top), at(left, top)};
    }
};

/// Draws one standing thing, lit from the upper left. Solids are drawn back to front by the caller.
class Stage {
public:
    /// The thing stands at `foot` in the picture, turned by `degrees` on the ground.
    Stage(QImage &picture, const Plane &plane, QPointF foot, double degrees = 0);

    /// For art that faces the viewer: the foot is at zero, and lengths are in Plane::unit.
    QPainter &upright();
    double squash() const { return m_plane.squash; }
    void roundShadow(double radius);

    QPointF project(Vec3 point) const;
    /// Lit, and left out when it faces away. Corners go clockwise as seen from outside.
    void face(const std::vector<Vec3> &corners, const QColor &color);
    void shadow(const std::vector<Vec> &base, double height);
    /// The sides and top of a prism on a clockwise base. `decorate` is called for each side.
    void prism(const std::vector<Vec> &base, double bottom, double top, const QColor &color,
               const std::function<void(const Panel &, int side)> &decorate = {});
    /// Rows of bricks or shingles, each a little lighter or darker.
    void courses(const Panel &panel, int rows, int columns, const QColor &color);

private:
    QPainter m_painter;
    const Plane &m_plane;
    QPointF m_foot;
    double m_degrees;
};

std::vector<Vec> rectangle(double left, double top, double right, double bottom);
/// Below 1 towards a cool shadow, above 1 towards warm light.
QColor lit(const QColor &color, double brightness);

} // namespace lozenge::starter
