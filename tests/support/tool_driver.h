#pragma once

#include "core/edit/tool.h"

namespace lozenge::test {

/// Plays the canvas's part, so that tools are tested without a window.
class ToolDriver {
public:
    explicit ToolDriver(Map map) : document(std::move(map)) {}

    ToolContext context();
    /// The centre of a cell of the current layer, in the view's world.
    WorldPoint at(Cell cell) { return context().currentLayer().shiftedGrid().centre(cell); }
    Preview hover(Tool &tool, WorldPoint point, Qt::KeyboardModifiers modifiers = {});
    /// Presses at the first point, moves through the others, and lets go. One point is a click.
    void drag(Tool &tool, const std::vector<WorldPoint> &points, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton);

    Document document;
    Look look;
    Camera camera;
    std::vector<Notice> notices;
    QString requestedTool;

private:
    Scene m_scene;
};

} // namespace lozenge::test
