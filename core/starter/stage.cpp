#include "core/starter/stage.h"

#include "core/geometry/camera.h"
#include "core/map/colors.h"
#include "core/map/qt_geometry.h"
#include "core/starter/noise.h"

#include <QPainterPath>

#include <numbers>

namespace lozenge::starter {
namespace {

constexpr QColor kShadowColor(20, 40, 50, 62);

} // namespace

Plane::Plane(const GridSpec &spec) : grid(makeGrid(spec, 0)), anchor(tileAnchor(spec))
{
    const Vec across = grid.hexagon() ? (grid.stepR() * 2 - grid.stepQ()) / std::numbers::sqrt3 : grid.stepR();
    toPixels = {grid.stepQ(), across, {}};
    unit = (grid.cellBox().width() + std::sqrt(std::abs(cross(grid.stepQ(), grid.stepR())))) / 2;
    squash = std::min(0.62, std::hypot(grid.stepQ().y, across.y) / std::hypot(grid.stepQ().x, across.x));
}

QRect Plane::frame(WorldRect box) const { return toQt(box.translated(-anchor)).toAlignedRect(); }

QColor lit(const QColor &color, double brightness)
{
    return brightness < 1 ? mixedColors(color, QColor(28, 30, 62), 1 - brightness)
                          : mixedColors(color, QColor(255, 248, 214), brightness - 1);
}

std::vector<Vec> rectangle(double left, double top, double right, double bottom)
{
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

Stage::Stage(QImage &picture, const Plane &plane, QPointF foot, double degrees)
    : m_painter(&picture), m_plane(plane), m_foot(foot), m_degrees(degrees)
{
    m_painter.setRenderHint(QPainter::Antialiasing);
}

QPainter &Stage::upright()
{
    m_painter.setTransform({m_plane.unit, 0, 0, m_plane.unit, m_foot.x(), m_foot.y()});
    m_painter.setPen(Qt::NoPen);
    return m_painter;
}

void Stage::roundShadow(double radius)
{
    upright().setBrush(kShadowColor);
    m_painter.drawEllipse(QPointF(radius * 0.2, 0.03), radius, radius * squash());
}

QPointF Stage::project(Vec3 point) const
{
    const Vec ground = m_plane.toPixels.linear(rotated({point.x, point.y}, m_degrees));
    return m_foot + QPointF(ground.x, ground.y - point.z * m_plane.unit * kRisePerUnit);
}

void Stage::face(const std::vector<Vec3> &corners, const QColor &color)
{
    QPolygonF outline;
    for (const Vec3 corner : corners)
        outline.append(project(corner));
    if (cross(toVec(outline[1] - outline[0]), toVec(outline[2] - outline[0])) < 1e-6)
        return;
    const Vec3 a = corners[1] - corners[0];
    const Vec3 b = corners[2] - corners[0];
    Vec3 normal{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    normal = normal * (1 / std::hypot(normal.x, normal.y, normal.z));
    const QPointF facing = project({normal.x, normal.y, 0}) - m_foot;
    const double rightward = facing.x() / std::hypot(m_plane.toPixels.xAxis.x, m_plane.toPixels.yAxis.x);
    const double forward = facing.y() / std::hypot(m_plane.toPixels.xAxis.y, m_plane.toPixels.yAxis.y);
    const QColor shade = lit(color, 0.86 + 0.24 * normal.z - 0.17 * rightward - 0.1 * forward * normal.z);
    m_painter.resetTransform();
    // The hairline closes the gap that antialiasing leaves between two faces.
    m_painter.setPen(QPen(shade, 0.45, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    m_painter.setBrush(shade);
    m_painter.drawPolygon(outline);
}

void Stage::shadow(const std::vector<Vec> &base, double height)
{
    const QPointF fall = QPointF(0.2, 0.16 * squash()) * (height * m_plane.unit);
    QPainterPath swept;
    swept.setFillRule(Qt::WindingFill);
    for (int step = 0; step <= 6; ++step) {
        QPolygonF outline;
        for (const Vec corner : base)
            outline.append(project({corner.x * 1.06, corner.y * 1.06, 0}) + fall * step / 6);
        swept.addPolygon(outline);
    }
    m_painter.resetTransform();
    m_painter.fillPath(swept, kShadowColor);
}

void Stage::prism(const std::vector<Vec> &base, double bottom, double top, const QColor &color,
                  const std::function<void(const Panel &, int side)> &decorate)
{
    std::vector<Vec3> lid;
    for (std::size_t i = 0; i < base.size(); ++i) {
        const Vec edge = base[(i + 1) % base.size()] - base[i];
        const Panel side{{base[i].x, base[i].y, bottom}, {edge.x, edge.y, 0}, {0, 0, top - bottom}};
        face(side.part(0, 0, 1, 1), color);
        if (decorate)
            decorate(side, static_cast<int>(i));
        lid.push_back(side.at(0, 1));
    }
    face(lid, color);
}

void Stage::courses(const Panel &panel, int rows, int columns, const QColor &color)
{
    const std::vector<Vec3> whole = panel.part(0, 0, 1, 1);
    if (cross(toVec(project(whole[1]) - project(whole[0])), toVec(project(whole[3]) - project(whole[0]))) < 1e-6)
        return;
    face(whole, lit(color, 0.8));
    for (int row = 0; row < rows; ++row) {
        const double shift = row % 2 * 0.5;
        for (int column = 0; column < columns + row % 2; ++column) {
            face(panel.part(std::max(0.0, (column - shift + 0.06) / columns), (row + 0.26) / rows,
                            std::min(1.0, (column - shift + 0.98) / columns), (row + 1.0) / rows),
                 lit(color, 0.94 + 0.15 * hashed(column, row, 5)));
        }
    }
}

} // namespace lozenge::starter
