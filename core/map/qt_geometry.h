// Between the geometry's types and Qt's.
#pragma once

#include "core/geometry/spaces.h"

#include <QPolygonF>
#include <QRectF>
#include <QTransform>

#include <span>

namespace lozenge {

template <class Space>
QPointF toQt(Point<Space> point)
{
    return {point.x, point.y};
}
inline QPointF toQt(Vec vector) { return {vector.x, vector.y}; }
inline QRectF toQt(WorldRect r) { return r.empty() ? QRectF() : QRectF(r.left, r.top, r.width(), r.height()); }
inline QTransform toQt(const Affine &a) { return {a.xAxis.x, a.xAxis.y, a.yAxis.x, a.yAxis.y, a.shift.x, a.shift.y}; }
inline QPolygonF toQt(std::span<const WorldPoint> points)
{
    QPolygonF polygon;
    for (const WorldPoint point : points)
        polygon.append(toQt(point));
    return polygon;
}

inline WorldPoint toWorldPoint(QPointF point) { return {point.x(), point.y()}; }
inline ScreenPoint toScreenPoint(QPointF point) { return {point.x(), point.y()}; }
inline Vec toVec(QPointF point) { return {point.x(), point.y()}; }
inline WorldRect toWorldRect(const QRectF &rect) { return {rect.left(), rect.top(), rect.right(), rect.bottom()}; }

} // namespace lozenge
