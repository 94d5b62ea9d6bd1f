#include "core/edit/heights/sculpt_tool.h"

#include "core/base/tr.h"
#include "core/edit/heights/block_tiles.h"
#include "core/edit/heights/columns.h"
#include "core/edit/heights/sculpt.h"
#include "core/edit/heights/surface_ink.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/tile_layers.h"

#include <QPointer>

namespace lozenge {
namespace {

/// Levels follow from the ground as it was at the press, so a stroke moves each column once, however often it passes.
class SculptInk : public Ink {
public:
    SculptInk(const Map &map, PaintTarget target, SculptOptions options, int ceiling, Gid land)
        : m_target(std::move(target)), m_options(options), m_ceiling(ceiling), m_land(land),
          m_before(heightsOf(map, m_target.layerId))
    {
    }

    int levelFor(Cell cell) const
    {
        const int level = m_before.surface(cell, m_target.fromLevel);
        switch (m_options.mode) {
        case SculptMode::Raise:
            return level + 1;
        case SculptMode::Lower:
            return level > 0 ? level - 1 : level;
        case SculptMode::Smooth:
            return smoothing(m_before, m_target.grid, m_target.fromLevel)(cell, level);
        default:
            return m_options.level;
        }
    }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        InkOutcome outcome = fill(map, sweptCells(m_target.grid, stroke, m_options.size));
        PaintTarget now = m_target;
        now.heights = placeLayer(map, {.cutLevel = m_ceiling}, now.layerId).heights;
        outcome.marks = outlineAt(now, stroke.to);
        return outcome;
    }

    InkOutcome fill(Map &map, const CellSet &cells) const override
    {
        const auto rule = [&](Cell cell, int level) { return level > m_ceiling ? level : levelFor(cell); };
        const Result<> done =
            sculptColumns(map, m_target.layerId, m_target.allowed(cells), rule, m_target.fromLevel, m_land);
        return {{}, done ? QString() : done.error().cause};
    }

    std::vector<Mark> outlineAt(const PaintTarget &target, const Pick &at) const
    {
        const int size = m_options.area == SculptArea::Brush ? m_options.size : 1;
        const CellSet cells = clippedTo(sweptCells(target.grid, {at, at}, size), target.limits);
        return liftedMarks(outlineMarks(target.grid, cells, Mark::Tone::Accent), target);
    }

private:
    PaintTarget m_target;
    SculptOptions m_options;
    int m_ceiling;
    Gid m_land;
    Heights m_before;
};

/// The chosen tile if it is a block, else 0.
Gid chosenBlock(const ToolContext &context, const Heights &heights)
{
    const Stamp &stamp = context.document.brush().stamp;
    const Gid gid = stamp.empty() ? 0 : stamp.pieces.first().gid;
    return isBlockTile(context.map(), heights, gid) ? gid : 0;
}

/// The free place that touches the picked face.
std::pair<Cell, int> placeBefore(const PlacedLayer &stack, const Pick &pick)
{
    if (pick.face != Face::Side)
        return {pick.cell, pick.level + 1};
    const Grid &grid = stack.grid;
    const int edge = frontEdgeAt(grid, grid.origin().x + pick.fromOrigin.x - grid.centre(pick.axial).x);
    return {grid.toCell(pick.axial + grid.directions()[edge]), pick.level};
}

/// Lays blocks on one level, from the face that was pressed to wherever the pointer goes on that level.
class BlockDrag : public Drag {
public:
    BlockDrag(const ToolContext &context, const PlacedLayer &stack, const Input &input)
        : m_stackId(stack.stackId), m_pressed(input.world), m_grid(stack.grid)
    {
        const Pick pick = stack.pick(input.world);
        std::tie(m_first, m_level) = placeBefore(stack, pick);
        m_start = context.map();
        m_gid = chosenBlock(context, *stack.heights);
        m_gid = m_gid != 0 ? m_gid : stack.heights->at(pick.cell, pick.level);
        m_gid = m_gid != 0 ? m_gid : ensureLandTile(m_start, stack.heights->step);
    }

    Preview update(ToolContext & /*context*/, const Input &input) override
    {
        const Axial first = m_grid.toAxial(m_first);
        const Axial last = m_grid.pick(m_grid.centre(first) + (input.world - m_pressed)).axial;
        if (std::exchange(m_last, last) == last)
            return m_preview;
        m_preview = {.map = m_start, .message = Tr::tr("Level %1").arg(m_level)};
        const Heights heights = heightsOf(m_start, m_stackId);
        m_problem.clear();
        for (const Axial axial : edgePath(m_grid, first, last)) {
            const Cell cell = m_grid.toCell(axial);
            if (heights.at(cell, m_level) != 0 || (axial != first && !heights.limits.contains(cell)))
                continue;
            if (const Result<> done = setBlock(*m_preview.map, m_stackId, cell, m_level, m_gid); !done) {
                m_preview = {.message = m_problem = done.error().cause};
                break;
            }
        }
        return m_preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        if (update(context, input); m_preview.map)
            context.document.apply(Tr::tr("Place Blocks"), *m_preview.map);
        else
            context.notify({.text = m_problem, .isProblem = true});
    }

private:
    int m_stackId;
    WorldPoint m_pressed;
    Grid m_grid;
    Map m_start;
    Cell m_first;
    int m_level = 0;
    Gid m_gid = 0;
    std::optional<Axial> m_last;
    Preview m_preview;
    QString m_problem;
};

class SculptTool : public Tool {
public:
    explicit SculptTool(const SculptOptions &options) : m_options(options) {}

    Preview hover(ToolContext &context, const Input &input) override
    {
        const PlacedLayer stack = context.currentLayer();
        if (!stack.heights || !isPaintable(stack) || isTooFarOut(context))
            return {.cursor = Qt::ForbiddenCursor};
        const Pick pick = stack.pick(input.world);
        if (!stack.limits.contains(pick.cell))
            return {};
        if (m_options.movesColumns()) {
            const std::shared_ptr<const SculptInk> ink = loadInk(context, stack, pick, m_options);
            return {.marks = ink->outlineAt(targetOf(context, stack, pick), pick), .highlightCell = false};
        }
        // An outline, as the block itself would hide the face that it goes on.
        const auto [cell, level] =
            m_options.mode == SculptMode::Ramp ? std::pair(pick.cell, pick.level) : placeBefore(stack, pick);
        Preview preview{.marks = {{Mark::Kind::Area, Mark::Tone::Accent, stack.outline(pick)}}, .highlightCell = false};
        if (m_options.mode != SculptMode::Ramp) {
            preview.marks.push_back({Mark::Kind::Outline, Mark::Tone::Good,
                                     stack.outline(Pick{.axial = stack.grid.toAxial(cell), .level = level})});
            preview.message =
                (m_options.mode == SculptMode::Water ? Tr::tr("Water to level %1") : Tr::tr("Level %1")).arg(level);
        }
        return preview;
    }

    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override
    {
        const PlacedLayer stack = context.currentLayer();
        if (!requireStack(context, stack) || !requireCloseEnough(context))
            return nullptr;
        const Pick pick = stack.pick(input.world);
        const bool opposite = input.button == Qt::RightButton;
        if (m_options.movesColumns())
            return moveColumns(context, input, stack, pick);
        if (m_options.mode == SculptMode::Block && !opposite)
            return std::make_unique<BlockDrag>(context, stack, input);
        if (m_options.mode == SculptMode::Water) {
            flood(context, stack, pick, opposite);
            return nullptr;
        }
        const Gid picked = stack.heights->at(pick.cell, pick.level);
        if (opposite && (picked == 0 || (m_options.mode == SculptMode::Ramp && !rampRise(context.map(), picked))))
            return nullptr;
        Map map = context.map();
        const Result<> done = opposite
            ? setBlock(map, stack.stackId, pick.cell, pick.level, 0)
            : placeRamp(map, stack.stackId, pick.cell, stack.heights->surface(pick.cell, pick.level));
        if (done)
            context.document.apply(opposite ? Tr::tr("Remove Block") : Tr::tr("Place Ramp"), std::move(map));
        else
            context.notify({.text = done.error().cause, .isProblem = true});
        return nullptr;
    }

    std::vector<Hint> hints(const ToolContext & /*context*/) const override
    {
        const auto both = [](const QString &left, const QString &right) {
            return std::vector<Hint>{{Tr::tr("Click"), left}, {Tr::tr("Right-click"), right}};
        };
        switch (m_options.mode) {
        case SculptMode::Raise:
            return both(Tr::tr("raise"), Tr::tr("lower"));
        case SculptMode::Lower:
            return both(Tr::tr("lower"), Tr::tr("raise"));
        case SculptMode::Flatten:
            return {{Tr::tr("Drag"), Tr::tr("spread the level where you start")}};
        case SculptMode::Smooth:
            return {{Tr::tr("Drag"), Tr::tr("smooth")}};
        case SculptMode::SetLevel:
            return {{Tr::tr("Drag"), Tr::tr("set to level %1").arg(m_options.level)}};
        case SculptMode::Block:
            return {{Tr::tr("Click"), Tr::tr("block on this face")},
                    {Tr::tr("Drag"), Tr::tr("a span")},
                    {Tr::tr("Right-click"), Tr::tr("remove")}};
        case SculptMode::Ramp:
            return both(Tr::tr("ramp; again to turn it"), Tr::tr("remove"));
        case SculptMode::Water:
            break;
        }
        return both(Tr::tr("fill over this ground, or up to this side"), Tr::tr("drain a level"));
    }

private:
    static bool requireStack(ToolContext &context, const PlacedLayer &current)
    {
        if (current.heights) {
            const Result<> sound = checkStack(*current.layer);
            if (!sound)
                context.notify({.text = sound.error().cause, .isProblem = true});
            return sound && requireEditable(context, current);
        }
        const std::vector<const Layer *> layers = context.map().allLayers();
        const auto stack = std::ranges::find_if(layers, [](const Layer *layer) { return stepOf(*layer) != 0; });
        Notice notice{.text = Tr::tr("Sculpting needs a stack."), .isProblem = true};
        if (stack != layers.end()) {
            notice.fixLabel = Tr::tr("Use “%1”").arg((*stack)->name);
            notice.fix = [document = QPointer(&context.document), id = (*stack)->id] {
                if (document)
                    document->setCurrentLayer(id);
            };
        }
        context.notify(notice);
        return false;
    }

    static PaintTarget targetOf(const ToolContext &context, const PlacedLayer &stack, const Pick &pick)
    {
        PaintTarget target = PaintTarget::of(stack, context.document.selection().cells);
        target.fromLevel = std::max(pick.level, 0);
        return target;
    }

    static std::shared_ptr<const SculptInk> loadInk(const ToolContext &context, const PlacedLayer &stack,
                                                    const Pick &pick, SculptOptions options)
    {
        if (options.mode == SculptMode::Flatten)
            options.level = std::max(0, pick.level);
        const Gid chosen = pick.level < 0 ? chosenBlock(context, *stack.heights) : 0;
        return std::make_shared<SculptInk>(context.map(), targetOf(context, stack, pick), options,
                                           context.look.view.cutLevel, chosen);
    }

    std::unique_ptr<Drag> moveColumns(ToolContext &context, const Input &input, const PlacedLayer &stack,
                                      const Pick &pick)
    {
        using enum SculptMode;
        SculptOptions options = m_options;
        if (input.button == Qt::RightButton && options.mode != Raise && options.mode != Lower)
            return nullptr;
        if (input.button == Qt::RightButton)
            options.mode = options.mode == Raise ? Lower : Raise;
        const QString text = std::array{Tr::tr("Raise"), Tr::tr("Lower"), Tr::tr("Flatten"), Tr::tr("Smooth"),
                                        Tr::tr("Set Level")}[std::to_underlying(options.mode)];
        const std::shared_ptr<const Ink> ink = loadInk(context, stack, pick, options);
        if (options.area == SculptArea::Brush)
            return beginStroke(context, input, ink, text);
        if (options.area != SculptArea::Plateau) {
            return beginShape(pick.axial, {.shape = static_cast<ShapeKind>(std::to_underlying(options.area) - 1)}, ink,
                              text);
        }
        applyChange(context, text, [ink, pick, grid = stack.grid, id = stack.stackId](Map &map) -> Result<> {
            const FlatStack flat(map, id, {.from = std::max(pick.level, 0)});
            const FloodArea level{flat.levels(), TileMatch(flat.levels().at(pick.cell)), map.extent(), {}};
            const QString problem = ink->fill(map, *level.flood(grid, pick.cell)).problem;
            return problem.isEmpty() ? Result<>() : failure(problem);
        });
        return nullptr;
    }

    static void flood(ToolContext &context, const PlacedLayer &stack, const Pick &pick, bool drain)
    {
        if (drain && !isWaterTile(context.map(), stack.heights->at(pick.cell, pick.level)))
            return;
        const auto [start, level] = drain ? std::pair(pick.cell, pick.level) : placeBefore(stack, pick);
        const Gid chosen = chosenBlock(context, *stack.heights);
        applyChange(context, drain ? Tr::tr("Drain Water") : Tr::tr("Fill Water"),
                    [=, target = targetOf(context, stack, pick)](Map &map) -> Result<> {
                        const int id = target.layerId;
                        const CellSet basin = target.allowed(*basinAt(map, heightsOf(map, id), start, level));
                        if (!drain)
                            return fillWater(map, id, basin, level, isWaterTile(map, chosen) ? chosen : 0);
                        drainWater(map, id, basin, level);
                        return {};
                    });
    }

    static void applyChange(ToolContext &context, const QString &text, const std::function<Result<>(Map &)> &change)
    {
        context.document.run(text, [change](Map map, const Selection &, Progress &) {
            return change(map).transform([&] { return Edited(std::move(map)); });
        });
    }

    const SculptOptions &m_options;
};

} // namespace

std::shared_ptr<Tool> makeSculptTool(const SculptOptions &options) { return std::make_shared<SculptTool>(options); }

} // namespace lozenge
