#pragma once

#include "core/map/map.h"

#include <QWidget>

#include <map>

namespace lozenge {

/// A few cells around a middle one, in the shape of the map's, to be clicked.
class PatternView : public QWidget {
    Q_OBJECT

public:
    struct Face {
        std::vector<Picture> pictures; ///< A null one stands for the empty cell.
        bool refuses = false;
        bool onOtherLayers = false; ///< The rule says something about this cell elsewhere.
        QString words;
    };

    explicit PatternView(const QString &name);

    /// The radius grows to take in every face.
    void setFaces(const Grid &grid, int radius, std::map<Axial, Face> faces);
    QPoint centreOf(Axial cell) const;

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

signals:
    void clicked(lozenge::Axial cell);
    void cleared(lozenge::Axial cell);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// From pixels around the middle cell's centre.
    QTransform toWidget() const;
    QPolygonF outlineOf(Axial cell) const;
    std::optional<Axial> cellAt(QPoint point) const;
    void paintFace(QPainter &painter, const Face &face, const QRectF &box) const;

    Grid m_grid;
    std::vector<Axial> m_cells;
    QRectF m_bounds{0, 0, 1, 1};
    std::map<Axial, Face> m_faces;
    std::optional<Axial> m_pointed;
    Axial m_cursor;
};

} // namespace lozenge
