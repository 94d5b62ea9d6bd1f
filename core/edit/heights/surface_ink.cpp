#include "core/edit/heights/surface_ink.h"

#include "core/edit/heights/block_tiles.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/map/conventions.h"
#include "core/starter/starter_art.h"

namespace lozenge {
namespace {

class SurfaceInk : public Ink {
public:
    SurfaceInk(std::shared_ptr<const Ink> ink, PaintTarget target, FlatOptions options, int reach)
        : m_ink(std::move(ink)), m_target(std::move(target)), m_options(std::move(options)), m_reach(reach)
    {
    }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        return onFlat(map, CellRect::of(stroke.from.cell).united(CellRect::of(stroke.to.cell)),
                      [&](Map &flat) { return m_ink->stroke(flat, stroke); });
    }
    InkOutcome fill(Map &map, const CellSet &cells) const override
    {
        return onFlat(map, cells.bounds(), [&](Map &flat) { return m_ink->fill(flat, cells); });
    }
    bool joinsEdges() const override { return m_ink->joinsEdges(); }
    bool followsPointer() const override { return m_ink->followsPointer(); }

private:
    template <class Paint>
    InkOutcome onFlat(Map &map, CellRect cells, Paint paint) const
    {
        FlatOptions options = m_options;
        options.area =
            CellRect{cells.left - m_reach, cells.top - m_reach, cells.right + m_reach, cells.bottom + m_reach}
                .intersected(m_target.limits);
        FlatStack flat(map, m_target.layerId, std::move(options));
        InkOutcome outcome = paint(flat.map);
        map = flat.draped();
        outcome.marks = liftedMarks(std::move(outcome.marks), m_target);
        return outcome;
    }

    std::shared_ptr<const Ink> m_ink;
    PaintTarget m_target;
    FlatOptions m_options;
    int m_reach;
};

} // namespace

std::optional<QString> surfaceKindOf(const Map &map, const PlacedLayer &stack, Gid gid)
{
    if (isBlockTile(map, *stack.heights, gid))
        return {};
    const TileRef ref = map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    if (QString named = tile ? textProperty(tile->properties, kLayerProperty) : QString(); !named.isEmpty())
        return named;
    for (const StackPart &part : partsOf(*stack.layer)) {
        const auto holdsIt = [gid](const TileChunk &chunk) { return std::ranges::contains(chunk, gid); };
        if (!part.holdsBlocks && part.visible && part.layer->cells.anyChunk(holdsIt))
            return part.kind();
    }
    return starter::kPropsLayer;
}

std::shared_ptr<const Ink> surfaceInk(std::shared_ptr<const Ink> ink, PaintTarget target, FlatOptions options,
                                      int reach)
{
    return std::make_shared<SurfaceInk>(std::move(ink), std::move(target), std::move(options), reach);
}

FloodArea plateauAt(const Map &map, int stackId, const FlatOptions &options, Cell start, bool matchVariants)
{
    const FlatStack flat(map, stackId, options);
    const TileData &blocks = flat.map.findLayer(flat.blocksId())->cells;
    const TileData &tiles = flat.map.findLayer(stackId)->cells;
    const auto like = [&](Gid gid) { return matchVariants ? TileMatch::withVariants(map, gid) : TileMatch(gid); };
    const CellRect bounds = map.extent().united(CellRect::of(start));
    CellSet ground = FloodArea{flat.levels(), TileMatch(flat.levels().at(start)), bounds, {}}.everywhere();
    return {tiles, like(tiles.at(start)), bounds,
            FloodArea{blocks, like(blocks.at(start)), bounds, std::move(ground)}.everywhere()};
}

CellSet cellsSeenInPolygon(const Map &map, const PlacedLayer &layer, std::span<const WorldPoint> polygon)
{
    const auto onLevel = [&](int level) {
        return cellsInPolygon(layer.shiftedGrid().translated(layer.lift(level)), polygon, layer.limits);
    };
    if (!layer.heights)
        return onLevel(0);
    const FlatStack flat(map, layer.stackId);
    const CellRect extent = map.extent();
    CellSet cells;
    for (int level = 0; level < layer.heights->count(); ++level)
        cells.unite(FloodArea{flat.levels(), TileMatch(level + 1), extent, onLevel(level)}.everywhere());
    return cells;
}

std::vector<Mark> liftedMarks(std::vector<Mark> marks, const PaintTarget &target)
{
    if (!target.heights)
        return marks;
    const auto liftAt = [&](WorldPoint point) {
        return Vec{0, -1.0 * target.heights->step * std::max(0, target.levelAt(target.grid.pick(point).cell))};
    };
    for (Mark &mark : marks) {
        const bool closed = mark.kind == Mark::Kind::Area || mark.kind == Mark::Kind::Outline;
        std::vector<WorldPoint> lifted;
        for (std::size_t i = 0; i < mark.points.size(); ++i) {
            const WorldPoint from = mark.points[i];
            if (!closed) {
                lifted.push_back(from + liftAt(from));
                continue;
            }
            // Each edge goes up with the cell on its inner side.
            const Vec edge = mark.points[(i + 1) % mark.points.size()] - from;
            const Vec lift = liftAt(from + edge / 2 + Vec{-edge.y, edge.x} / 100);
            if (lifted.empty() || length(lifted.back() - (from + lift)) > 1e-6)
                lifted.push_back(from + lift);
            lifted.push_back(from + edge + lift);
        }
        mark.points = std::move(lifted);
    }
    return marks;
}

} // namespace lozenge
