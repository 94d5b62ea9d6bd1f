// The tools that select, place and draw objects.
#pragma once

#include "core/base/tr.h"
#include "core/edit/objects/references.h"
#include "core/edit/tool.h"

namespace lozenge {

/// What the object tools share with their options bar and the window. Any of the functions may be empty.
struct ObjectToolOptions {
    bool snap = true;
    bool showReferences = true;
    ObjectShape shape = ObjectShape::Rectangle; ///< For the drawing tool.
    std::function<void()> showMenu;             ///< A right-click on the selection.
    std::function<void()> editText;             ///< The selected object's text, or else its name, is to be typed.

    bool snaps(const Input &input) const { return snap != input.modifiers.testFlag(Qt::ControlModifier); }
    Hint snapHint() const { return {Tr::tr("Ctrl"), snap ? Tr::tr("no snapping") : Tr::tr("snap")}; }
};

using SharedObjectOptions = std::shared_ptr<const ObjectToolOptions>;

/// Screen pixels within which a handle or a line is hit, and beyond which a click becomes a drag.
inline constexpr double kGrabDistance = 5;

/// The objects at a point that can be edited, front first.
std::vector<Hit> objectsUnder(ToolContext &context, WorldPoint point);

struct DragStart;

class SelectObjectsTool : public Tool {
public:
    explicit SelectObjectsTool(SharedObjectOptions options) : m_options(std::move(options)) {}

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    Preview idle(ToolContext &context) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    void reset() override;
    std::vector<Hint> hints(const ToolContext &context) const override;

    /// The next click on an object gives its id to `chosen`, and leaves the selection alone.
    void pickReference(std::function<void(int id)> chosen) { m_pick = std::move(chosen); }

private:
    struct Handles;

    void catchUp(const Document &document);
    Handles handles(ToolContext &context);
    std::unique_ptr<Drag> pressOnPoint(ToolContext &context, const Input &input, const DragStart &start, int point);
    bool keyOnPoints(ToolContext &context, int key, Qt::KeyboardModifiers modifiers);
    std::unique_ptr<Drag> pressOnObjects(ToolContext &context, const Input &input);
    bool open(ToolContext &context);

    SharedObjectOptions m_options;
    std::function<void(int)> m_pick;
    int m_pointsOf = 0; ///< The object whose points are being edited.
    QSet<int> m_points; ///< Those of them that are selected.
    qsizetype m_pointCount = 0;

    // Found once for each revision and selection, so that hovering costs the same on any map.
    const Document *m_document = nullptr;
    Document::Revision m_revision = 0;
    QSet<int> m_ids;
    std::vector<ObjectSlot> m_selected;
    std::vector<Reference> m_references;
    std::vector<Reference> m_shownReferences;
};

/// Places Brush::object or, without one, the chosen tiles.
class PlaceObjectTool : public Tool {
public:
    explicit PlaceObjectTool(SharedObjectOptions options) : m_options(std::move(options)) {}

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    std::vector<Hint> hints(const ToolContext &context) const override;

private:
    SharedObjectOptions m_options;
};

/// Draws ObjectToolOptions::shape.
class DrawObjectTool : public Tool {
public:
    explicit DrawObjectTool(SharedObjectOptions options) : m_options(std::move(options)) {}

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    void reset() override { m_points.clear(); }
    std::vector<Hint> hints(const ToolContext &context) const override;

private:
    void addPoint(ToolContext &context, const Input &input);
    void finishPoints(ToolContext &context);

    SharedObjectOptions m_options;
    QList<Vec> m_points; ///< Of the polygon so far, in stored coordinates.
};

} // namespace lozenge
