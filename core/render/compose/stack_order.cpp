// The order in which a stack is drawn.
#include "core/map/stack.h"
#include "core/render/compose/composition.h"

#include <numeric>
#include <ranges>

namespace lozenge {

void Composition::prepareStacks()
{
    const auto sameStack = [](const ShownLayer &a, const ShownLayer &b) {
        return a.placed.stackId == b.placed.stackId;
    };
    for (const auto layers : m_layers | std::views::chunk_by(sameStack)) {
        if (layers.front().placed.stackId == 0)
            continue;
        // From afar, tile layers that follow each other are drawn as one.
        std::ranges::stable_sort(layers, {}, [](const ShownLayer &shown) {
            return std::tuple(shown.layer().kind, shown.placed.level, !shown.placed.holdsBlocks);
        });
        const int step = stepOf(*m_map.findLayer(layers.front().placed.stackId));
        std::map<int, std::pair<TileData, CellSet>> blocksByLevel;
        for (ShownLayer &shown : layers | std::views::reverse) {
            const PlacedLayer &placed = shown.placed;
            if (!placed.holdsBlocks)
                continue;
            const auto &[overhead, solidAbove] = blocksByLevel[placed.level + 1];
            shown.overhead = overhead;
            blocksByLevel[placed.level].first = shown.tiles;
            if (placed.level == 0 && overhead.sharesWith({})) // It hides nothing, and nothing hides it.
                continue;
            if (placed.opacity < 1 || placed.tint.alpha() < 255 || shown.ink.mode != BlendMode::Normal
                || shown.layer().parallax != Vec{1, 1})
                continue;
            const BlockCuller::Level &level =
                m_art->blocks.update(shown.layer().id, shown.tiles, solidAbove, placed.limits, step);
            shown.tiles = level.exposed;
            blocksByLevel[placed.level].second = level.solid;
        }
    }
    m_art->blocks.trim(m_map);
}

// Row by row from the back, and each row from the bottom up. For blocks that gives the same picture as layer by layer,
// which is how other programs draw them; what stands on them is hidden by the hills in front and by no others.
std::vector<Composition::Standing> Composition::stackPieces(Pass pass, WorldRect area, bool withTops) const
{
    std::vector<const ShownLayer *> layers;
    for (const ShownLayer &layer : pass)
        layers.push_back(&layer);
    std::ranges::stable_sort(layers, {}, [](const ShownLayer *layer) { return layer->placed.level; });
    const Grid &grid = pass.front().placed.grid;
    const auto [lesser, greater] = std::minmax({std::abs(grid.stepQ().y), std::abs(grid.stepR().y)});
    const double pitch = lesser > 0 ? lesser : greater;
    // What is between two rows goes with the nearer, whose ground would otherwise cover its feet.
    const auto rowAt = [zero = grid.centre(Axial{}).y, pitch](double y) {
        return std::ceil((y - zero) / pitch - 1e-3);
    };

    std::vector<Standing> pieces;
    std::vector<Standing> tops;
    std::vector<Standing> upright;
    std::vector<Standing> shapes;
    const auto sameLevel = [](const ShownLayer *a, const ShownLayer *b) { return a->placed.level == b->placed.level; };
    for (const auto level : layers | std::views::chunk_by(sameLevel)) {
        for (const ShownLayer *layer : level) {
            if (layer->objects) {
                for (const ObjectItem *item : objectsIn(*layer, area))
                    (item->art ? upright : shapes).push_back({item->depth, layer, item});
                continue;
            }
            TileReader overhead(layer->overhead);
            forEachTileIn(*layer, area, [&](Gid gid, WorldPoint centre, Cell cell) {
                if (layer->placed.holdsBlocks || liesFlat(m_art->catalog.art(gid)))
                    pieces.push_back({centre.y, layer, nullptr, gid, centre, cell});
                else
                    upright.push_back({centre.y + m_art->catalog.art(gid).depth, layer, nullptr, gid, centre, cell});
                if (withTops && layer->placed.holdsBlocks && overhead.at(cell) == 0)
                    tops.push_back({centre.y, layer, nullptr, 0, centre, cell});
            });
        }
        std::ranges::stable_sort(upright, {}, &Standing::depth);
        for (std::vector<Standing> *later : {&tops, &upright}) {
            pieces.append_range(*later);
            later->clear();
        }
    }

    WorldRect span;
    for (Standing &piece : pieces) {
        piece.depth = rowAt(piece.depth);
        span = span.united(WorldRect::of({0, piece.depth}));
    }
    if (span.height() > 4.0 * static_cast<double>(pieces.size())) {
        std::ranges::stable_sort(pieces, {}, &Standing::depth);
    } else if (!pieces.empty()) {
        const auto slotOf = [&](const Standing &piece) { return static_cast<std::size_t>(piece.depth - span.top); };
        std::vector<std::size_t> starts(static_cast<std::size_t>(span.height()) + 2);
        for (const Standing &piece : pieces)
            ++starts[slotOf(piece) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<Standing> sorted(pieces.size());
        for (const Standing &piece : pieces)
            sorted[starts[slotOf(piece)]++] = piece;
        pieces = std::move(sorted);
    }
    pieces.append_range(shapes);
    return pieces;
}

} // namespace lozenge
