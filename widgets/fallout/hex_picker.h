#pragma once

#include "core/fallout/rules/entrances.h"
#include "core/geometry/camera.h"
#include "core/render/scene.h"

#include <QWidget>

namespace lozenge {

/// A small view of a map, in which a click chooses a hex. Dragging pans, and the wheel zooms.
class HexPicker : public QWidget {
public:
    explicit HexPicker(std::function<void(int hex)> picked);

    /// Looks at this hex.
    void showMap(const Map &map, int hex);
    /// In place of a map.
    void showText(const QString &text);
    void setArrival(fallout::Arrival arrival);
    QPointF placeOf(int hex) const;
    QSize sizeHint() const override { return {620, 300}; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    Camera camera() const;

    std::function<void(int)> m_picked;
    Scene m_scene;
    QString m_text;
    fallout::Arrival m_arrival;
    WorldPoint m_centre;
    double m_zoom = 0.75;
    QPointF m_pressed;
    bool m_panned = false;
};

} // namespace lozenge
