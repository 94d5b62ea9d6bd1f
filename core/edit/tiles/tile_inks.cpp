// The inks that put tiles down and take them away.
#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_block.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/weighted_tiles.h"

#include <set>

namespace lozenge {
namespace {

constexpr qsizetype kMostOutlinedPieces = 1024;

class StampInk : public Ink {
public:
    StampInk(const Map &map, PaintTarget target, Stamp stamp, InkSettings settings)
        : m_target(std::move(target)), m_stamp(std::move(stamp)), m_settings(settings), m_buildings(map)
    {
        const LatticeMap seen = m_target.grid.turn(m_target.grid.turnSteps());
        for (Stamp::Piece &piece : m_stamp.pieces) {
            piece.at = seen(piece.at);
            m_hasRules = m_hasRules || m_buildings.hasRules(piece.gid);
            const TileRef ref = settings.random ? map.tileRef(piece.gid) : TileRef{};
            const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
            if (settings.random)
                m_chances.add(piece.gid, tile ? tile->probability : 1);
        }
    }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        const Grid &grid = m_target.grid;
        if (isCellByCell() && m_settings.size > 1) {
            fill(map, sweptCells(grid, stroke, m_settings.size));
            return {brushOutline(grid, stroke.to, m_settings.size), {}};
        }
        // Objects would pile up along a drag, so a stamp that has some goes down once, or along a line.
        if (carriesObjects() && !stroke.ruled)
            return stroke.continued ? InkOutcome{} : place(map, m_stamp, stroke.from.axial);
        const std::vector<Axial> path = grid.line(stroke.from.axial, stroke.to.axial);
        const bool apart = !isCellByCell() && (stroke.ruled || m_stamp.pieces.size() > kMostOutlinedPieces);
        std::set<Axial> shape;
        for (qsizetype i = 0; apart && path.size() > 1 && i < m_stamp.pieces.size(); ++i)
            shape.insert(m_stamp.pieces[i].at);
        InkOutcome outcome;
        Axial last = path.front();
        for (const Axial cell : std::span(path).subspan(stroke.continued && path.size() > 1 ? 1 : 0)) {
            const bool overlaps =
                std::ranges::any_of(shape, [&](Axial at) { return shape.contains(at + cell - last); });
            if (overlaps && cell != path.front() && (stroke.ruled || cell != path.back()))
                continue;
            last = cell;
            if (!m_settings.random)
                outcome = place(map, m_stamp, cell);
            else if (const Gid gid = randomTile(grid.toCell(cell)))
                outcome = place(map, Stamp::of(gid), cell);
        }
        return outcome;
    }

    InkOutcome fill(Map &map, const CellSet &wanted) const override
    {
        const CellSet cells = m_target.allowed(wanted);
        if (cells.empty())
            return {};
        if (m_settings.random) {
            fillLayer(map, m_target.layerId, cells, [&](Cell cell) { return randomTile(cell); });
            return {};
        }
        const CellRect box = cells.bounds();
        const std::vector<int> layers = layersFor(map, m_stamp);
        for (int layer = 0; layer < std::ssize(layers); ++layer) {
            const StampPattern pattern(m_target.grid, m_stamp, layer, {box.left, box.top});
            if (layers[layer] != 0)
                fillLayer(map, layers[layer], cells,
                          [&](Cell cell) { return pattern.at(m_target.grid.toAxial(cell)); });
        }
        return {};
    }

private:
    bool carriesObjects() const { return m_stamp.objects && !m_settings.random; }
    bool isCellByCell() const { return m_settings.random || (m_stamp.pieces.size() == 1 && !m_stamp.objects); }
    /// 0 for a cell that the density leaves alone.
    Gid randomTile(Cell cell) const
    {
        const bool isLeftOut = m_settings.density < 100 && chanceAt(cell, ~m_settings.seed) * 100 >= m_settings.density;
        return isLeftOut ? 0 : m_chances.choose(cell, m_settings.seed);
    }

    std::vector<int> layersFor(Map &map, const Stamp &stamp) const
    {
        return layersNamed(map, m_target.layerId, m_target.elevation, stamp.layers);
    }

    QString obstacle(const Map &map, int layerId, Gid gid, Cell cell) const
    {
        return m_buildings.obstacle(map, layerId, m_target.elevation, gid, cell);
    }

    /// Plain tiles go first, as they may be the ground that the others need. If one of those is refused, all is.
    InkOutcome place(Map &map, const Stamp &stamp, Axial origin) const
    {
        const Grid &grid = m_target.grid;
        const std::optional<Map> before = m_hasRules || stamp.objects ? std::optional(map) : std::nullopt;
        const std::vector<int> layers = layersFor(map, stamp);
        InkOutcome outcome;
        for (const Stamp::Piece &piece : stamp.pieces) {
            const Cell cell = grid.toCell(origin + piece.at);
            if (layers[piece.layer] == 0 || m_buildings.hasRules(piece.gid) || !m_target.allows(cell))
                continue;
            if (const QString problem = obstacle(map, layers[piece.layer], piece.gid, cell); !problem.isEmpty())
                outcome.refuse(m_target, cell, problem);
            else
                map.findLayer(layers[piece.layer])->cells.set(cell, piece.gid);
        }
        bool refused = false;
        for (const Stamp::Piece &piece : stamp.pieces) {
            const Cell cell = grid.toCell(origin + piece.at);
            if (m_hasRules && layers[piece.layer] != 0 && m_buildings.hasRules(piece.gid))
                refused = !m_buildings.build(map, m_target, layers[piece.layer], piece.gid, cell, outcome) || refused;
        }
        if (stamp.objects && !refused && m_target.allows(grid.toCell(origin))) {
            const int top = layers.back() != 0 ? layers.back() : m_target.layerId;
            const auto copies =
                dropCopies(map, *stamp.objects, grid.toCell(origin), top, std::max(0, m_target.elevation));
            refused = !copies;
            if (refused)
                outcome.refuse(m_target, grid.toCell(origin), copies.error().message());
        }
        if (refused)
            map = *before;
        if (stamp.pieces.size() > 1 && stamp.pieces.size() <= kMostOutlinedPieces)
            outline(stamp, origin, outcome);
        return outcome;
    }

    void outline(const Stamp &stamp, Axial origin, InkOutcome &outcome) const
    {
        CellSet cells;
        for (const Stamp::Piece &piece : stamp.pieces)
            cells.insert(m_target.grid.toCell(origin + piece.at));
        std::ranges::move(outlineMarks(m_target.grid, cells, Mark::Tone::Accent), std::back_inserter(outcome.marks));
    }

    template <class Choose>
    void fillLayer(Map &map, int layerId, CellSet cells, Choose choose) const
    {
        TileData &data = map.findLayer(layerId)->cells;
        cells.subtract(m_buildings.touching(data, cells));
        if (m_hasRules) {
            cells.forEach([&](Cell cell) {
                const Gid gid = choose(cell);
                const auto isFree = [&](Cell at) {
                    return cells.contains(at) && m_target.levelAt(at) == m_target.levelAt(cell)
                        && obstacle(map, layerId, gid, at).isEmpty();
                };
                if (gid != 0 && std::ranges::all_of(m_buildings.covered(cell, gid), isFree))
                    data.set(cell, gid);
            });
        } else if (m_stamp.pieces.size() == 1 && m_settings.density == 100) {
            setCells(data, cells, m_stamp.pieces.first().gid);
        } else {
            TileWriter writer(data);
            cells.forEach([&](Cell cell) {
                if (const Gid gid = choose(cell))
                    writer[cell] = gid;
            });
        }
    }

    PaintTarget m_target;
    Stamp m_stamp; ///< On the lattice of the target, which may be turned.
    InkSettings m_settings;
    Buildings m_buildings;
    WeightedTiles m_chances;
    bool m_hasRules = false;
};

class EraserInk : public Ink {
public:
    EraserInk(const Map &map, PaintTarget target, std::vector<int> layerIds, int size)
        : m_target(std::move(target)), m_layerIds(std::move(layerIds)), m_size(size), m_buildings(map)
    {
    }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        const Grid &grid = m_target.grid;
        CellSet shown = sweptCells(grid, {stroke.to, stroke.to}, m_size);
        for (const int id : m_layerIds)
            shown.unite(m_buildings.touching(map.findLayer(id)->cells, shown));
        fill(map, sweptCells(grid, stroke, m_size));
        return {outlineMarks(grid, shown, Mark::Tone::Bad), {}};
    }

    InkOutcome fill(Map &map, const CellSet &wanted) const override
    {
        eraseCells(map, m_layerIds, m_target.allowed(wanted));
        return {};
    }

private:
    PaintTarget m_target;
    std::vector<int> m_layerIds;
    int m_size;
    Buildings m_buildings;
};

} // namespace

std::shared_ptr<const Ink> stampInk(const Map &map, PaintTarget target, Stamp stamp, InkSettings settings)
{
    return std::make_shared<StampInk>(map, std::move(target), std::move(stamp), settings);
}

std::shared_ptr<const Ink> eraserInk(const Map &map, PaintTarget target, std::vector<int> layerIds, int size)
{
    return std::make_shared<EraserInk>(map, std::move(target), std::move(layerIds), size);
}

} // namespace lozenge
