#include "widgets/rules/pattern_view.h"

#include "core/map/qt_geometry.h"
#include "widgets/controls.h"
#include "widgets/theme.h"
#include "widgets/tiles/tile_sheet.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <ranges>

namespace lozenge {
namespace {

/// Flat cells are drawn taller than they are, to leave room for their pictures.
double stretchFor(const Grid &grid) { return std::max(1.0, 0.75 * grid.cellBox().width() / grid.cellBox().height()); }

} // namespace

PatternView::PatternView(const QString &name)
{
    setAccessibleName(name);
    setAccessibleDescription(tr("Arrow keys choose a cell, Space sets it, and Delete clears it."));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setMinimumSize(90, 70);
}

void PatternView::setFaces(const Grid &grid, int radius, std::map<Axial, Face> faces)
{
    constexpr int kWidest = 24;
    m_grid = grid;
    m_faces = std::move(faces);
    const auto remoteness = [&](Axial cell) {
        return grid.hexagon() ? grid.distance({}, cell) : std::max(std::abs(cell.q), std::abs(cell.r));
    };
    for (const Axial cell : m_faces | std::views::keys)
        radius = std::clamp(remoteness(cell), radius, kWidest);
    m_cells.clear();
    WorldRect bounds;
    for (int r = -radius; r <= radius; ++r) {
        for (int q = -radius; q <= radius; ++q) {
            if (remoteness({q, r}) > radius)
                continue;
            m_cells.push_back({q, r});
            bounds = bounds.united(grid.cellBox().translated(grid.centre(Axial{q, r}) - grid.centre(Axial{})));
        }
    }
    m_bounds = toQt(bounds);
    if (!std::ranges::contains(m_cells, m_cursor))
        m_cursor = {};
    updateGeometry();
    update();
}

int PatternView::heightForWidth(int width) const
{
    constexpr int kTallest = 220;
    return std::min(kTallest, qRound(width * stretchFor(m_grid) * m_bounds.height() / m_bounds.width()));
}

QTransform PatternView::toWidget() const
{
    const double stretch = stretchFor(m_grid);
    const double scale = std::min((width() - 4) / m_bounds.width(), (height() - 4) / (m_bounds.height() * stretch));
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0).scale(scale, scale * stretch);
}

QPolygonF PatternView::outlineOf(Axial cell) const
{
    QPolygonF outline;
    for (const WorldPoint corner : m_grid.outline(cell))
        outline.append(toQt(corner - m_grid.centre(Axial{})));
    return toWidget().map(outline);
}

QPoint PatternView::centreOf(Axial cell) const { return outlineOf(cell).boundingRect().center().toPoint(); }

std::optional<Axial> PatternView::cellAt(QPoint point) const
{
    const Axial cell = m_grid.pick(m_grid.centre(Axial{}) + toVec(toWidget().inverted().map(QPointF(point)))).axial;
    return std::ranges::contains(m_cells, cell) ? std::optional(cell) : std::nullopt;
}

void PatternView::paintFace(QPainter &painter, const Face &face, const QRectF &box) const
{
    const ThemeColors colors = themeColors();
    const auto count = std::min(static_cast<int>(face.pictures.size()), 4);
    // Inside the outline of a diamond too.
    const bool isDiamond = !m_grid.hexagon() && m_grid.stepQ().y != 0;
    const QSizeF room = box.size() * (count > 1 ? (isDiamond ? 0.34 : 0.42) : isDiamond ? 0.74 : 0.84);
    for (int i = 0; i < count; ++i) {
        const QPointF shift(count == 1 ? 0 : (i % 2 - 0.5) * room.width(),
                            count <= 2 ? 0 : (i < 2 ? -0.5 : 0.5) * room.height());
        const Picture picture = face.pictures[i].isNull() ? Picture() : trimmedPicture(face.pictures[i]);
        QRectF place({},
                     picture.isNull() ? QSizeF(1, 1).scaled(room / 2, Qt::KeepAspectRatio)
                                      : QSizeF(picture.rect.size()).scaled(room, Qt::KeepAspectRatio));
        place.moveCenter(box.center() + shift);
        if (!picture.isNull()) {
            const QSize pixels = (place.size() * devicePixelRatio()).toSize().expandedTo({1, 1});
            painter.drawPixmap(place.toRect(), scaledPicture(picture, pixels));
            continue;
        }
        const bool wantsSomething = face.refuses && count == 1;
        painter.setPen(QPen(wantsSomething ? colors.good : colors.accent, 1.6));
        painter.setBrush(wantsSomething ? QBrush(colors.good) : Qt::NoBrush);
        painter.drawRect(place);
    }
    const double reach = std::min(box.width(), box.height()) * 0.26;
    if (face.refuses && !(count == 1 && face.pictures.front().isNull())) {
        painter.setPen(QPen(colors.bad, 2.4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(box.center() - QPointF(reach, reach), box.center() + QPointF(reach, reach));
        painter.drawLine(box.center() - QPointF(reach, -reach), box.center() + QPointF(reach, -reach));
    }
    if (face.onOtherLayers) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors.mutedText);
        painter.drawEllipse(box.center() + QPointF(0, box.height() * 0.33), 2, 2);
    }
}

void PatternView::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColors colors = themeColors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Axial cell : m_cells) {
        const bool isSet = m_faces.contains(cell) && !m_faces[cell].pictures.empty();
        painter.setPen(QPen(colors.mutedText, 0.5));
        painter.setBrush(isSet || (cell == m_pointed && isEnabled()) ? colors.raised.lighter(115) : colors.base);
        painter.drawPolygon(outlineOf(cell));
    }
    for (const auto &[cell, face] : m_faces)
        paintFace(painter, face, outlineOf(cell).boundingRect());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.accent, 1.6));
    painter.drawPolygon(outlineOf({}));
    if (hasFocus()) {
        painter.setPen(QPen(colors.text, 1.6, Qt::DotLine));
        painter.drawPolygon(outlineOf(m_cursor));
    }
}

bool PatternView::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        event->setAccepted(key == Qt::Key_Space || key == Qt::Key_Delete || key == Qt::Key_Backspace);
        return true;
    }
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const std::optional<Axial> cell = cellAt(help->pos());
    const QString words = cell && m_faces.contains(*cell) ? m_faces[*cell].words : QString();
    QToolTip::showText(help->globalPos(), words.isEmpty() ? words : plainToolTip(words), this);
    return true;
}

void PatternView::mousePressEvent(QMouseEvent *event)
{
    const std::optional<Axial> cell = cellAt(event->pos());
    if (cell && event->button() == Qt::LeftButton)
        emit clicked(m_cursor = *cell);
    else if (cell && event->button() == Qt::RightButton)
        emit cleared(m_cursor = *cell);
}

void PatternView::mouseMoveEvent(QMouseEvent *event)
{
    if (std::exchange(m_pointed, cellAt(event->pos())) != m_pointed)
        update();
}

void PatternView::leaveEvent(QEvent * /*event*/)
{
    m_pointed.reset();
    update();
}

void PatternView::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const Axial step{int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                     int{key == Qt::Key_Down} - int{key == Qt::Key_Up}};
    if (key == Qt::Key_Space)
        emit clicked(m_cursor);
    else if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        emit cleared(m_cursor);
    else if (step == Axial{})
        QWidget::keyPressEvent(event);
    else if (std::ranges::contains(m_cells, m_cursor + step))
        m_cursor = m_cursor + step;
    update();
}

} // namespace lozenge
