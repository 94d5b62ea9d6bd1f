#include "core/edit/tiles/select_tools.h"

#include "core/base/tr.h"
#include "core/edit/arrow_keys.h"
#include "core/edit/heights/surface_ink.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reach.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {
namespace {

Selection combinedSelection(Selection selection, CellSet cells, Combine combine)
{
    if (combine == Combine::Add)
        selection.cells.unite(cells);
    else if (combine == Combine::Subtract)
        selection.cells.subtract(cells);
    else if (combine == Combine::Intersect)
        selection.cells.intersect(cells);
    else
        selection.cells = std::move(cells);
    selection.objects.clear();
    selection.floating.reset();
    return selection;
}

class OutlineDrag : public Drag {
public:
    OutlineDrag(WorldPoint start, const TileOptions &options, Combine combine)
        : m_points{start}, m_options(options), m_combine(combine)
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Axial from = placed.pick(m_points.front()).axial;
        const Axial to = placed.pick(input.world).axial;
        const double pixels = length(input.world - m_points.back()) * context.camera.zoom;
        m_dragged = m_dragged || from != to || pixels > 6;
        Preview preview{.cursor = Qt::CrossCursor};
        if (m_options.lasso) {
            if (pixels > 3)
                m_points.push_back(input.world);
            preview.marks.push_back({Mark::Kind::Area, Mark::Tone::Accent, m_points});
            return preview;
        }
        if (m_end != to) {
            m_end = to;
            m_boxed =
                combinedSelection(context.document.selection(),
                                  boxCells(placed.grid, from, to, m_options.boxSides(), placed.limits), m_combine);
        }
        preview.selection = m_boxed;
        preview.message = boxSizeText(placed.grid, from, to, m_options.boxSides());
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        update(context, input);
        if (!m_dragged && m_combine == Combine::Replace && !context.document.selection().cells.empty()) {
            selectNothing(context.document);
            return;
        }
        if (m_options.lasso) {
            const PlacedLayer placed = context.currentLayer();
            m_points.push_back(input.world);
            CellSet cells = cellsSeenInPolygon(context.map(), placed, m_points);
            if (cells.empty())
                cells = cellsOf(CellRect::of(placed.pick(input.world).cell).intersected(placed.limits));
            m_boxed = combinedSelection(context.document.selection(), std::move(cells), m_combine);
        }
        context.document.apply(Tr::tr("Select"), context.map(), m_boxed);
    }

private:
    std::vector<WorldPoint> m_points;
    TileOptions m_options;
    Combine m_combine;
    bool m_dragged = false;
    std::optional<Axial> m_end;
    Selection m_boxed;
};

class MoveTilesDrag : public Drag {
public:
    explicit MoveTilesDrag(CarriedTiles tiles) : m_tiles(std::move(tiles)), m_start(m_tiles.at()) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        m_tiles.moveTo(context.currentLayer().pick(input.world).cell);
        return m_tiles.at() == m_start ? Preview{.cursor = Qt::SizeAllCursor} : m_tiles.preview(context);
    }

    void finish(ToolContext &context, const Input &input) override
    {
        m_tiles.moveTo(context.currentLayer().pick(input.world).cell);
        if (m_tiles.at() != m_start)
            m_tiles.drop(context);
    }

private:
    CarriedTiles m_tiles;
    Cell m_start;
};

/// The neighbour that lies most nearly this way on the screen. Ties go clockwise, so opposite keys undo each other.
Axial neighbourToward(const Grid &grid, const Camera &camera, Vec way)
{
    const Vec wanted = rotated(way, 1 - camera.angle);
    const Vec aspect{grid.cellBox().width(), grid.cellBox().height()};
    return std::ranges::max(grid.directions(), {}, [&](Axial step) {
        const Vec offset = worldOffset(grid, step);
        const Vec even{offset.x / aspect.x, offset.y / aspect.y};
        return dot(even, wanted) / length(even);
    });
}

} // namespace

Combine SelectTool::combineFor(Qt::KeyboardModifiers modifiers) const
{
    const bool shift = modifiers.testFlag(Qt::ShiftModifier);
    if (modifiers.testFlag(Qt::ControlModifier))
        return shift ? Combine::Intersect : Combine::Subtract;
    return shift ? Combine::Add : m_options.combine;
}

bool SelectTool::wouldMove(const ToolContext &context, const Input &input) const
{
    return combineFor(input.modifiers) == Combine::Replace
        && context.document.selection().cells.contains(context.currentLayer().pick(input.world).cell);
}

void SelectTool::forgetIfStale(const ToolContext &context)
{
    if (m_carried && !m_carried->isPaste()
        && (m_liftedAt != context.document.revision() || !m_liftedCells.sharesWith(context.document.selection().cells)))
        m_carried.reset();
}

void SelectTool::beginPaste(ToolContext &context, TileBlock block)
{
    m_carried = CarriedTiles::pasted(std::move(block));
    m_carried->moveTo(context.currentLayer().pick(context.camera.centre).cell);
    m_hovered.reset();
}

bool SelectTool::lift(ToolContext &context)
{
    forgetIfStale(context);
    if (m_carried)
        return true;
    m_liftedAt = context.document.revision();
    m_liftedCells = context.document.selection().cells;
    m_carried = CarriedTiles::lifted(context, m_options.allLayers);
    return m_carried.has_value();
}

bool SelectTool::reorient(ToolContext &context, const Reorientation &change)
{
    forgetIfStale(context);
    const bool wasCarrying = isCarrying();
    if (!wasCarrying && context.document.selection().cells.empty())
        return false;
    if (!lift(context))
        return true;
    const CarriedTiles tiles = *m_carried;
    if (!wasCarrying)
        m_carried.reset();
    tiles.reorient(context, change, !wasCarrying, [this](CarriedTiles changed) { m_carried = std::move(changed); });
    return true;
}

void SelectTool::dropCarried(ToolContext &context, bool keep)
{
    if (!m_carried->requireLayer(context))
        return;
    // A refused drop leaves the tiles in hand, to be tried elsewhere.
    const bool refused = !m_carried->preview(context).message.isEmpty();
    m_carried->drop(context);
    if (!refused && !(keep && m_carried->isPaste()))
        m_carried.reset();
}

Preview SelectTool::idle(ToolContext &context)
{
    forgetIfStale(context);
    return m_carried ? m_carried->preview(context) : Preview{.selection = withItsObjects(context)};
}

Selection SelectTool::withItsObjects(const ToolContext &context)
{
    Selection selection = context.document.selection();
    if (const FloatingTiles *floating = FloatingTiles::in(context, m_options.allLayers)) {
        selection.objects = floating->objects;
    } else if (!selection.cells.empty()) {
        const Sought sought{context.document.revision(), workingObjectLayers(context, m_options.allLayers),
                            selection.cells};
        if (std::exchange(m_sought, sought) != sought)
            m_objectsOnCells = objectsOnCells(context.map(), sought.layerIds, sought.cells);
        selection.objects = m_objectsOnCells;
    }
    return selection;
}

void SelectTool::reset()
{
    m_carried.reset();
    m_sought = {};
}

Preview SelectTool::hover(ToolContext &context, const Input &input)
{
    forgetIfStale(context);
    if (!m_carried)
        return {.selection = withItsObjects(context),
                .cursor = wouldMove(context, input) ? Qt::SizeAllCursor : Qt::CrossCursor};
    // A pointer at rest does not undo what the arrow keys did.
    const Cell cell = context.currentLayer().pick(input.world).cell;
    if (m_carried->isPaste() && std::exchange(m_hovered, cell) != cell)
        m_carried->moveTo(cell);
    return idle(context);
}

void SelectTool::selectLike(ToolContext &context, const Input &input) const
{
    const PlacedLayer placed = context.currentLayer();
    const Cell start = placed.pick(input.world).cell;
    context.document.run(Tr::tr("Select"),
                         [grid = placed.grid, start, area = floodAreaAt(context, m_options, start),
                          everywhere = m_options.everywhere, onMap = placed.limits.contains(start),
                          combine = combineFor(input.modifiers)](Map map, const Selection &selection, Progress &) {
                             CellSet cells;
                             if (onMap)
                                 cells = everywhere ? area.everywhere() : *area.flood(grid, start);
                             return Edited(std::move(map), combinedSelection(selection, std::move(cells), combine));
                         });
}

std::unique_ptr<Drag> SelectTool::press(ToolContext &context, const Input &input)
{
    hover(context, input);
    if (input.button == Qt::RightButton) {
        if (!std::exchange(m_carried, std::nullopt))
            selectNothing(context.document);
        return nullptr;
    }
    if (m_carried) {
        dropCarried(context, input.modifiers.testFlag(Qt::ShiftModifier));
        return nullptr;
    }
    if (!requireTileGrid(context) || !requireCloseEnough(context))
        return nullptr;
    if (wouldMove(context, input)) {
        std::optional<CarriedTiles> tiles =
            CarriedTiles::lifted(context, m_options.allLayers, input.modifiers.testFlag(Qt::AltModifier));
        if (!tiles)
            return nullptr;
        tiles->holdBy(context.map(), context.currentLayer().pick(input.world).cell);
        return std::make_unique<MoveTilesDrag>(std::move(*tiles));
    }
    if (m_kind == Kind::Outline)
        return keptWithinReach(std::make_unique<OutlineDrag>(input.world, m_options, combineFor(input.modifiers)),
                               input.world);
    if (context.document.currentLayer()->kind == LayerKind::Tiles || requirePaintable(context))
        selectLike(context, input);
    return nullptr;
}

bool SelectTool::key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers)
{
    forgetIfStale(context);
    if (key == Qt::Key_Escape) {
        if (!std::exchange(m_carried, std::nullopt))
            selectNothing(context.document);
        return true;
    }
    if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_carried) {
        dropCarried(context, modifiers.testFlag(Qt::ShiftModifier));
        return true;
    }
    if (arrowKeyWay(key) == Vec{} || (!m_carried && context.document.selection().cells.empty()))
        return false;
    if (lift(context)) {
        const Grid grid = context.map().grid().turned(context.look.view.turn);
        const Axial step = neighbourToward(grid, context.camera, arrowKeyWay(key));
        m_carried->moveTo(grid.toCell(grid.toAxial(m_carried->at()) + step * (modifiers & Qt::ShiftModifier ? 8 : 1)));
    }
    return true;
}

std::vector<Hint> SelectTool::hints(const ToolContext &context) const
{
    if (m_carried) {
        std::vector<Hint> all{{Tr::tr("Click, Enter"), Tr::tr("drop")}};
        if (m_carried->isPaste())
            all.push_back({Tr::tr("Shift+click"), Tr::tr("drop a copy")});
        all.insert(all.end(), {{Tr::tr("X, Y, Z"), Tr::tr("flip, turn")}, {Tr::tr("Esc"), Tr::tr("cancel")}});
        return all;
    }
    if (context.document.selection().cells.empty())
        return {{m_kind == Kind::Wand ? Tr::tr("Click") : Tr::tr("Drag"), Tr::tr("select")}};
    return {{Tr::tr("Shift"), Tr::tr("add")},
            {Tr::tr("Ctrl"), Tr::tr("subtract")},
            {Tr::tr("Ctrl+Shift"), Tr::tr("intersect")},
            {Tr::tr("Drag inside"), Tr::tr("move")},
            {Tr::tr("Alt+drag"), Tr::tr("copy")}};
}

} // namespace lozenge
