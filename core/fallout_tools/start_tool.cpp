#include "core/base/tr.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout_tools/tools.h"

namespace lozenge::fallout {
namespace {

PlacedLayer hexesInView(const ToolContext &context) { return elevationGrids(context.map(), context.look.view).hexes; }

Mark allowedStarts(const PlacedLayer &hexes)
{
    const auto [left, top, right, bottom] = kStartHexes;
    Mark outline{Mark::Kind::Outline, Mark::Tone::Good};
    for (const Cell corner :
         {Cell{left, top}, Cell{right - 1, top}, Cell{right - 1, bottom - 1}, Cell{left, bottom - 1}})
        outline.points.push_back(hexes.shiftedGrid().centre(corner));
    return outline;
}

/// Empty when the game can start there.
QString startRefusal(Arrival start)
{
    if (start.elevation >= kElevations)
        return Tr::tr("Not here: the game has only three elevations");
    return isStartHex(start.hex) ? QString() : Tr::tr("Not here: %1").arg(startHexRule());
}

/// On the hex at `pressed`, and facing `pointer` once that has left the hex.
Arrival startFor(const ToolContext &context, WorldPoint pressed, WorldPoint pointer)
{
    const PlacedLayer hexes = hexesInView(context);
    const Pick pick = hexes.pick(pressed);
    const View &view = context.look.view;
    return {hexNumbers(pick.cell).index, view.elevation,
            hexes.pick(pointer).cell == pick.cell ? floorMod(startOf(context.map()).direction, 6)
                                                  : nearestDirection(pointer - hexes.centre(pick.axial), view.turn)};
}

Preview previewStart(const ToolContext &context, WorldPoint pressed, WorldPoint pointer)
{
    const PlacedLayer hexes = hexesInView(context);
    const Axial hex = hexes.pick(pressed).axial;
    const Arrival start = startFor(context, pressed, pointer);
    Preview preview{.marks = {allowedStarts(hexes)}, .message = startRefusal(start), .highlightCell = false};
    const bool allowed = preview.message.isEmpty();
    preview.marks.push_back(
        {Mark::Kind::Area, allowed ? Mark::Tone::Good : Mark::Tone::Bad, hexes.shiftedGrid().outline(hex)});
    if (allowed) {
        const WorldPoint centre = hexes.centre(hex);
        preview.marks.push_back({Mark::Kind::Arrow,
                                 Mark::Tone::Good,
                                 {centre, centre + directionStep(start.direction, context.look.view.turn) * 1.5}});
    }
    return preview;
}

class StartDrag : public Drag {
public:
    explicit StartDrag(WorldPoint pressed) : m_pressed(pressed) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        return previewStart(context, m_pressed, input.world);
    }

    void finish(ToolContext &context, const Input &input) override
    {
        const Arrival start = startFor(context, m_pressed, input.world);
        if (const QString refusal = startRefusal(start); !refusal.isEmpty())
            context.notify({.text = refusal + u'.', .isProblem = true});
        else
            context.document.edit(Tr::tr("Set Start Hex"), [start](Map &map) { setStart(map, start); });
    }

private:
    WorldPoint m_pressed;
};

class StartTool : public Tool {
public:
    Preview hover(ToolContext &context, const Input &input) override
    {
        return previewStart(context, input.world, input.world);
    }
    Preview idle(ToolContext &context) override { return {.marks = {allowedStarts(hexesInView(context))}}; }

    std::unique_ptr<Drag> press(ToolContext & /*context*/, const Input &input) override
    {
        return input.button == Qt::LeftButton ? std::make_unique<StartDrag>(input.world) : nullptr;
    }

    std::vector<Hint> hints(const ToolContext & /*context*/) const override
    {
        return {{Tr::tr("Click"), Tr::tr("start here")}, {Tr::tr("Drag"), Tr::tr("and face that way")}};
    }
};

} // namespace

std::unique_ptr<Tool> makeStartTool() { return std::make_unique<StartTool>(); }

} // namespace lozenge::fallout
