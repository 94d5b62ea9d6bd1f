// The two pictures of the import dialog.
#pragma once

#include "core/map/map.h"

#include <QWidget>

namespace lozenge {

/// Fits the picture into the box, enlarged by whole factors only, and returns where it went.
QRectF paintFitted(QPainter &painter, const Picture &picture, const QRectF &box);

/// A tileset's image with its cuts or, for a collection, its images side by side. A click or the arrows choose a tile.
class SliceView : public QWidget {
    Q_OBJECT

public:
    SliceView();
    void present(const Tileset &tileset, int chosen);

signals:
    void tileChosen(int id);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    int columns() const;
    QRectF imageBox() const;
    QRectF tileBox(int id) const;
    void paintCuts(QPainter &painter) const;

    Tileset m_tileset;
    int m_chosen = 0;
    QImage m_reduced; ///< The image at the size at which it is shown, when that is smaller.
    qint64 m_reducedKey = 0;
};

/// One tile on a patch of cells. Dragging it, or the arrows, change the offset at which it stands.
class AnchorView : public QWidget {
    Q_OBJECT

public:
    AnchorView();
    void present(const Picture &picture, const GridSpec &spec);

signals:
    void offsetChanged(QPoint offset);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// From the cell's centre.
    QRectF pictureBox() const;
    QTransform toWidget() const;

    Picture m_picture;
    GridSpec m_spec;
    struct Grab {
        QPointF pressed;
        QPoint offset;
        QTransform toWidget; ///< Held still while the tile moves.
    };
    std::optional<Grab> m_grab;
};

} // namespace lozenge
