// One tile, shown on the cells of a grid.
#pragma once

#include "core/map/map.h"

#include <QWidget>

namespace lozenge {

/// Fits the picture into the box, enlarged by whole factors only, and returns where it went.
QRectF paintFitted(QPainter &painter, const Picture &picture, const QRectF &box);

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

    /// With the centre of the tile's own cell at zero.
    Grid grid() const;
    /// From the cell's centre.
    QRectF pictureBox() const;
    /// What has to be in view.
    virtual QRectF extent() const;
    QTransform toWidget() const;
    virtual void paintCells(QPainter &painter) const;

private:
    Picture m_picture;
    GridSpec m_spec;
    struct Grab {
        QPointF pressed;
        QPoint offset;
        QTransform toWidget; ///< Held still while the tile moves.
    };
    std::optional<Grab> m_grab;
};

/// The cells that a tile covers. A click, or the arrows and Space, add or remove one.
class FootprintView : public AnchorView {
    Q_OBJECT

public:
    FootprintView();
    void present(const Picture &picture, const GridSpec &spec, std::vector<Axial> footprint);
    QPoint pointOf(Axial cell) const;

signals:
    void footprintChanged(const std::vector<lozenge::Axial> &footprint);

protected:
    QRectF extent() const override;
    void paintCells(QPainter &painter) const override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void toggle(Axial cell);

    std::vector<Axial> m_footprint;
    Axial m_cursor;
};

} // namespace lozenge
