// The inks that put tiles down and take them away.
#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/weighted_tiles.h"
#include "core/map/tr.h"

#include <set>

namespace lozenge {
namespace {

constexpr qsizetype kMostOutlinedPieces = 1024;

std::vector<Mark> brushOutline(const Grid &grid, WorldPoint at, int size)
{
    return size > 1 ? outlineMarks(grid, sweptCells(grid, {at, at}, size), Mark::Tone::Accent) : std::vector<Mark>{};
}

class StampInk : public Ink {
public:
    StampInk(const Map &map, PaintTarget target, Stamp stamp, InkSettings settings)
        : m_target(std::move(target)), m_stamp(std::move(stamp)), m_settings(settings), m_buildings(map)
    {
        for (const Stamp::Piece &piece : std::as_const(m_stamp.pieces)) {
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
        const std::vector<Axial> path = grid.line(grid.pick(stroke.from).axial, grid.pick(stroke.to).axial);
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
            outcome = place(map, m_settings.random ? Stamp::of(randomTile(grid.toCell(cell))) : m_stamp, cell);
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
    bool isCellByCell() const { return m_settings.random || m_stamp.pieces.size() == 1; }
    Gid randomTile(Cell cell) const { return m_chances.choose(cell, m_settings.seed); }

    /// By name, on the target's elevation. Missing layers are made; 0 stands for one that is locked or hidden.
    std::vector<int> layersFor(Map &map, const Stamp &stamp) const
    {
        std::vector<int> ids;
        int below = m_target.layerId;
        QSet<int> taken;
        for (const QString &name : stamp.layers) {
            const std::vector<PlacedLayer> layers =
                tileLayersOn(map, {.elevation = m_target.elevation}, m_target.elevation);
            const auto found = std::ranges::find_if(layers, [&](const PlacedLayer &placed) {
                return placed.layer->name == name && !taken.contains(placed.layer->id);
            });
            const bool usable = found == layers.end() || isPaintable(*found);
            below = found == layers.end() ? insertTileLayer(map, below, name) : found->layer->id;
            taken.insert(below);
            ids.push_back(usable ? below : 0);
        }
        return ids.empty() ? std::vector{m_target.layerId} : ids;
    }

    QString obstacle(const Map &map, int layerId, Gid gid, Cell cell) const
    {
        if (map.contains(cell) && !m_target.allows(cell))
            return Tr::tr("It would reach outside the selection.");
        return m_buildings.obstacle(map, layerId, m_target.elevation, gid, cell);
    }

    /// Plain tiles go first, as they may be the ground that the others need. If one of those is refused, all is.
    InkOutcome place(Map &map, const Stamp &stamp, Axial origin) const
    {
        const Grid &grid = m_target.grid;
        const std::optional<Map> before = m_hasRules ? std::optional(map) : std::nullopt;
        const std::vector<int> layers = layersFor(map, stamp);
        InkOutcome outcome;
        for (const Stamp::Piece &piece : stamp.pieces) {
            const Cell cell = grid.toCell(origin + piece.at);
            if (layers[piece.layer] == 0 || m_buildings.hasRules(piece.gid) || !m_target.allows(cell))
                continue;
            if (const QString problem = obstacle(map, layers[piece.layer], piece.gid, cell); !problem.isEmpty())
                refuse(outcome, cell, problem);
            else
                map.findLayer(layers[piece.layer])->cells.set(cell, piece.gid);
        }
        bool refused = false;
        for (const Stamp::Piece &piece : stamp.pieces) {
            if (m_hasRules && layers[piece.layer] != 0 && m_buildings.hasRules(piece.gid))
                refused =
                    !build(map, layers[piece.layer], piece.gid, grid.toCell(origin + piece.at), outcome) || refused;
        }
        if (refused)
            map = *before;
        if (stamp.pieces.size() > 1 && stamp.pieces.size() <= kMostOutlinedPieces)
            outline(stamp, origin, outcome);
        return outcome;
    }

    bool build(Map &map, int layerId, Gid gid, Cell owner, InkOutcome &outcome) const
    {
        bool allowed = true;
        for (const Cell cell : m_buildings.covered(owner, gid)) {
            if (const QString problem = obstacle(map, layerId, gid, cell); !problem.isEmpty()) {
                allowed = false;
                refuse(outcome, cell, problem);
            } else if (std::ssize(outcome.marks) < kMostOutlinedPieces) {
                outcome.marks.push_back(m_target.cellMark(m_target.grid.toAxial(cell), Mark::Tone::Good));
            }
        }
        if (allowed)
            map.findLayer(layerId)->cells.set(owner, gid);
        return allowed;
    }

    void refuse(InkOutcome &outcome, Cell cell, const QString &problem) const
    {
        if (outcome.problem.isEmpty())
            outcome.problem = problem;
        if (std::ssize(outcome.marks) < 2 * kMostOutlinedPieces)
            outcome.marks.push_back(m_target.cellMark(m_target.grid.toAxial(cell), Mark::Tone::Bad));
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
                    return cells.contains(at) && obstacle(map, layerId, gid, at).isEmpty();
                };
                if (gid != 0 && std::ranges::all_of(m_buildings.covered(cell, gid), isFree))
                    data.set(cell, gid);
            });
        } else if (m_stamp.pieces.size() == 1) {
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
    Stamp m_stamp;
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
        const CellSet cells = m_target.allowed(wanted);
        for (const int id : m_layerIds) {
            TileData &data = map.findLayer(id)->cells;
            setCells(data, m_buildings.withOwners(data, cells), 0);
        }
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
