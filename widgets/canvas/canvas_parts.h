// What the canvas's two source files share: canvas.cpp shows the view, canvas_input.cpp feeds the tools.
#pragma once

#include "core/render/view_painter.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/compass.h"
#include "widgets/canvas/navigator.h"

#include <QTimer>

namespace lozenge {

struct Canvas::Parts {
    Parts(Canvas &canvas, Scene &scene) : painter(std::in_place, scene), navigator(canvas), compass(new Compass(canvas))
    {
        clock.start();
    }

    std::optional<ViewPainter> painter; ///< Never empty.
    Navigator navigator;
    Compass *compass;
    QGraphicsScene items;
    QRegion exposed; ///< Of the paint event in progress.

    Preview preview;
    std::vector<Mark> marks; ///< The preview's, and the hovered cell's.
    QRegion marked;

    std::unique_ptr<Drag> drag;
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
    bool inTool = false; ///< A tool is running, so what it changes must not call it again.
    QTimer edgeScroll;

    /// Until somebody moves the camera, it keeps these cells fitted to the window. No cells mean the whole map.
    std::optional<CellRect> fitted = CellRect{};
    bool moving = false;
    QTimer settle;
    QTimer refining; ///< Runs while the view is rough.
    std::optional<WorldRect> bounds;

    QElapsedTimer clock;
    QTimer animation;
};

} // namespace lozenge
