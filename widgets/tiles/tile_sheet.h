#pragma once

#include "core/map/map.h"

#include <QAbstractScrollArea>
#include <QSet>

namespace lozenge {

/// Tiles to show together, row by row.
struct TilePage {
    Gid firstGid = 0; ///< Of the tileset; 0 when the tiles come from several.
    int count = 0;
    QList<Gid> gids;      ///< Empty when they simply count up from `firstGid`.
    QStringList captions; ///< One for each tile, or none.
    int columns = 0;      ///< An atlas's. 0 for as many as fit.
    QSize tileSize;

    static TilePage of(const MapTileset &entry);
    Gid at(int index) const { return gids.isEmpty() ? firstGid + static_cast<Gid>(index) : gids[index]; }
    /// -1 when it is not here.
    int indexOf(Gid gid) const;
    friend bool operator==(const TilePage &, const TilePage &) = default;
};

/// The picture scaled to this many device pixels: smoothly when it shrinks, crisply when it grows. Cached.
QPixmap scaledPicture(const Picture &picture, QSize size);
/// The picture without its transparent border.
Picture trimmedPicture(Picture picture);

/// A scrolling, zooming page of tiles, from which the user chooses by pointer or keys. It paints only those in view.
class TileSheet : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TileSheet(QWidget *parent = nullptr);

    /// Zoom and position are kept for each tileset.
    void setPage(const Map &map, TilePage page);
    const TilePage &page() const { return m_page; }
    /// By gid, without flags.
    void setHighlighted(QSet<Gid> gids);
    /// As if the user had chosen these, but with no signal.
    void setChosen(const QList<int> &indices);
    /// Makes it the keyboard's tile, and scrolls to it.
    void reveal(int index);
    void zoomBy(int steps);

    /// In the viewport.
    QRect slotRect(int index) const;
    Cell placeOf(int index) const { return {index % m_columns, index / m_columns}; }

signals:
    void chosen(const QList<int> &indices);
    void activated();

protected:
    /// -1 when there is none.
    int indexAt(QPoint point) const;
    const Map &map() const { return m_map; }
    int currentIndex() const { return m_current; }
    /// Where the picture goes.
    QRect pictureRect(int index, QSize picture) const;
    /// The width of a tile, in pixels, below which the first zoom does not go.
    void setLeastWidth(int width) { m_leastWidth = width; }
    /// Room to keep right of an atlas and below it, in tiles.
    void setSpareRoom(QSizeF tiles);
    virtual void paintOver(QPainter & /*painter*/, int /*index*/) const {}

    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    struct Position {
        int zoomSteps = 0;
        QPoint scroll;
    };

    void arrange();
    QPoint scroll() const;
    void scrollTo(QPoint point);
    int captionHeight() const;
    Cell nearestPlace(QPoint point) const;
    void paintTile(QPainter &painter, int index) const;
    void paintHighlights(QPainter &painter, const QList<int> &shown) const;
    void extendTo(int index);
    QString describe(int index) const;

    Map m_map;
    TilePage m_page;
    QSet<Gid> m_highlighted;
    QHash<Gid, Position> m_positions;
    int m_zoomSteps = 0;
    int m_leastWidth = 16;
    int m_wheel = 0; ///< Eighths of a degree that have not made a step yet.
    int m_columns = 1;
    QSize m_slot{1, 1};
    QSizeF m_spare{0, 0};
    int m_anchor = 0;
    int m_current = 0;
    QList<int> m_kept; ///< Chosen before this drag, which adds to them.
    QList<int> m_chosen;
    bool m_choosing = false;
    std::optional<QPoint> m_grip; ///< While the sheet is dragged along.
};

} // namespace lozenge
