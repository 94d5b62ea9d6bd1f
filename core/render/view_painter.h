#pragma once

#include "core/geometry/camera.h"
#include "core/render/neighbours.h"

#include <QRegion>

class QPainter;

namespace lozenge {

/// All that one view shows, apart from tools' marks and overlays.
struct ViewFrame {
    Map map;
    Look look;
    Camera camera;
    double pixelRatio = 1;
    bool moving = false; ///< The camera is in mid-gesture, so speed comes before smoothing.

    QColor surround;   ///< Outside the map.
    QColor paper;      ///< Inside it, unless it has a background colour.
    QColor accent;     ///< Selections.
    int gridLayer = 0; ///< The layer whose cells the next three follow.
    bool gridLines = false;
    bool cellCoordinates = false;
    CellSet selectedCells;
    QSet<int> selectedObjects;
    std::vector<ShownNeighbour> neighbours; ///< Back to front.
};

/// Paints a scene through a camera. It keeps the last picture and composes again only what changed.
class ViewPainter {
public:
    /// Views of one document share a scene. It must outlive the painter.
    explicit ViewPainter(Scene &scene);
    ~ViewPainter();
    ViewPainter(const ViewPainter &) = delete;
    ViewPainter &operator=(const ViewPainter &) = delete;

    /// Takes the next frame, and returns the logical pixels in which it differs from the last.
    QRegion setFrame(ViewFrame frame);
    /// `painter` is in the view's logical pixels. Covers all of `exposed`.
    void paint(QPainter &painter, const QRegion &exposed);
    /// Makes the next paint reuse no pixel of an earlier one.
    void forgetPixels();
    /// Whether a rough picture stands in for an overview that would have taken too long to make.
    bool isRough() const;
    /// Works on that overview for a few milliseconds. Once the view is no longer rough, all of it is to be painted.
    void refine();
    /// The time on Look's clock at which a tile in view next changes. Empty when none is animated.
    std::optional<qint64> nextAnimationTime() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace lozenge
