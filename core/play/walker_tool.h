#pragma once

#include "core/base/result.h"
#include "core/edit/heights/columns.h"
#include "core/edit/tool.h"
#include "core/geometry/paths.h"
#include "core/play/obstacles.h"
#include "core/play/walkers.h"

namespace lozenge {

/// Drops walkers, and sends the selected one to a cell. A walk is one undo step, taken as it starts.
class WalkerTool : public Tool {
public:
    /// What the window does for the tool.
    struct Animator {
        std::function<void(Walk)> start;
        /// Where a walker's feet are, while it is on its way.
        std::function<std::optional<WorldPoint>(int objectId)> feet;
        /// Runs a search that may take long, and passes on its result unless the user cancels.
        std::function<void(std::function<PathSearch(Progress &)>, std::function<void(const PathSearch &)>)> search;
        /// As Walk::riseAfter(), now. May be empty.
        std::function<double(int objectId)> rise;
    };

    explicit WalkerTool(Animator animator) : m_animator(std::move(animator)) {}

    /// The selected object, if it is one walker.
    static std::optional<ObjectSlot> selectedWalker(const Document &document);
    WorldPoint feetNow(const Map &map, ObjectSlot slot) const;
    /// Where the view shows them.
    WorldPoint feetShown(const Map &map, const View &view, ObjectSlot slot) const;

    Preview hover(ToolContext &context, const Input &input) override;
    Preview idle(ToolContext &context) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    void reset() override;
    std::vector<Hint> hints(const ToolContext &context) const override;

private:
    struct Route {
        Footing from;
        Footing to;
        PathSearch search;
    };
    struct Drop {
        Map map;
        ObjectSlot slot;
        QString refusal;
    };

    const Obstacles &obstacles(const Map &map, ObjectSlot walker);
    double riseNow(const Map &map, ObjectSlot slot) const;
    const PathSearch &route(const Map &map, ObjectSlot slot, const Foothold &goal);
    Drop drop(const ToolContext &context, WorldPoint point);
    Preview previewClick(const ToolContext &context, const Input &input);
    Preview withChosenMarked(const ToolContext &context, Preview preview) const;
    Preview previewRoute(const ToolContext &context, ObjectSlot slot, WorldPoint point);
    void send(ToolContext &context, ObjectSlot slot, const Foothold &goal);
    void forgetOlderMaps(const Document &document);

    Animator m_animator;
    Document::Revision m_revision = -1; ///< Of the map for which the next three were worked out.
    std::shared_ptr<const Obstacles> m_obstacles;
    int m_obstaclesFor = 0; ///< The walker.
    std::optional<Route> m_route;
    struct Blank {
        int currentLayerId = 0;
        int elevation = 0;
        Drop drop;
    };
    std::optional<Blank> m_blank; ///< The map with a new walker somewhere.
};

} // namespace lozenge
