#include "widgets/tilesets/sheet_views.h"

#include "core/edit/arrow_keys.h"
#include "core/map/qt_geometry.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lozenge {
namespace {

constexpr int kMostShownImages = 400;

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

SliceView::SliceView()
{
    setAccessibleName(tr("The image and its tiles"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(360, 300);
}

void SliceView::present(const Tileset &tileset, int chosen)
{
    m_tileset = tileset;
    m_chosen = chosen;
    update();
}

int SliceView::columns() const
{
    const double count = std::min(m_tileset.tileCount(), kMostShownImages);
    return std::max(1, m_tileset.isAtlas() ? m_tileset.columns() : static_cast<int>(std::ceil(std::sqrt(count))));
}

QRectF SliceView::imageBox() const
{
    return fittedBox(m_tileset.image.pixels.size(), QRectF(rect()).adjusted(8, 8, -8, -8));
}

QRectF SliceView::tileBox(int id) const
{
    if (!m_tileset.isAtlas()) {
        const QSizeF slot = QSizeF(size() - QSize(16, 16)) / columns();
        const int row = id / columns();
        return {QPointF(8 + id % columns() * slot.width(), 8 + row * slot.height()), slot - QSizeF(4, 4)};
    }
    const QRectF box = imageBox();
    const double scale = box.width() / m_tileset.image.pixels.width();
    const QRectF cut = m_tileset.picture(id).rect;
    return {box.topLeft() + cut.topLeft() * scale, cut.size() * scale};
}

/// What no tile takes is shaded.
void SliceView::paintCuts(QPainter &painter) const
{
    const int count = m_tileset.tileCount();
    const QRectF used = count == 0 ? QRectF() : tileBox(0) | tileBox(count - 1);
    const QRegion unused = QRegion(imageBox().toRect()) - used.toRect();
    for (const QRect &part : unused)
        painter.fillRect(part, QColor(200, 40, 40, 110));
    if (count == 0 || tileBox(0).width() < 3 || tileBox(0).height() < 3)
        return;
    QList<QLineF> lines;
    for (int id = 0; id < columns(); ++id) {
        for (const double x : {tileBox(id).left(), tileBox(id).right()})
            lines.append({x, used.top(), x, used.bottom()});
    }
    for (int id = 0; id < count; id += columns()) {
        for (const double y : {tileBox(id).top(), tileBox(id).bottom()})
            lines.append({used.left(), y, used.right(), y});
    }
    for (const QPen &pen : {QPen(QColor(0, 0, 0, 110), 0), QPen(QColor(255, 255, 255, 130), 0, Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
}

void SliceView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintWell(painter, *this);
    if (m_tileset.isAtlas()) {
        const QImage &image = m_tileset.image.pixels;
        const QSize shown =
            (imageBox().size() * devicePixelRatio()).toSize().boundedTo(image.size()).expandedTo({1, 1});
        if (std::exchange(m_reducedKey, image.cacheKey()) != image.cacheKey() || m_reduced.size() != shown)
            m_reduced = image.scaled(shown, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        painter.fillRect(imageBox(), themeColors().paper);
        painter.drawImage(imageBox(), m_reduced);
        paintCuts(painter);
    } else {
        for (int id = 0; id < std::min(m_tileset.tileCount(), kMostShownImages); ++id)
            paintFitted(painter, m_tileset.picture(id), tileBox(id));
    }
    painter.setPen(QPen(themeColors().accent, 2));
    if (m_tileset.hasTile(m_chosen) && m_tileset.tileCount() > 1)
        painter.drawRect(tileBox(m_chosen));
}

void SliceView::mousePressEvent(QMouseEvent *event)
{
    int id = 0;
    while (m_tileset.hasTile(id + columns()) && tileBox(id + columns()).top() <= event->position().y())
        id += columns();
    while ((id + 1) % columns() != 0 && m_tileset.hasTile(id + 1) && tileBox(id + 1).left() <= event->position().x())
        ++id;
    emit tileChosen(id);
}

void SliceView::keyPressEvent(QKeyEvent *event)
{
    const Vec way = arrowKeyWay(event->key());
    if (const int id = m_chosen + qRound(way.x + way.y * columns()); way != Vec{} && m_tileset.hasTile(id))
        emit tileChosen(id);
    event->setAccepted(way != Vec{});
}

AnchorView::AnchorView()
{
    setAccessibleName(tr("A tile on its cell"));
    setAccessibleDescription(tr("The arrow keys move the tile by a pixel."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    setMinimumSize(260, 190);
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

QTransform AnchorView::toWidget() const
{
    if (m_grab)
        return m_grab->toWidget;
    const QRectF cell = toQt(makeGrid(m_spec, 1).cellBox());
    const QRectF shown = pictureBox() | QRectF(cell.topLeft() * 1.6, cell.size() * 1.6);
    const double scale = fittingScale(shown.size(), size() - QSize(12, 12));
    const QPoint origin = (QRectF(rect()).center() - shown.center() * scale).toPoint();
    return QTransform::fromTranslate(origin.x(), origin.y()).scale(scale, scale);
}

void AnchorView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintWell(painter, *this);
    painter.setTransform(toWidget());
    const Grid placed = makeGrid(m_spec, 1);
    const Grid grid = placed.translated(WorldPoint{} - placed.centre(Axial{}));
    const auto outline = [&](Axial cell, const QColor &color, double width) {
        QPen pen(color, width);
        pen.setCosmetic(true);
        painter.setPen(pen);
        painter.drawPolygon(toQt(grid.outline(cell)));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (int radius = 1; radius <= 4; ++radius) {
        for (const Axial cell : grid.ring({}, radius))
            outline(cell, themeColors().border, 1);
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, toWidget().m11() < 1);
    painter.drawImage(pictureBox(), m_picture.image, m_picture.rect);
    outline({}, QColor(0, 0, 0, 140), 3.5);
    outline({}, themeColors().accent, 1.6);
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

} // namespace lozenge
