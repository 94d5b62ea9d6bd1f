// The tools that follow the pointer: brush, terrain brush and eraser.
#include "core/base/tr.h"
#include "core/edit/tiles/paint_tool_base.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reach.h"

namespace lozenge {
namespace {

/// Where the last stroke ended, kept as a cell so that it survives turning the view.
struct StrokeEnd {
    Cell cell;
    Vec inside;

    static StrokeEnd of(const PlacedLayer &placed, WorldPoint point)
    {
        const Pick pick = placed.pick(point);
        return {pick.cell, placed.grid.origin() + pick.fromOrigin - placed.grid.centre(pick.axial)};
    }
    Pick in(const PlacedLayer &placed) const { return placed.grid.pick(placed.grid.centre(cell) + inside); }
};

Stroke ruledStroke(const Pick &from, const Pick &to, const Input &input)
{
    return {from, to, false, true, input.modifiers.testFlag(Qt::ControlModifier)};
}

class StrokeDrag : public Drag {
public:
    StrokeDrag(ToolContext &context, const Input &input, std::shared_ptr<const Ink> ink, QString text,
               std::shared_ptr<std::optional<StrokeEnd>> lastEnd)
        : m_ink(std::move(ink)), m_text(std::move(text)), m_map(context.map()), m_start(input.world),
          m_last(input.world), m_ruled(input.modifiers.testFlag(Qt::ShiftModifier)), m_lastEnd(std::move(lastEnd))
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Pick start = placed.pick(m_start);
        const Pick now = placed.pick(input.world);
        const bool hadLeft = m_leftFirstCell;
        m_leftFirstCell = hadLeft || now.axial != start.axial;
        const bool wholeCells = input.modifiers.testFlag(Qt::ControlModifier);
        if (m_ruled || !hadLeft) {
            // Begun afresh, since a click marks the nearest edge and a drag only those that it crosses.
            m_map = context.map();
            Stroke stroke{start, m_leftFirstCell ? now : start, false, m_ruled, wholeCells};
            if (m_ruled && !m_leftFirstCell && *m_lastEnd)
                stroke = ruledStroke((*m_lastEnd)->in(placed), now, input);
            m_outcome = m_ink->stroke(m_map, stroke);
        } else if (const Pick last = placed.pick(m_last);
                   m_ink->followsPointer() ? input.world != m_last : now.axial != last.axial) {
            m_outcome = m_ink->stroke(m_map, {last, now, true, false, wholeCells});
        }
        m_last = input.world;
        return previewOf(m_map, m_outcome);
    }

    void finish(ToolContext &context, const Input &input) override
    {
        update(context, input);
        *m_lastEnd = StrokeEnd::of(context.currentLayer(), input.world);
        commitPaint(context, input, m_text, std::move(m_map), m_outcome.problem);
    }

private:
    std::shared_ptr<const Ink> m_ink;
    QString m_text;
    Map m_map;
    InkOutcome m_outcome;
    WorldPoint m_start;
    WorldPoint m_last;
    bool m_ruled;
    bool m_leftFirstCell = false;
    std::shared_ptr<std::optional<StrokeEnd>> m_lastEnd;
};

class StrokeTool : public PaintTool {
public:
    StrokeTool(const TileOptions &options, InkKind kind) : PaintTool(options), m_kind(kind) {}

    void reset() override { m_lastEnd->reset(); }

private:
    InkKind inkKind() const override
    {
        return m_kind == InkKind::Terrain && m_options.eraseTerrain ? InkKind::TerrainEraser : m_kind;
    }

    bool lineIsTooLong(const ToolContext &context, const Input &input) const
    {
        return *m_lastEnd && input.modifiers.testFlag(Qt::ShiftModifier)
            && !isWithinReach(context, context.currentLayer().shiftedGrid().centre((*m_lastEnd)->cell), input.world);
    }

    Preview preview(ToolContext &context, const Input &input, const Ink &ink) override
    {
        if (lineIsTooLong(context, input))
            return {.message = outOfReachMessage(), .cursor = Qt::ForbiddenCursor};
        const bool line = *m_lastEnd && input.modifiers.testFlag(Qt::ShiftModifier);
        Map map = context.map();
        const PlacedLayer placed = context.currentLayer();
        const Pick now = placed.pick(input.world);
        InkOutcome outcome = ink.stroke(map, ruledStroke(line ? (*m_lastEnd)->in(placed) : now, now, input));
        return previewOf(std::move(map), std::move(outcome));
    }

    std::unique_ptr<Drag> begin(ToolContext &context, const Input &input, LoadedInk loaded) override
    {
        if (lineIsTooLong(context, input)) {
            m_lastEnd->reset();
            context.notify({.text = outOfReachMessage(), .isProblem = true});
            return nullptr;
        }
        return std::make_unique<StrokeDrag>(context, input, loaded.ink, loaded.undoText, m_lastEnd);
    }

    std::vector<Hint> ownHints() const override
    {
        std::vector<Hint> own{{Tr::tr("Shift"), Tr::tr("line")}};
        if (m_kind == InkKind::Terrain && m_options.terrainSize == 1)
            own.push_back({Tr::tr("Ctrl"), Tr::tr("whole cell")});
        return own;
    }

    InkKind m_kind;
    std::shared_ptr<std::optional<StrokeEnd>> m_lastEnd = std::make_shared<std::optional<StrokeEnd>>();
};

} // namespace

std::unique_ptr<Drag> beginStroke(ToolContext &context, const Input &input, std::shared_ptr<const Ink> ink,
                                  QString text)
{
    return std::make_unique<StrokeDrag>(context, input, std::move(ink), std::move(text),
                                        std::make_shared<std::optional<StrokeEnd>>());
}

std::shared_ptr<Tool> makeBrushTool(const TileOptions &options)
{
    return std::make_shared<StrokeTool>(options, InkKind::Stamp);
}

std::shared_ptr<Tool> makeTerrainTool(const TileOptions &options)
{
    return std::make_shared<StrokeTool>(options, InkKind::Terrain);
}

std::shared_ptr<Tool> makeEraserTool(const TileOptions &options)
{
    return std::make_shared<StrokeTool>(options, InkKind::Eraser);
}

} // namespace lozenge
