#include "widgets/tiles/tile_sheet.h"

#include "core/edit/tiles/tile_layers.h"
#include "widgets/controls.h"
#include "widgets/favourites.h"
#include "widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lozenge {
namespace {

constexpr int kSheetMargin = 4;
constexpr int kLargestSlot = 512;

QFont captionFont(QFont font)
{
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.85);
    return font;
}

} // namespace

TileSheet::TileSheet(QWidget *parent) : QAbstractScrollArea(parent)
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // The width then does not depend on the layout, which depends on the width.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void TileSheet::setPage(const Map &map, TilePage page)
{
    m_map = map;
    viewport()->update();
    if (page == m_page)
        return;
    m_positions[m_page.firstGid] = {m_zoomSteps, scroll()};
    m_page = std::move(page);
    const Position position = m_positions.value(m_page.firstGid);
    m_zoomSteps = position.zoomSteps;
    m_anchor = m_current = 0;
    m_chosen.clear();
    m_choosing = false;
    arrange();
    scrollTo(position.scroll);
}

void TileSheet::setHighlighted(QSet<Gid> gids)
{
    m_highlighted = std::move(gids);
    m_chosen.removeIf([this](int index) { return !m_highlighted.contains(m_page.at(index)); });
    viewport()->update();
}

void TileSheet::setChosen(const QList<int> &indices)
{
    m_chosen = indices;
    m_highlighted.clear();
    for (const int index : indices)
        m_highlighted.insert(m_page.at(index));
    if (!indices.isEmpty() && !indices.contains(m_current))
        reveal(m_anchor = indices.first());
    viewport()->update();
}

void TileSheet::setSpareRoom(QSizeF tiles)
{
    m_spare = tiles;
    arrange();
}

int TileSheet::captionHeight() const
{
    return m_page.captions.isEmpty() ? 0 : QFontMetrics(captionFont(font())).height();
}

void TileSheet::arrange()
{
    const int room = std::max(1, viewport()->width() - 2 * kSheetMargin);
    const double zoom = std::pow(2.0, m_zoomSteps / 2.0);
    const QSizeF tile = m_page.tileSize.expandedTo({1, 1});
    const double side = std::max(tile.width(), tile.height());
    if (m_page.columns > 0) {
        // The whole width of an atlas is shown if its tiles can still be told apart.
        const double least = std::max<double>(m_leastWidth, std::min(tile.width() / 2, 32.0)) / tile.width();
        double scale = std::floor(room / (m_page.columns + m_spare.width()) - 1) / tile.width();
        scale = std::max(least, std::min(scale, std::max(96, 2 * m_leastWidth) / side));
        if (std::floor(scale) >= std::max(least, 0.75 * scale))
            scale = std::floor(scale);
        scale = std::clamp(scale * zoom, 4 / side, kLargestSlot / side);
        m_columns = m_page.columns;
        m_slot = (tile * scale).toSize().expandedTo({2, 2}) + QSize(1, 1);
    } else {
        const double wanted = std::max<double>(m_leastWidth, m_page.firstGid != 0 ? 64 : 54) * zoom;
        m_columns = std::max(1, static_cast<int>(room / wanted));
        const int width = std::min(room / m_columns, kLargestSlot);
        const bool alike = m_page.firstGid != 0; // Tiles from several tilesets have all shapes.
        const double shape = alike ? std::clamp(tile.height() / tile.width(), 0.55, 1.0) : 0.92;
        m_slot = QSize(width, qRound(width * shape) + captionHeight()).expandedTo({1, 1});
    }
    const int rows = (m_page.count + m_columns - 1) / m_columns;
    const auto setRange = [](QScrollBar &bar, int step, double count, int shown) {
        bar.setRange(0, std::max(0, qCeil(step * count) + 2 * kSheetMargin - shown));
        bar.setSingleStep(std::clamp(step / 2, 10, 40));
        bar.setPageStep(shown);
    };
    setRange(*horizontalScrollBar(), m_slot.width(), m_columns + m_spare.width(), viewport()->width());
    setRange(*verticalScrollBar(), m_slot.height(), rows + m_spare.height(), viewport()->height());
    viewport()->update();
}

QPoint TileSheet::scroll() const { return {horizontalScrollBar()->value(), verticalScrollBar()->value()}; }

void TileSheet::scrollTo(QPoint point)
{
    horizontalScrollBar()->setValue(point.x());
    verticalScrollBar()->setValue(point.y());
}

void TileSheet::zoomBy(int steps)
{
    const QPoint fixed = viewport()->underMouse() ? viewport()->mapFromGlobal(QCursor::pos()) : QPoint();
    const Cell held = nearestPlace(fixed);
    const int index = held.row * m_columns + held.column;
    const QPoint before = slotRect(index).topLeft();
    m_zoomSteps = std::clamp(m_zoomSteps + steps, -4, 6);
    arrange();
    scrollTo(scroll() + slotRect(index).topLeft() - before);
}

QRect TileSheet::slotRect(int index) const
{
    const auto [column, row] = placeOf(index);
    return {QPoint(kSheetMargin + column * m_slot.width(), kSheetMargin + row * m_slot.height()) - scroll(), m_slot};
}

QRect TileSheet::pictureRect(int index, QSize picture) const
{
    if (m_page.columns > 0)
        return slotRect(index).adjusted(0, 0, -1, -1);
    const QRect room = slotRect(index).adjusted(3, 3, -3, -3 - captionHeight());
    const double fit = std::min(1.0 * room.width() / picture.width(), 1.0 * room.height() / picture.height());
    QRect rect({}, (picture * (fit >= 1 ? std::floor(fit) : fit)).expandedTo({1, 1}));
    rect.moveCenter(room.center());
    return rect;
}

Cell TileSheet::nearestPlace(QPoint point) const
{
    const QPoint inside = point + scroll() - QPoint(kSheetMargin, kSheetMargin);
    return {std::clamp(inside.x() / m_slot.width(), 0, m_columns - 1),
            std::clamp(inside.y() / m_slot.height(), 0, std::max(0, m_page.count - 1) / m_columns)};
}

int TileSheet::indexAt(QPoint point) const
{
    const Cell place = nearestPlace(point);
    const int index = place.row * m_columns + place.column;
    return index < m_page.count && slotRect(index).contains(point) ? index : -1;
}

void TileSheet::reveal(int index)
{
    if (index < 0 || index >= m_page.count)
        return;
    m_current = index;
    const QRect slot = slotRect(index);
    const auto past = [](int from, int to, int end) { return from < 0 ? from : std::clamp(to - end, 0, from); };
    scrollTo(scroll()
             + QPoint(past(slot.left() - kSheetMargin, slot.right() + kSheetMargin, viewport()->width()),
                      past(slot.top() - kSheetMargin, slot.bottom() + kSheetMargin, viewport()->height())));
    setAccessibleDescription(describe(index));
    viewport()->update();
}

QString TileSheet::describe(int index) const
{
    const TileRef ref = m_map.tileRef(m_page.at(index));
    if (!ref)
        return {};
    const Tile *tile = ref.tileset().tile(ref.id);
    QStringList lines{tileName(m_map, m_page.at(index)),
                      tr("%1, id %2").arg(ref.tileset().name, QString::number(ref.id))};
    if (tile && !tile->className.isEmpty())
        lines.append(tile->className);
    if (tile && tile->probability != 1)
        lines.append(tr("Weight %1").arg(tile->probability));
    return lines.join(u'\n');
}

void TileSheet::paintTile(QPainter &painter, int index) const
{
    const ThemeColors colors = themeColors();
    const QRect slot = slotRect(index);
    Picture picture = m_map.picture(m_page.at(index));
    if (isGameArt(m_map, m_page.at(index)))
        painter.fillRect(slot.adjusted(1, 1, -1, -captionHeight() - 2), QColor(kArtPlate));
    else if (m_page.columns > 0 || picture.isNull())
        painter.fillRect(slot.adjusted(0, 0, -1, -1), colors.base);
    if (!m_page.captions.isEmpty()) {
        picture = trimmedPicture(picture);
        painter.setPen(m_highlighted.contains(m_page.at(index)) ? colors.text : colors.mutedText);
        painter.drawText(slot.adjusted(0, 0, 0, -2), Qt::AlignHCenter | Qt::AlignBottom,
                         painter.fontMetrics().elidedText(m_page.captions[index], Qt::ElideRight, slot.width() - 2));
    }
    if (!picture.isNull()) {
        const QRect rect = pictureRect(index, picture.rect.size());
        painter.drawPixmap(rect, scaledPicture(picture, rect.size() * devicePixelRatio()));
    }
    if (picture.isNull()) {
        painter.setPen(colors.mutedText);
        painter.drawText(slot.adjusted(2, 0, -3, -1), Qt::AlignCenter,
                         QString::number(m_map.tileRef(m_page.at(index)).id));
    }
    paintOver(painter, index);
}

void TileSheet::paintHighlights(QPainter &painter, const QList<int> &shown) const
{
    const auto isOn = [this](int index) {
        if (index < 0 || index >= m_page.count)
            return false;
        return m_choosing ? std::ranges::binary_search(m_chosen, index) : m_highlighted.contains(m_page.at(index));
    };
    const QColor accent = themeColors().accent;
    const QColor wash(accent.red(), accent.green(), accent.blue(), 45);
    QList<QLine> border;
    for (const int index : shown) {
        if (!isOn(index))
            continue;
        const QRect slot = slotRect(index).adjusted(0, 0, 1, 1);
        if (m_page.columns == 0) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(accent, 1.5));
            painter.setBrush(wash);
            painter.drawRoundedRect(QRectF(slotRect(index)).adjusted(1, 1, -1, -1), 5, 5);
            continue;
        }
        painter.fillRect(slotRect(index), wash);
        if (!isOn(index - m_columns))
            border.append({slot.topLeft(), slot.topRight()});
        if (!isOn(index + m_columns))
            border.append({slot.bottomLeft(), slot.bottomRight()});
        if (index % m_columns == 0 || !isOn(index - 1))
            border.append({slot.topLeft(), slot.bottomLeft()});
        if ((index + 1) % m_columns == 0 || !isOn(index + 1))
            border.append({slot.topRight(), slot.bottomRight()});
    }
    for (const QPen &pen : {QPen(themeColors().window, 4), QPen(accent, 2)}) {
        painter.setPen(pen);
        painter.drawLines(border);
    }
}

void TileSheet::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), themeColors().window);
    painter.setFont(captionFont(font()));
    const Cell first = nearestPlace({});
    const Cell last = nearestPlace(viewport()->rect().bottomRight());
    QList<int> shown;
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column && row * m_columns + column < m_page.count; ++column)
            shown.append(row * m_columns + column);
    }
    for (const int index : std::as_const(shown))
        paintTile(painter, index);
    paintHighlights(painter, shown);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange) && m_page.count > 0) {
        painter.setPen(QPen(themeColors().text, 1, Qt::DotLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(slotRect(m_current).adjusted(3, 3, -4, -4));
    }
}

void TileSheet::resizeEvent(QResizeEvent *event)
{
    const bool wasInView = !event->oldSize().isValid() || QRect({}, event->oldSize()).intersects(slotRect(m_current));
    arrange();
    if (wasInView)
        reveal(m_current);
}

void TileSheet::extendTo(int index)
{
    const CellRect box = CellRect::of(placeOf(m_anchor)).united(CellRect::of(placeOf(index)));
    m_chosen = m_kept;
    for (int row = box.top; row < box.bottom; ++row) {
        for (int column = box.left; column < box.right && row * m_columns + column < m_page.count; ++column)
            m_chosen.append(row * m_columns + column);
    }
    std::ranges::sort(m_chosen);
    m_chosen.erase(std::unique(m_chosen.begin(), m_chosen.end()), m_chosen.end());
    reveal(index);
}

void TileSheet::mousePressEvent(QMouseEvent *event)
{
    const int index = indexAt(event->pos());
    if (event->button() == Qt::MiddleButton)
        m_grip = event->pos() + scroll();
    if (event->button() != Qt::LeftButton || index < 0)
        return;
    const bool adds = event->modifiers().testFlag(Qt::ControlModifier);
    if (adds && m_chosen.size() > 1 && m_chosen.removeOne(index)) {
        emit chosen(QList(m_chosen));
        return;
    }
    m_kept = adds ? m_chosen : QList<int>();
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_anchor = index;
    m_choosing = true;
    const QPoint before = scroll();
    extendTo(index);
    scrollTo(before);
}

void TileSheet::mouseMoveEvent(QMouseEvent *event)
{
    const Cell place = nearestPlace(event->pos());
    const int index = std::min(place.row * m_columns + place.column, m_page.count - 1);
    if (m_grip)
        scrollTo(*m_grip - event->pos());
    else if (m_choosing && index != m_current)
        extendTo(index);
}

void TileSheet::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    m_grip.reset();
    if (std::exchange(m_choosing, false))
        emit chosen(QList(m_chosen));
}

void TileSheet::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && indexAt(event->pos()) == m_current)
        emit activated();
    else
        mousePressEvent(event);
}

void TileSheet::wheelEvent(QWheelEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    m_wheel += event->angleDelta().y();
    zoomBy(m_wheel / QWheelEvent::DefaultDeltasPerStep);
    m_wheel %= QWheelEvent::DefaultDeltasPerStep;
}

void TileSheet::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const QHash<int, int> moves{{Qt::Key_Left, -1},
                                {Qt::Key_Right, 1},
                                {Qt::Key_Up, -m_columns},
                                {Qt::Key_Down, m_columns},
                                {Qt::Key_Home, -m_current},
                                {Qt::Key_Space, 0},
                                {Qt::Key_End, m_page.count - 1 - m_current}};
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit activated();
    } else if (!moves.contains(key)) {
        event->ignore();
    } else if (const int index = m_current + moves[key]; index >= 0 && index < m_page.count) {
        if (!event->modifiers().testFlag(Qt::ShiftModifier))
            m_anchor = index;
        m_kept.clear();
        extendTo(index);
        emit chosen(QList(m_chosen));
    }
}

bool TileSheet::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto &help = *static_cast<QHelpEvent *>(event);
    if (const int index = indexAt(help.pos()); index >= 0)
        QToolTip::showText(help.globalPos(), plainToolTip(describe(index)), viewport(), slotRect(index));
    return true;
}

} // namespace lozenge
