#include "core/edit/tilesets/collision_outlines.h"

#include "core/edit/objects/tools/object_frame.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/symmetry.h"
#include "core/edit/tilesets/collision_stage.h"
#include "core/map/footprint.h"
#include "core/map/turn_flags.h"
#include "core/render/art/turned_tiles.h"

namespace lozenge {
namespace {

class CollisionOutliner {
public:
    CollisionOutliner(const Map &map, int turn) : m_map(map), m_turn(turn) {}

    void addTile(const PlacedLayer &placed, Cell cell, Gid stored)
    {
        const Gid gid = shown(stored);
        if (shapesOf(gid).empty())
            return;
        const Vec size = naturalTileSize(m_map, gid);
        const bool onItsSide = (gid & kFlipDiagonal) != 0 && !flagsTurnBySixths(m_map.spec);
        const QPoint offset = m_map.picture(gid).offset;
        const WorldPoint centre = placed.shiftedGrid().centre(cell) + tileAnchor(m_map.spec)
            + shiftOf(placed.grid, stored, gid) + Vec{1.0 * offset.x(), 1.0 * offset.y()}
            + (onItsSide ? Vec{size.y, -size.x} : Vec{size.x, -size.y}) / 2;
        add(gid, Affine{.shift = centre - WorldPoint{}} * flagEffect(m_map.spec, gid), size);
    }

    void addObject(const Placer &placer, const Object &object)
    {
        const Gid gid = facingOf(m_map, object.gid, m_turn);
        if (gid == 0 || shapesOf(gid).empty())
            return;
        const ObjectGeometry where = placer.geometry(object);
        add(gid, where.toWorld * Affine{.shift = where.box.centre() - WorldPoint{}} * flagEffect(m_map.spec, gid),
            {where.box.width(), where.box.height()});
    }

    std::vector<Mark> marks;

private:
    /// In a turned view, art goes to the middle of its turned footprint.
    Vec shiftOf(const Grid &turned, Gid stored, Gid gid) const
    {
        const std::vector<Axial> cells = m_turn == 0 ? std::vector<Axial>() : footprintOfGid(m_map, stored);
        if (cells.size() < 2)
            return {};
        const std::vector<Axial> drawnFor = footprintOfGid(m_map, gid);
        return footprintCentre(turned, cells) - footprintCentre(m_map.grid(), drawnFor.size() > 1 ? drawnFor : cells);
    }

    Gid shown(Gid gid)
    {
        if (!m_shown.contains(gid))
            m_shown.insert(gid, turnedTile(m_map, gid, m_turn).gid);
        return m_shown.value(gid);
    }

    /// In a frame in which the picture reaches from -1/2 to 1/2.
    const std::vector<Mark> &shapesOf(Gid gid)
    {
        const auto [known, isNew] = m_shapes.try_emplace(withoutFlags(gid));
        const TileRef ref = isNew ? m_map.tileRef(gid) : TileRef{};
        const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
        if (!tile || tile->collision.empty() || ref.tileset().picture(ref.id).isNull())
            return known->second;
        const Map stage = collisionStage(ref.tileset(), ref.id);
        const WorldRect box = stagePictureBounds(stage);
        const Placer placer(stage, {}, stage.layers.back().id);
        for (const Object &shape : stageShapes(stage)) {
            Mark &mark = known->second.emplace_back(outlineMark(placer, shape, Mark::Tone::Bad));
            mark.kind = mark.kind == Mark::Kind::Outline ? Mark::Kind::Area : mark.kind;
            for (WorldPoint &point : mark.points)
                point = {(point.x - box.centre().x) / box.width(), (point.y - box.centre().y) / box.height()};
        }
        return known->second;
    }

    void add(Gid gid, const Affine &fromCentre, Vec size)
    {
        const Affine toWorld = fromCentre * Affine{{size.x, 0}, {0, size.y}, {}};
        for (const Mark &shape : shapesOf(gid))
            std::ranges::transform(shape.points, marks.emplace_back(shape).points.begin(), toWorld);
    }

    const Map &m_map;
    int m_turn;
    QHash<Gid, Gid> m_shown;
    std::unordered_map<Gid, std::vector<Mark>> m_shapes;
};

} // namespace

std::vector<Mark> collisionOutlines(const Map &map, const View &view, WorldRect area, const std::vector<Hit> &objects)
{
    constexpr double kTallestArt = 256; // Pixels.
    CollisionOutliner outliner(map, view.turn);
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        if (placed.layer->kind != LayerKind::Tiles || !placed.visible || placed.below)
            continue;
        const CellRect cells = placed.shiftedGrid().visibleRange(area.grown(kTallestArt)).intersected(placed.limits);
        if (cells.area() > kLargeEdit)
            return {};
        TileReader reader(placed.layer->cells);
        cellsOf(cells).forEach([&](Cell cell) {
            if (const Gid gid = reader.at(cell))
                outliner.addTile(placed, cell, gid);
        });
    }
    std::vector<ObjectSlot> found;
    found.reserve(objects.size());
    for (const Hit &hit : objects)
        found.push_back({hit.layerId, hit.objectIndex});
    for (const SeenObject &each : placeObjects(map, view, found))
        outliner.addObject(*each.placer, *each.object);
    return std::move(outliner.marks);
}

} // namespace lozenge
