#include "core/edit/tiles/paint_tool_base.h"

#include "core/base/tr.h"
#include "core/edit/heights/surface_ink.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/named_tiles.h"
#include "core/edit/tiles/reach.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/tile_pick.h"

#include <QPointer>

namespace lozenge {
namespace {

/// Undoing an import, or removing a tileset, can leave the brush with tiles that the map no longer has.
bool mapHasTiles(const Map &map, const Stamp &stamp)
{
    return std::ranges::all_of(stamp.pieces, [&](const Stamp::Piece &piece) {
        const TileRef tile = map.tileRef(piece.gid);
        return tile && (tile.tileset().hasTile(tile.id) || !tile.tileset().loadError.isEmpty());
    });
}

} // namespace

Preview previewOf(Map map, InkOutcome outcome)
{
    const bool highlightCell = outcome.marks.empty();
    return {std::move(map), {}, std::move(outcome.marks), std::move(outcome.problem), highlightCell};
}

void commitPaint(ToolContext &context, const Input &input, const QString &text, Map map, const QString &problem)
{
    const Document::Revision before = context.document.revision();
    context.document.apply(text, std::move(map));
    if (context.document.revision() != before)
        return;
    const CellSet &selected = context.document.selection().cells;
    const auto selectNone = [document = QPointer(&context.document)] {
        if (document)
            selectNothing(*document);
    };
    if (!selected.empty() && !selected.contains(context.currentLayer().pick(input.world).cell))
        context.notify({Tr::tr("Only selected cells are painted."), Tr::tr("Select None"), selectNone, true});
    else if (!problem.isEmpty())
        context.notify({.text = problem, .isProblem = true});
}

QString PaintTool::inkProblem(const ToolContext &context, InkKind kind) const
{
    const Brush &brush = context.document.brush();
    if (kind == InkKind::Stamp
        && ((brush.stamp.empty() && !brush.stamp.objects) || !mapHasTiles(context.map(), brush.stamp)))
        return Tr::tr("Choose a tile in the Tiles panel first.");
    if (kind == InkKind::Terrain || kind == InkKind::TerrainEraser)
        return terrainProblem(context.map(), validTerrain(context.map(), brush.terrain));
    return {};
}

Gid PaintTool::paintedTile(const ToolContext &context, InkKind kind)
{
    const Brush &brush = context.document.brush();
    if (kind == InkKind::Stamp)
        return brush.stamp.empty() ? 0 : brush.stamp.pieces.first().gid;
    TerrainChoice choice = validTerrain(context.map(), brush.terrain);
    choice.terrain = std::max(choice.terrain, 1);
    return kind == InkKind::Eraser ? 0 : terrainSample(context.map(), choice);
}

PaintTool::LoadedInk PaintTool::loadInk(const ToolContext &context, InkKind kind, const Input &input) const
{
    const PlacedLayer placed = context.currentLayer();
    PaintTarget target = PaintTarget::of(placed, context.document.selection().cells);
    if (!placed.heights)
        return levelInk(context, kind, target);
    target.fromLevel = std::max(placed.pick(input.world).level, 0);
    FlatOptions options{.from = target.fromLevel, .ceiling = context.look.view.cutLevel};
    if (kind != InkKind::Eraser)
        options.current = surfaceKindOf(context.map(), placed, paintedTile(context, kind));
    // Enough for the widest brush, on rows that are half a cell apart, and a building beside it.
    int reach = 2 * TileOptions::kMaxBrushSize + 8;
    for (const Stamp::Piece &piece : context.document.brush().stamp.pieces)
        reach = std::max(reach, kChunkSide + 2 * (std::abs(piece.at.q) + std::abs(piece.at.r)));
    LoadedInk loaded = levelInk(context, kind, target);
    loaded.ink = surfaceInk(std::move(loaded.ink), std::move(target), std::move(options), reach);
    return loaded;
}

PaintTool::LoadedInk PaintTool::levelInk(const ToolContext &context, InkKind kind, const PaintTarget &target) const
{
    const Map &map = context.map();
    const Brush &brush = context.document.brush();
    // Each edit brings new chances, and a preview has those of the click that follows it.
    const auto seed = static_cast<std::uint32_t>(context.document.revision());
    const bool random = m_options.random || isChoiceOfVariants(brush.stamp);
    if (kind == InkKind::Stamp) {
        Stamp stamp = brush.stamp;
        if (stamp.objects)
            stamp.objects = std::make_shared<const CopiedObjects>(stamp.objects->goingTo(context.document));
        const InkSettings settings{m_options.brushSize, random && !stamp.empty(), seed,
                                   m_options.random ? m_options.density : 100};
        return {stampInk(map, target, std::move(stamp), settings), Tr::tr("Paint")};
    }
    if (kind == InkKind::Eraser) {
        const int size = inkKind() == InkKind::Eraser ? m_options.eraserSize : m_options.brushSize;
        std::vector<int> layers = workingLayers(context, m_options.allLayers);
        // Blocks are sculpted away, not erased.
        std::erase_if(layers, [&](int id) { return stackAround(map, id) != nullptr; });
        if (target.heights)
            layers.append_range(FlatStack(map, target.layerId, {.area = CellRect{}}).standingIds());
        return {eraserInk(map, target, std::move(layers), size), Tr::tr("Erase")};
    }
    TerrainChoice choice = validTerrain(map, brush.terrain);
    if (kind == InkKind::TerrainEraser)
        choice.terrain = 0;
    return {terrainInk(map, target, choice, {m_options.terrainSize, false, seed}),
            choice.terrain == 0 ? Tr::tr("Erase Terrain") : Tr::tr("Paint Terrain")};
}

Preview PaintTool::hover(ToolContext &context, const Input &input)
{
    const PlacedLayer placed = context.currentLayer();
    if (input.modifiers & Qt::AltModifier)
        return {.cursor = Qt::PointingHandCursor};
    if (!isPaintable(placed) || isTooFarOut(context))
        return {.cursor = Qt::ForbiddenCursor};
    if (!placed.limits.contains(placed.pick(input.world).cell))
        return {};
    if (const QString problem = inkProblem(context, inkKind()); !problem.isEmpty())
        return {.message = problem};
    return preview(context, input, *loadInk(context, inkKind(), input).ink);
}

std::unique_ptr<Drag> PaintTool::press(ToolContext &context, const Input &input)
{
    if (!requireCloseEnough(context))
        return nullptr;
    const bool right = input.button == Qt::RightButton;
    InkKind kind = inkKind();
    const bool onTerrain = kind == InkKind::Terrain || kind == InkKind::TerrainEraser;
    if ((input.modifiers & Qt::AltModifier) || (right && !m_options.rightClickErases)) {
        if (onTerrain && pickTerrain(context, input.world))
            return nullptr;
        return keptWithinReach(beginTilePick(context, input, m_options, kind != InkKind::Stamp), input.world);
    }
    if (right)
        kind = onTerrain ? InkKind::TerrainEraser : InkKind::Eraser;
    if (!requirePaintable(context))
        return nullptr;
    if (const QString problem = inkProblem(context, kind); !problem.isEmpty()) {
        context.notify({.text = problem, .isProblem = true});
        return nullptr;
    }
    return keptWithinReach(begin(context, input, loadInk(context, kind, input)), input.world);
}

std::vector<Hint> PaintTool::hints(const ToolContext & /*context*/) const
{
    std::vector<Hint> all = ownHints();
    if (m_options.rightClickErases)
        all.push_back({Tr::tr("Right-click"), Tr::tr("erase")});
    all.push_back({m_options.rightClickErases ? Tr::tr("Alt+click") : Tr::tr("Right-click"), Tr::tr("pick")});
    if (inkKind() == InkKind::Stamp) {
        all.push_back({Tr::tr("X, Y"), Tr::tr("flip")});
        all.push_back({Tr::tr("Z"), Tr::tr("turn")});
    }
    return all;
}

} // namespace lozenge
