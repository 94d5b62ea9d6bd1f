#pragma once

#include "core/geometry/camera.h"

#include <QColor>
#include <QPolygonF>
#include <QRegion>

#include <span>
#include <vector>

class QPainter;

namespace lozenge {

/// Coloured lines and upright text over a view. Two sketches can be compared, so that only what moved is repainted.
class Sketch {
public:
    struct Style {
        QColor color = Qt::white;
        double width = 1.5;
        int fill = 0; ///< The alpha of the inside.
        bool dashed = false;

        friend bool operator==(const Style &, const Style &) = default;
    };

    explicit Sketch(const Camera &camera = {}) : m_camera(camera) {}

    const Camera &camera() const { return m_camera; }
    /// The nearest point that is this many screen pixels inside the view.
    ScreenPoint keptInView(ScreenPoint point, Vec inset) const;
    void outline(std::span<const WorldPoint> points, const Style &style);
    void line(WorldPoint from, WorldPoint to, const Style &style);
    /// `name` stands just past the tip.
    void arrow(WorldPoint from, WorldPoint to, const QColor &color, const QString &name = {});
    void crosshair(WorldPoint point, const QColor &color);
    void dot(WorldPoint point, const QColor &color);
    /// `aside` is in screen pixels.
    void text(WorldPoint centre, const QString &text, const QColor &color, Vec aside = {});

    void paint(QPainter &painter, QRect exposed) const;
    QRegion differenceFrom(const Sketch &other) const;

private:
    enum class Form : std::uint8_t { Closed, Lines, Dot, Text };
    struct Shape {
        Form form = Form::Closed;
        QPolygonF points; ///< On screen; pairs of ends for Lines.
        Style style;
        QString text;
        QRect reach;

        friend bool operator==(const Shape &, const Shape &) = default;
    };

    QPointF onScreen(WorldPoint point) const;
    void add(Shape shape, QSizeF margin = {4, 4});
    static void paintShape(QPainter &painter, const Shape &shape);
    static void stampShape(QPainter &painter, Shape shape);

    Camera m_camera;
    std::vector<Shape> m_shapes;
};

} // namespace lozenge
