#include "widgets/tiles/marks_sheet.h"

#include "core/edit/terrain/mark_proposal.h"
#include "core/map/qt_geometry.h"

#include <QKeyEvent>
#include <QPainter>

namespace lozenge {

MarksSheet::MarksSheet()
{
    setAccessibleName(tr("Terrain marks"));
    setLeastWidth(64);
    viewport()->setMouseTracking(true);
}

void MarksSheet::showMarks(const Map &map, const MapTileset &entry, const TerrainSet *set, int terrain)
{
    m_shown = map;
    m_tileset = entry.tileset;
    m_set = set ? std::optional(*set) : std::nullopt;
    m_terrain = terrain;
    if (entry.firstGid != page().firstGid)
        m_pointedTile = -1;
    setPage(map, TilePage::of(entry));
    arrangeSites();
}

void MarksSheet::offerTemplate(std::optional<TerrainTemplate> pattern, int around)
{
    m_template = std::move(pattern);
    m_around = around;
    m_proposed.clear();
    arrangeSites();
}

void MarksSheet::askForWholeTiles(bool asks)
{
    m_asksForTiles = asks;
    viewport()->update();
}

void MarksSheet::showDoubtful(QSet<int> tiles)
{
    m_doubtful = std::move(tiles);
    viewport()->update();
}

void MarksSheet::arrangeSites()
{
    m_layout.reset();
    if (m_template || m_set)
        m_layout.emplace(m_shown.grid(), m_template ? newTerrainSet({}, m_template->form) : *m_set);
    if (m_layout && m_layout->sites().empty())
        m_layout.reset();
    viewport()->update();
}

QTransform MarksSheet::cellToView(int index) const
{
    const Picture picture = m_shown.picture(page().at(index));
    const QSize size = picture.isNull() ? page().tileSize : picture.rect.size();
    const QRectF drawn = pictureRect(index, size);
    return cellInPicture(m_shown, size, picture.offset)
        * QTransform::fromTranslate(drawn.left(), drawn.top())
              .scale(drawn.width() / size.width(), drawn.height() / size.height());
}

void MarksSheet::paintOver(QPainter &painter, int index) const
{
    if (!m_layout)
        return;
    const QTransform toView = cellToView(index);
    const bool showsSet = m_set && (!m_template || m_template->form == TerrainForm::of(*m_set));
    const TerrainMarks marks =
        m_proposed.value(tileAt(index), showsSet ? m_set->marks.value(tileAt(index)) : TerrainMarks{});
    const QList<Terrain> terrains = m_set && showsSet ? m_set->terrains : newTerrainSet({}, {}).terrains;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const TerrainLayout::Site &site : m_layout->sites()) {
        QPolygonF patch;
        for (const Vec point : m_layout->patch(site))
            patch.append(toView.map(toQt(point * 0.86 + site.offset * 0.07)));
        const bool pointed =
            index == m_pointedTile && !m_template && (m_pointedSite < 0 || m_pointedSite == site.index);
        QColor color = Qt::transparent;
        if (marks[site.index] != 0)
            color = terrains.value(marks[site.index] - 1, terrains.value(0)).color;
        painter.setPen(pointed ? QPen(Qt::white, 2)
                               : QPen(marks[site.index] != 0 ? color.darker(160) : QColor(128, 128, 128, 110)));
        color.setAlpha(std::min(color.alpha(), 150));
        painter.setBrush(color);
        painter.drawPolygon(patch);
    }
    if (m_doubtful.contains(tileAt(index))) {
        const QRect slot = slotRect(index).adjusted(2, 2, -2, -2);
        const QRect badge(slot.topLeft(), QSize(1, 1) * fontMetrics().height());
        const QColor amber(255, 190, 40);
        painter.setPen(QPen(amber, 3));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(slot);
        painter.fillRect(badge, amber);
        painter.setPen(Qt::black);
        painter.drawText(badge, Qt::AlignCenter, QStringLiteral("?"));
    }
    painter.restore();
}

void MarksSheet::pointAtTile(int index, int site)
{
    if (index == m_pointedTile && site == m_pointedSite)
        return;
    m_pointedTile = index;
    m_pointedSite = site;
    m_proposed.clear();
    if (m_template && index >= 0)
        m_proposed = templateMarks(*m_template, *m_tileset, tileAt(index), m_terrain, m_around);
    viewport()->update();
}

void MarksSheet::point(QPoint position, bool wholeTile)
{
    const int index = indexAt(position);
    if (index < 0 || wholeTile || m_asksForTiles || !m_layout)
        pointAtTile(index, -1);
    else
        pointAtTile(index, m_layout->nearest(toVec(cellToView(index).inverted().map(QPointF(position)))).index);
}

void MarksSheet::mark(int terrain)
{
    if (m_pointedTile < 0 || !m_layout || m_template)
        return;
    if (m_asksForTiles) {
        if (terrain != 0)
            emit wholeTileChosen(tileAt(m_pointedTile));
        else
            emit cancelled();
        return;
    }
    TerrainMarks marks = m_set->marks.value(tileAt(m_pointedTile));
    if (m_pointedSite < 0)
        marks = m_layout->filled(terrain);
    else
        marks[m_pointedSite] = static_cast<std::uint8_t>(terrain);
    emit marked(tileAt(m_pointedTile), marks, m_stroke);
}

void MarksSheet::mousePressEvent(QMouseEvent *event)
{
    ++m_stroke;
    m_marking = !m_template && !m_asksForTiles && event->button() != Qt::MiddleButton;
    point(event->pos(), event->modifiers().testFlag(Qt::ControlModifier));
    if (event->button() == Qt::MiddleButton)
        TileSheet::mousePressEvent(event);
    else if (!m_template)
        mark(event->button() == Qt::LeftButton ? m_terrain : 0);
    else if (event->button() != Qt::LeftButton)
        emit cancelled();
    else if (m_pointedTile >= 0)
        emit templatePlaced(tileAt(m_pointedTile));
}

void MarksSheet::mouseMoveEvent(QMouseEvent *event)
{
    TileSheet::mouseMoveEvent(event);
    point(event->pos(), event->modifiers().testFlag(Qt::ControlModifier));
    if (m_marking && event->buttons() != Qt::NoButton)
        mark(event->buttons().testFlag(Qt::LeftButton) ? m_terrain : 0);
}

void MarksSheet::leaveEvent(QEvent * /*event*/) { pointAtTile(-1, -1); }

void MarksSheet::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const std::vector<int> indices = m_set ? TerrainForm::of(*m_set).indices() : std::vector<int>();
    ++m_stroke;
    if (page().count == 0) {
        event->ignore();
    } else if ((m_template || m_asksForTiles) && key == Qt::Key_Escape) {
        emit cancelled();
    } else if (m_template && (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit templatePlaced(tileAt(currentIndex()));
    } else if (key >= Qt::Key_1 && key - Qt::Key_1 < std::ssize(indices)) {
        pointAtTile(currentIndex(), indices[key - Qt::Key_1]);
        mark(m_set->marks.value(tileAt(currentIndex()))[m_pointedSite] == m_terrain ? 0 : m_terrain);
    } else if (key == Qt::Key_Space || key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        pointAtTile(currentIndex(), -1);
        mark(key == Qt::Key_Space ? m_terrain : 0);
    } else {
        TileSheet::keyPressEvent(event);
        if (event->isAccepted())
            pointAtTile(currentIndex(), -1);
    }
}

} // namespace lozenge
