#include "widgets/tilesets/tile_table.h"

#include "core/map/conventions.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace lozenge {

TileTable::TileTable()
{
    setAccessibleName(tr("Tiles"));
    setLeastWidth(28);
    connect(this, &TileSheet::chosen, this, [this](const QList<int> &indices) {
        QList<int> ids;
        for (const int index : indices)
            ids.append(idAt(index));
        if (!m_picking)
            selectIds(ids);
    });
}

void TileTable::present(const Tileset &tileset)
{
    const MapTileset entry{1, Cow(tileset)};
    setPage({.tilesets = {entry}}, TilePage::of(entry));
    selectIds(QList(m_ids));
}

void TileTable::selectIds(const QList<int> &ids)
{
    const QSet<int> wanted(ids.begin(), ids.end());
    QList<int> indices;
    QList<int> found;
    for (int index = 0; index < page().count; ++index) {
        if (wanted.contains(idAt(index))) {
            indices.append(index);
            found.append(idAt(index));
        }
    }
    setChosen(indices);
    if (std::exchange(m_ids, found) != found)
        emit selectedIdsChanged();
}

void TileTable::setPicking(bool on)
{
    m_picking = on;
    viewport()->setCursor(on ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void TileTable::paintOver(QPainter &painter, int index) const
{
    const Tile *tile = tileset().tile(idAt(index));
    if (!tile)
        return;
    const ThemeColors colors = themeColors();
    const QRectF box = QRectF(slotRect(index)).adjusted(3, 3, -4, -4);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colors.surround);
    painter.setBrush(colors.good);
    const QPointF corner = box.bottomRight();
    if (!tile->animation.isEmpty())
        painter.drawPolygon(QPolygonF({corner + QPointF(-8, -10), corner + QPointF(0, -5), corner + QPointF(-8, 0)}));
    painter.setBrush(colors.bad);
    if (!tile->collision.empty())
        painter.drawRect(QRectF(box.left(), corner.y() - 7, 7, 7));
    if (boolProperty(tile->properties, kBlocksProperty))
        painter.drawEllipse(QRectF(box.topLeft(), QSizeF(8, 8)));
    painter.restore();
}

void TileTable::mousePressEvent(QMouseEvent *event)
{
    if (!m_picking || event->button() != Qt::LeftButton)
        TileSheet::mousePressEvent(event);
    else if (const int index = indexAt(event->pos()); index >= 0)
        emit tilePicked(idAt(index));
}

void TileTable::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::SelectAll) && !m_picking)
        selectIds(tileset().tileIds());
    else if (m_picking && page().count > 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit tilePicked(idAt(currentIndex()));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        event->ignore();
    else
        TileSheet::keyPressEvent(event);
}

SliceView::SliceView()
{
    setAccessibleName(tr("The image and its tiles"));
    setLeastWidth(8);
    setMinimumSize(360, 240);
}

void SliceView::present(const Tileset &tileset, int chosen)
{
    TileTable::present(tileset);
    const QRect last = tileset.isAtlas() ? tileset.picture(tileset.tileCount() - 1).rect : QRect();
    m_leftOver =
        last.isEmpty() ? QSize(0, 0) : tileset.image.pixels.size() - QSize(last.right() + 1, last.bottom() + 1);
    const QSizeF tile = page().tileSize;
    setSpareRoom({m_leftOver.width() / tile.width(), m_leftOver.height() / tile.height()});
    selectIds({chosen});
}

void SliceView::paintOver(QPainter &painter, int index) const
{
    const Picture picture = tileset().picture(idAt(index));
    const QRect cut = picture.rect;
    const QRect slot = slotRect(index);
    const auto paintStrip = [&](QRect source, QPoint corner) {
        if (source.isEmpty() || cut.isEmpty())
            return;
        const QRectF target(corner, QSizeF(source.size()) * (slot.width() - 1) / cut.width());
        painter.drawImage(target, picture.image, source);
        painter.fillRect(target, QColor(200, 40, 40, 110));
    };
    if (placeOf(index).column == page().columns - 1)
        paintStrip({cut.right() + 1, cut.top(), m_leftOver.width(), cut.height()}, slot.topRight() + QPoint(1, 0));
    if (index + page().columns >= page().count)
        paintStrip({cut.left(), cut.bottom() + 1, cut.width(), m_leftOver.height()}, slot.bottomLeft() + QPoint(0, 1));
}

} // namespace lozenge
