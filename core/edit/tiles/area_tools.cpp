// The tools that ink a whole area at once: fill and shape.
#include "core/base/tr.h"
#include "core/edit/heights/surface_ink.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/paint_tool_base.h"
#include "core/edit/tiles/paint_tools.h"

namespace lozenge {
namespace {

Preview previewArea(const ToolContext &context, const Ink &ink, const CellSet &cells)
{
    Map map = context.map();
    InkOutcome outcome = ink.fill(map, cells);
    return previewOf(std::move(map), std::move(outcome));
}

CellSet oneCell(Cell cell) { return cellsOf(CellRect::of(cell)); }

void applyArea(ToolContext &context, const Input &input, const QString &text, const Ink &ink, const CellSet &cells)
{
    Preview result = previewArea(context, ink, cells);
    commitPaint(context, input, text, std::move(*result.map), result.message);
}

template <class FindCells>
void applyLargeArea(ToolContext &context, const QString &text, std::shared_ptr<const Ink> ink,
                    const FindCells &findCells)
{
    context.document.run(text, changing([ink = std::move(ink), findCells](Map &map) { ink->fill(map, findCells()); }));
}

class FillTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void reset() override { m_shown.reset(); }

private:
    /// All that a preview depends on, apart from the area.
    struct Conditions {
        Document::Revision revision = 0;
        Selection selection;
        Brush brush;
        TileOptions options;
        int turn = 0;
        CellRect visible;

        friend bool operator==(const Conditions &, const Conditions &) = default;
    };
    /// The same preview is given again within one area, so that the canvas has nothing to draw.
    struct Shown {
        Conditions conditions;
        CellSet area;
        Preview preview;
    };

    FloodArea areaAt(const ToolContext &context, const Pick &start) const
    {
        FloodArea area = floodAreaAt(context, m_options, start, paintedTile(context, inkKind()));
        if (const CellSet &selected = context.document.selection().cells; !selected.empty() && area.within)
            area.within->intersect(selected);
        else if (!selected.empty())
            area.within = selected;
        return area;
    }

    Preview preview(ToolContext &context, const Input &input, const Ink &ink) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Cell start = placed.pick(input.world).cell;
        const Document &document = context.document;
        const Conditions conditions{document.revision(),    document.selection(),
                                    document.brush(),       m_options,
                                    context.look.view.turn, placed.grid.visibleRange(context.camera.visibleWorld())};
        if (m_shown && m_shown->area.contains(start) && m_shown->conditions == conditions)
            return m_shown->preview;
        const std::optional<CellSet> area =
            areaAt(context, placed.pick(input.world)).flood(placed.grid, start, kLargeEdit);
        m_shown = {conditions, area.value_or(oneCell(start)), previewArea(context, ink, area.value_or(oneCell(start)))};
        if (!area)
            m_shown->preview.message = Tr::tr("Fills an area too large to preview");
        return m_shown->preview;
    }

    std::unique_ptr<Drag> begin(ToolContext &context, const Input &input, LoadedInk loaded) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Grid grid = placed.grid;
        const Cell start = placed.pick(input.world).cell;
        const FloodArea area = areaAt(context, placed.pick(input.world));
        if (const std::optional<CellSet> cells = area.flood(grid, start, kLargeEdit))
            applyArea(context, input, Tr::tr("Fill"), *loaded.ink, *cells);
        else
            applyLargeArea(context, Tr::tr("Fill"), loaded.ink, [=] { return *area.flood(grid, start); });
        return nullptr;
    }

    std::vector<Hint> ownHints() const override { return {{Tr::tr("Click"), Tr::tr("fill")}}; }

    std::optional<Shown> m_shown;
};

class ShapeDrag : public Drag {
public:
    ShapeDrag(Axial start, const TileOptions &options, std::shared_ptr<const Ink> ink, QString text)
        : m_start(start), m_options(options), m_ink(std::move(ink)), m_text(std::move(text))
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        const PlacedLayer placed = context.currentLayer();
        const auto [from, to] = ends(placed, input);
        if (m_ends == std::pair(from, to))
            return m_preview;
        m_ends = {from, to};
        m_cells = cellsBetween(placed, from, to);
        // Past this size the tiles could not keep up with the pointer, so the area stands in for them.
        constexpr std::int64_t kMostPreviewed = kLargeEdit / 4;
        m_preview = {};
        if (m_cells.count() <= kMostPreviewed)
            m_preview = previewArea(context, *m_ink, m_cells);
        else
            m_preview.selection = Selection{.layerId = placed.layer->id, .cells = m_cells};
        if (m_preview.message.isEmpty())
            m_preview.message = sizeText(placed.grid, from, to);
        return m_preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        update(context, input);
        if (m_preview.map)
            applyArea(context, input, m_text, *m_ink, m_cells);
        else
            applyLargeArea(context, m_text, m_ink, [cells = m_cells] { return cells; });
    }

private:
    /// Shift makes the sides equal, or holds a line to an axis. Ctrl spreads the shape from its middle.
    std::pair<Axial, Axial> ends(const PlacedLayer &placed, const Input &input) const
    {
        const Grid &grid = placed.grid;
        Axial way = placed.pick(input.world).axial - m_start;
        if (m_options.shape == ShapeKind::Ring)
            return {m_start, m_start + way};
        if (input.modifiers & Qt::ShiftModifier)
            way = m_options.shape == ShapeKind::Line ? alongAnAxis(grid, way) : withEqualSides(boxGrid(grid), way);
        return {input.modifiers & Qt::ControlModifier ? m_start - way : m_start, m_start + way};
    }

    static Axial alongAnAxis(const Grid &grid, Axial way)
    {
        const int steps = static_cast<int>(grid.line({}, way).size()) - 1;
        std::vector<Axial> axes(grid.directions().begin(), grid.directions().end());
        if (grid.sides() == 4)
            axes.insert(axes.end(), {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}});
        return std::ranges::min(axes, {}, [&](Axial axis) { return grid.distance(axis * steps, way); }) * steps;
    }

    Axial withEqualSides(const Grid &grid, Axial way) const
    {
        const auto equal = [](int a, int b) {
            const int side = std::max(std::abs(a), std::abs(b));
            return Axial{a < 0 ? -side : side, b < 0 ? -side : side};
        };
        if (m_options.alongLattice)
            return equal(way.q, way.r);
        const Cell from = grid.toCell(m_start);
        const Cell to = grid.toCell(m_start + way);
        const auto [columns, rows] = equal(to.column - from.column, to.row - from.row);
        return grid.toAxial({from.column + columns, from.row + rows}) - m_start;
    }

    CellSet cellsBetween(const PlacedLayer &placed, Axial from, Axial to) const
    {
        const Grid &grid = placed.grid;
        if (m_options.shape == ShapeKind::Line)
            return cellsAt(grid, m_ink->joinsEdges() ? edgePath(grid, from, to) : grid.line(from, to));
        // A margin keeps an outline from running along the map's edge where the shape leaves the map.
        const CellRect limits{placed.limits.left - 3, placed.limits.top - 3, placed.limits.right + 3,
                              placed.limits.bottom + 3};
        CellSet cells;
        if (m_options.shape == ShapeKind::Ring)
            cells = discCells(grid, from, grid.distance(from, to), limits);
        else if (m_options.shape == ShapeKind::Box)
            cells = boxCells(grid, from, to, m_options.boxSides(), limits);
        else
            cells = ellipseCells(grid, from, to, m_options.boxSides(), limits);
        const bool filled = m_options.filled && m_options.shape != ShapeKind::Ring;
        return clippedTo(filled ? cells : rimOf(grid, cells, m_ink->joinsEdges()), placed.limits);
    }

    QString sizeText(const Grid &grid, Axial from, Axial to) const
    {
        if (m_options.shape == ShapeKind::Line)
            return Tr::tr("Length %1").arg(grid.line(from, to).size());
        if (m_options.shape == ShapeKind::Ring)
            return Tr::tr("Radius %1").arg(grid.distance(from, to));
        return boxSizeText(grid, from, to, m_options.boxSides());
    }

    Axial m_start;
    TileOptions m_options;
    std::shared_ptr<const Ink> m_ink;
    QString m_text;
    std::optional<std::pair<Axial, Axial>> m_ends;
    CellSet m_cells;
    Preview m_preview;
};

class ShapeTool : public PaintTool {
public:
    using PaintTool::PaintTool;

private:
    Preview preview(ToolContext &context, const Input &input, const Ink &ink) override
    {
        return previewArea(context, ink, oneCell(context.currentLayer().pick(input.world).cell));
    }

    std::unique_ptr<Drag> begin(ToolContext &context, const Input &input, LoadedInk loaded) override
    {
        const Axial start = context.currentLayer().pick(input.world).axial;
        return beginShape(start, m_options, loaded.ink, loaded.undoText);
    }

    std::vector<Hint> ownHints() const override
    {
        if (m_options.shape == ShapeKind::Ring)
            return {{Tr::tr("Drag"), Tr::tr("from the middle")}};
        return {{Tr::tr("Shift"), m_options.shape == ShapeKind::Line ? Tr::tr("along an axis") : Tr::tr("equal sides")},
                {Tr::tr("Ctrl"), Tr::tr("from the middle")}};
    }
};

} // namespace

std::shared_ptr<Tool> makeFillTool(const TileOptions &options) { return std::make_shared<FillTool>(options); }

std::shared_ptr<Tool> makeShapeTool(const TileOptions &options) { return std::make_shared<ShapeTool>(options); }

std::unique_ptr<Drag> beginShape(Axial start, const TileOptions &options, std::shared_ptr<const Ink> ink, QString text)
{
    return std::make_unique<ShapeDrag>(start, options, std::move(ink), std::move(text));
}

FloodArea floodAreaAt(const ToolContext &context, const TileOptions &options, Cell start)
{
    return floodAreaAt(context, options, Pick{.cell = start, .level = kMaxLevels});
}

FloodArea floodAreaAt(const ToolContext &context, const TileOptions &options, const Pick &pick, Gid painted)
{
    const PlacedLayer placed = context.currentLayer();
    const Cell start = pick.cell;
    if (placed.heights) {
        const FlatOptions flat{.from = std::max(pick.level, 0),
                               .current = painted == 0 ? std::nullopt : surfaceKindOf(context.map(), placed, painted)};
        return plateauAt(context.map(), placed.stackId, flat, start, options.matchVariants);
    }
    const Gid gid = placed.layer->cells.at(start);
    const CellRect visible = placed.shiftedGrid().visibleRange(context.camera.visibleWorld());
    return {
        placed.layer->cells,
        options.matchVariants ? TileMatch::withVariants(context.map(), gid) : TileMatch(gid),
        floodBounds(context.map(), *placed.layer, visible.united(context.document.selection().cells.bounds()), start),
        {}};
}

QString boxSizeText(const Grid &grid, Axial from, Axial to, BoxSides sides)
{
    const Cell first = sides == BoxSides::Lattice ? Cell{from.q, from.r} : boxGrid(grid).toCell(from);
    const Cell last = sides == BoxSides::Lattice ? Cell{to.q, to.r} : boxGrid(grid).toCell(to);
    return Tr::tr("%1 × %2").arg(std::abs(last.column - first.column) + 1).arg(std::abs(last.row - first.row) + 1);
}

} // namespace lozenge
