#include "core/inspect/inspector_tool.h"

#include "core/base/tr.h"
#include "core/edit/arrow_keys.h"

namespace lozenge {
namespace {

WorldPoint pinPoint(const ToolContext &context, const Input &input)
{
    const WorldPoint whole{std::round(input.world.x), std::round(input.world.y)};
    return storedAt(context.currentLayer(), input.modifiers.testFlag(Qt::ControlModifier) ? whole : input.world);
}

/// Pulls the second pin away from where the press was.
class MeasureDrag : public Drag {
public:
    MeasureDrag(InspectorTool &tool, std::optional<WorldPoint> restingAt) : m_tool(tool), m_restingAt(restingAt) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        constexpr double kSlack = 5; // Screen pixels.
        if (m_restingAt && length(input.world - *m_restingAt) * context.camera.zoom > kSlack)
            m_restingAt.reset();
        if (!m_restingAt)
            m_tool.setPins({m_tool.pins().first, pinPoint(context, input)});
        return m_tool.hover(context, input);
    }
    void finish(ToolContext & /*context*/, const Input & /*input*/) override {}

private:
    InspectorTool &m_tool;
    std::optional<WorldPoint> m_restingAt;
};

} // namespace

WorldPoint shownAt(const PlacedLayer &layer, WorldPoint unturned)
{
    const WorldPoint local = unturned - layer.shift;
    return unturned + (layer.grid.turnPoint(local) - local);
}

WorldPoint storedAt(const PlacedLayer &layer, WorldPoint shown)
{
    const WorldPoint local = shown - layer.shift;
    return shown + (layer.grid.unturnPoint(local) - local);
}

void InspectorTool::setPins(const Pins &pins)
{
    const Pins next = pins.first ? pins : Pins{};
    if (std::exchange(m_pins, next) != next)
        m_changed();
}

Preview InspectorTool::hover(ToolContext & /*context*/, const Input & /*input*/)
{
    return {.highlightCell = m_pins.first.has_value(), .cursor = Qt::CrossCursor};
}

std::unique_ptr<Drag> InspectorTool::press(ToolContext &context, const Input &input)
{
    if (input.button == Qt::RightButton) {
        setPins({});
        return {};
    }
    if (m_pins.first && input.modifiers.testFlag(Qt::ShiftModifier))
        return std::make_unique<MeasureDrag>(*this, std::nullopt);
    setPins({pinPoint(context, input)});
    return std::make_unique<MeasureDrag>(*this, input.world);
}

bool InspectorTool::key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers)
{
    if (!m_pins.first)
        return false;
    if (key == Qt::Key_Escape) {
        setPins({m_pins.second ? m_pins.first : std::nullopt});
        return true;
    }
    const Vec way = arrowKeyWay(key);
    if (way == Vec{})
        return false;
    const PlacedLayer layer = context.currentLayer();
    Pins pins = m_pins;
    WorldPoint &pin = pins.second && modifiers.testFlag(Qt::ShiftModifier) ? *pins.second : *pins.first;
    pin = storedAt(layer, shownAt(layer, pin) + way);
    setPins(pins);
    return true;
}

std::vector<Hint> InspectorTool::hints(const ToolContext & /*context*/) const
{
    return {{Tr::tr("Click"), Tr::tr("pin")},
            {Tr::tr("Drag"), Tr::tr("measure")},
            {Tr::tr("Ctrl"), Tr::tr("whole pixel")},
            {Tr::tr("Arrows"), Tr::tr("nudge")},
            {Tr::tr("Esc"), Tr::tr("unpin")}};
}

} // namespace lozenge
