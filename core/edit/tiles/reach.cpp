#include "core/edit/tiles/reach.h"

#include "core/base/tr.h"

namespace lozenge {
namespace {

constexpr int kLongestReach = 16'384; // Cells along either axis of the lattice.

class BoundedDrag : public Drag {
public:
    BoundedDrag(std::unique_ptr<Drag> drag, WorldPoint start) : m_drag(std::move(drag)), m_start(start) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        if (isWithinReach(context, m_start, input.world))
            return m_drag->update(context, input);
        return {.message = outOfReachMessage(), .cursor = Qt::ForbiddenCursor};
    }

    void finish(ToolContext &context, const Input &input) override
    {
        if (isWithinReach(context, m_start, input.world))
            m_drag->finish(context, input);
        else
            context.notify({.text = outOfReachMessage(), .isProblem = true});
    }

private:
    std::unique_ptr<Drag> m_drag;
    WorldPoint m_start;
};

} // namespace

bool isWithinReach(const ToolContext &context, WorldPoint from, WorldPoint to)
{
    const Map &map = context.map();
    const PlacedLayer placed = context.currentLayer();
    const Axial way = placed.pick(to).axial - placed.pick(from).axial;
    return std::max(std::abs(way.q), std::abs(way.r))
        <= kLongestReach + (map.infinite ? 0 : qint64{map.width} + map.height);
}

QString outOfReachMessage() { return Tr::tr("That is too far for one stroke."); }

std::unique_ptr<Drag> keptWithinReach(std::unique_ptr<Drag> drag, WorldPoint start)
{
    return drag ? std::make_unique<BoundedDrag>(std::move(drag), start) : nullptr;
}

} // namespace lozenge
