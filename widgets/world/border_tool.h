#pragma once

#include "core/edit/tool.h"

#include <QElapsedTimer>

namespace lozenge {

class Crossing;
class Workspace;
class WorldView;

inline constexpr QLatin1StringView kPlaceMapsTool{"placeMaps"};

/// Whether the pointer is so far from the press that it is no click any more.
bool isDragged(const ToolContext &context, Vec fromPress);

/// Stands between the canvas and the chosen tool while a world is shown. A click on a neighbour goes into it, and a
/// tool that crosses borders is given a document that holds the joined map.
class BorderTool : public Tool {
public:
    BorderTool(Workspace &workspace, WorldView &view);
    ~BorderTool() override;

    Tool *around(Tool &chosen);
    /// So that the second half of a double click on a neighbour paints nothing in it.
    void enteredAt(WorldPoint point);
    /// Other maps may have been read or moved.
    void forgetStage() { m_stage.reset(); }

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    Preview idle(ToolContext &context) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    void reset() override { endPreview(); }
    std::vector<Hint> hints(const ToolContext &context) const override { return m_chosen->hints(context); }

private:
    struct Stage;
    class EnteringDrag;
    class CrossingDrag;

    /// The member that a plain click here goes into; -1 for none.
    int entrance(ToolContext &context, const Input &input) const;
    /// Null when the tool stays within its map.
    std::shared_ptr<Stage> stageFor(ToolContext &context, const Input &input, int margin);
    std::unique_ptr<Drag> pressChosen(ToolContext &context, const Input &input);
    void endPreview();

    Workspace &m_workspace;
    WorldView &m_view;
    Tool *m_chosen = nullptr;
    std::shared_ptr<Stage> m_stage;
    std::shared_ptr<Stage> m_pressed; ///< The last press may have left a task running on it.
    QElapsedTimer m_entered;
    WorldPoint m_enteredAt;
};

} // namespace lozenge
