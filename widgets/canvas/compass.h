#pragma once

#include <QAbstractButton>

namespace lozenge {

class Canvas;

/// Shows where the top of the map points. Drag it to rotate the view; click it to set the view upright.
class Compass : public QAbstractButton {
    Q_OBJECT

public:
    explicit Compass(Canvas &canvas);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    Canvas &m_canvas;
    QPointF m_pressedAt;
    bool m_dragged = false;
};

} // namespace lozenge
