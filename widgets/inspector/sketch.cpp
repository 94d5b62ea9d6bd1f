#include "widgets/inspector/sketch.h"

#include "core/map/qt_geometry.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPixmapCache>

namespace lozenge {
namespace {

constexpr QColor kSketchHalo(10, 12, 18, 160);

QPixmap clearPixmap(QSize size, double pixelRatio)
{
    QPixmap picture(size * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    return picture;
}

/// Text on a plate. The same few labels come up again and again as the pointer moves, so they are kept.
QPixmap plateFor(const QString &text, const QColor &color, double pixelRatio)
{
    const QString key = "sketch " + QString::number(pixelRatio) + color.name() + text;
    QPixmap plate;
    if (QPixmapCache::find(key, &plate))
        return plate;
    QFont font = QGuiApplication::font();
    font.setPixelSize(11);
    const QRect box(QPoint(), QFontMetrics(font).size(Qt::TextSingleLine, text) + QSize(8, 2));
    plate = clearPixmap(box.size(), pixelRatio);
    QPainter painter(&plate);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 24, 205));
    painter.drawRoundedRect(box, 4, 4);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.end();
    QPixmapCache::insert(key, plate);
    return plate;
}

} // namespace

QPointF Sketch::onScreen(WorldPoint point) const { return toQt(m_camera.toScreen(point)); }

ScreenPoint Sketch::keptInView(ScreenPoint point, Vec inset) const
{
    const Vec last = m_camera.viewport - inset;
    return {std::max(inset.x, std::min(point.x, last.x)), std::max(inset.y, std::min(point.y, last.y))};
}

void Sketch::add(Shape shape, QSizeF margin)
{
    const QRectF box =
        shape.points.boundingRect().adjusted(-margin.width(), -margin.height(), margin.width(), margin.height());
    shape.reach = (box & QRectF(QPointF(), toQt(m_camera.viewport))).toAlignedRect();
    if (!shape.reach.isEmpty())
        m_shapes.push_back(std::move(shape));
}

void Sketch::outline(std::span<const WorldPoint> points, const Style &style)
{
    add({Form::Closed, toQt(m_camera.transform()).map(toQt(points)), style});
}

void Sketch::line(WorldPoint from, WorldPoint to, const Style &style)
{
    add({Form::Lines, QPolygonF({onScreen(from), onScreen(to)}), style});
}

void Sketch::arrow(WorldPoint from, WorldPoint to, const QColor &color, const QString &name)
{
    const Vec way = toVec(onScreen(to) - onScreen(from));
    if (length(way) < 4)
        return;
    const Vec unit = way / length(way);
    const QPointF tip = onScreen(to);
    const auto barb = [&](double degrees) { return tip - toQt(rotated(unit * 7, degrees)); };
    add({Form::Lines, QPolygonF({onScreen(from), tip, barb(28), tip, barb(-28), tip}), {color, 2}});
    if (!name.isEmpty())
        text(to, name, color, unit * 11);
}

void Sketch::crosshair(WorldPoint point, const QColor &color)
{
    QPolygonF arms;
    for (const QPointF way : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)})
        arms << onScreen(point) + way * 3 << onScreen(point) + way * 9;
    add({Form::Lines, arms, {color, 1.5}});
}

void Sketch::dot(WorldPoint point, const QColor &color)
{
    add({Form::Dot, QPolygonF({onScreen(point)}), {color}}, {6, 6});
}

void Sketch::text(WorldPoint centre, const QString &text, const QColor &color, Vec aside)
{
    // No letter of the plate's font is wider than 12 pixels, and figures and punctuation take 7 at most.
    const auto letters = std::ranges::count_if(text, [](QChar c) { return c.isLetter(); });
    const double width = 7.5 * static_cast<double>(text.size()) + 4.5 * static_cast<double>(letters);
    add({Form::Text, QPolygonF({onScreen(centre) + toQt(aside)}), {color}, text}, {width / 2 + 6, 11});
}

void Sketch::paintShape(QPainter &painter, const Shape &shape)
{
    const Style &style = shape.style;
    if (shape.form == Form::Text) {
        const QPixmap plate = plateFor(shape.text, style.color, painter.device()->devicePixelRatio());
        const QSizeF half = plate.deviceIndependentSize() / 2;
        painter.drawPixmap((shape.points.first() - QPointF(half.width(), half.height())).toPoint(), plate);
        return;
    }
    if (shape.form == Form::Dot) {
        painter.setPen(QPen(kSketchHalo, 1.5));
        painter.setBrush(style.color);
        painter.drawEllipse(shape.points.first(), 3.5, 3.5);
        return;
    }
    QColor inside = style.color;
    inside.setAlpha(style.fill);
    painter.setBrush(style.fill > 0 ? QBrush(inside) : QBrush());
    const auto stroke = [&](const QPen &pen) {
        painter.setPen(pen);
        if (shape.form == Form::Closed)
            painter.drawPolygon(shape.points);
        else
            painter.drawLines(shape.points);
        painter.setBrush(Qt::NoBrush);
    };
    // Hairlines are the faint ones, and go without a halo.
    if (style.width > 1)
        stroke(QPen(kSketchHalo, style.width + 1.8));
    stroke(QPen(style.color, style.width, style.dashed ? Qt::DashLine : Qt::SolidLine));
}

/// Smooth lines are slow to draw, and the same small shapes come up in every cell, so their pictures are kept.
void Sketch::stampShape(QPainter &painter, Shape shape)
{
    const QRect box = shape.points.boundingRect().toAlignedRect().adjusted(-6, -6, 6, 6);
    const double pixelRatio = painter.device()->devicePixelRatio();
    const Style &style = shape.style;
    QString key = QString::asprintf("shape %d %x %g %d %d %g ", static_cast<int>(shape.form), style.color.rgba(),
                                    style.width, style.fill, style.dashed ? 1 : 0, pixelRatio);
    for (QPointF &point : shape.points) {
        const QPoint quarters = ((point - box.topLeft()) * 4).toPoint();
        key.append(QChar(quarters.x())).append(QChar(quarters.y()));
        point = QPointF(quarters) / 4;
    }
    QPixmap stamp;
    if (!QPixmapCache::find(key, &stamp)) {
        stamp = clearPixmap(box.size(), pixelRatio);
        QPainter onStamp(&stamp);
        onStamp.setRenderHint(QPainter::Antialiasing);
        paintShape(onStamp, shape);
        onStamp.end();
        QPixmapCache::insert(key, stamp);
    }
    painter.drawPixmap(box.topLeft(), stamp);
}

void Sketch::paint(QPainter &painter, QRect exposed) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const bool texts : {false, true}) {
        for (const Shape &shape : m_shapes) {
            if ((shape.form == Form::Text) != texts || !shape.reach.intersects(exposed))
                continue;
            const QRectF box = shape.points.boundingRect();
            if (!texts && box.width() + box.height() < 300)
                stampShape(painter, shape);
            else
                paintShape(painter, shape);
        }
    }
}

QRegion Sketch::differenceFrom(const Sketch &other) const
{
    const std::vector<Shape> &mine = m_shapes;
    const std::vector<Shape> &theirs = other.m_shapes;
    QRect changed;
    for (std::size_t i = 0; i < std::max(mine.size(), theirs.size()); ++i) {
        if (i < mine.size() && i < theirs.size() && mine[i] == theirs[i])
            continue;
        changed |= i < mine.size() ? mine[i].reach : QRect();
        changed |= i < theirs.size() ? theirs[i].reach : QRect();
    }
    return changed;
}

} // namespace lozenge
