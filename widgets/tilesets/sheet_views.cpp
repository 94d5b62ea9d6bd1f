#include "widgets/tilesets/sheet_views.h"

#include "core/edit/arrow_keys.h"
#include "core/map/footprint.h"
#include "core/map/qt_geometry.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lozenge {
namespace {

double fittingScale(QSizeF size, QSizeF room)
{
    const double scale = std::min(room.width() / size.width(), room.height() / size.height());
    return scale >= 1 ? std::min(std::floor(scale), 8.0) : scale;
}

QRectF fittedBox(QSizeF size, const QRectF &room)
{
    const QSizeF shown = size * fittingScale(size, room.size());
    return {(room.center() - QPointF(shown.width(), shown.height()) / 2).toPoint(), shown};
}

void paintWell(QPainter &painter, const QWidget &widget)
{
    const ThemeColors colors = themeColors();
    painter.setPen(widget.hasFocus() ? colors.accent : colors.border);
    painter.setBrush(colors.surround);
    painter.drawRect(widget.rect().adjusted(0, 0, -1, -1));
    painter.setClipRect(widget.rect().adjusted(1, 1, -1, -1));
    painter.setBrush(Qt::NoBrush);
}

void outlineCell(QPainter &painter, const Grid &grid, Axial cell, const QColor &color, double width)
{
    QPen pen(color, width);
    pen.setCosmetic(true);
    painter.setPen(pen);
    painter.drawPolygon(toQt(grid.outline(cell)));
}

} // namespace

QRectF paintFitted(QPainter &painter, const Picture &picture, const QRectF &box)
{
    if (picture.isNull())
        return box;
    const QRectF target = fittedBox(picture.rect.size(), box);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() < picture.rect.width());
    painter.drawImage(target, picture.image, picture.rect);
    return target;
}

AnchorView::AnchorView()
{
    setAccessibleName(tr("A tile on its cell"));
    setAccessibleDescription(tr("The arrow keys move the tile by a pixel."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    setMinimumSize(260, 120);
}

void AnchorView::present(const Picture &picture, const GridSpec &spec)
{
    m_picture = picture;
    m_spec = spec;
    update();
}

QRectF AnchorView::pictureBox() const
{
    return {toQt(tileAnchor(m_spec)) + m_picture.offset - QPoint(0, m_picture.rect.height()), m_picture.rect.size()};
}

Grid AnchorView::grid() const
{
    const Grid placed = makeGrid(m_spec, 1);
    return placed.translated(WorldPoint{} - placed.centre(Axial{}));
}

QRectF AnchorView::extent() const
{
    const QRectF cell = toQt(grid().cellBox());
    return pictureBox() | QRectF(cell.topLeft() * 1.6, cell.size() * 1.6);
}

QTransform AnchorView::toWidget() const
{
    if (m_grab)
        return m_grab->toWidget;
    const QRectF shown = extent();
    const double scale = fittingScale(shown.size(), size() - QSize(12, 12));
    const QPoint origin = (QRectF(rect()).center() - shown.center() * scale).toPoint();
    return QTransform::fromTranslate(origin.x(), origin.y()).scale(scale, scale);
}

void AnchorView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintWell(painter, *this);
    painter.setTransform(toWidget());
    painter.setRenderHint(QPainter::Antialiasing);
    const Grid cells = grid();
    for (int radius = 1; radius <= 2 * kMaxFootprintReach; ++radius) {
        for (const Axial cell : cells.ring({}, radius)) {
            if (rect().contains(painter.transform().map(toQt(cells.centre(cell))).toPoint()) || radius <= 4)
                outlineCell(painter, cells, cell, themeColors().border, 1);
        }
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, toWidget().m11() < 1);
    painter.drawImage(pictureBox(), m_picture.image, m_picture.rect);
    paintCells(painter);
}

void AnchorView::paintCells(QPainter &painter) const
{
    outlineCell(painter, grid(), {}, QColor(0, 0, 0, 140), 3.5);
    outlineCell(painter, grid(), {}, themeColors().accent, 1.6);
}

void AnchorView::mousePressEvent(QMouseEvent *event) { m_grab = {event->position(), m_picture.offset, toWidget()}; }

void AnchorView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_grab)
        emit offsetChanged(m_grab->offset + ((event->position() - m_grab->pressed) / m_grab->toWidget.m11()).toPoint());
}

void AnchorView::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    m_grab.reset();
    update();
}

void AnchorView::keyPressEvent(QKeyEvent *event)
{
    const Vec way = arrowKeyWay(event->key());
    if (way != Vec{})
        emit offsetChanged(m_picture.offset + toQt(way).toPoint());
    event->setAccepted(way != Vec{});
}

FootprintView::FootprintView()
{
    setAccessibleName(tr("The cells that the tile covers"));
    setAccessibleDescription(tr("The arrow keys choose a cell, and Space adds or removes it."));
    setCursor(Qt::PointingHandCursor);
}

void FootprintView::present(const Picture &picture, const GridSpec &spec, std::vector<Axial> footprint)
{
    m_footprint = std::move(footprint);
    AnchorView::present(picture, spec);
}

QPoint FootprintView::pointOf(Axial cell) const { return toWidget().map(toQt(grid().centre(cell))).toPoint(); }

/// Mostly the same from click to click, so that the cells stay under the pointer.
QRectF FootprintView::extent() const
{
    const Grid cells = grid();
    int reach = 3;
    for (const Axial cell : m_footprint)
        reach = std::max({reach, std::abs(cell.q) + 1, std::abs(cell.r) + 1});
    const QPointF half = toQt(cells.cellBox()).bottomRight() * (2 * reach + 1);
    return {-half, half};
}

void FootprintView::paintCells(QPainter &painter) const
{
    QColor wash = themeColors().good;
    wash.setAlpha(70);
    painter.setBrush(wash);
    for (const Axial cell : m_footprint)
        outlineCell(painter, grid(), cell, themeColors().good, 1.2);
    painter.setBrush(Qt::NoBrush);
    AnchorView::paintCells(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        outlineCell(painter, grid(), m_cursor, themeColors().text, 2);
}

void FootprintView::toggle(Axial cell)
{
    if (cell == Axial{} || std::max(std::abs(cell.q), std::abs(cell.r)) > kMaxFootprintReach)
        return;
    std::vector<Axial> footprint = m_footprint;
    if (std::erase(footprint, cell) == 0)
        footprint.push_back(cell);
    emit footprintChanged(footprint);
}

void FootprintView::mousePressEvent(QMouseEvent *event)
{
    m_cursor = grid().pick(toWorldPoint(toWidget().inverted().map(event->position()))).axial;
    toggle(m_cursor);
}

void FootprintView::keyPressEvent(QKeyEvent *event)
{
    const Vec way = arrowKeyWay(event->key());
    m_cursor = m_cursor + Axial{qRound(way.x), qRound(way.y)};
    if (event->key() == Qt::Key_Space)
        toggle(m_cursor);
    event->setAccepted(way != Vec{} || event->key() == Qt::Key_Space);
    update();
}

} // namespace lozenge
