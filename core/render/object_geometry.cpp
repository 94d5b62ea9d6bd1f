#include "core/render/object_geometry.h"

#include "core/geometry/camera.h"
#include "core/map/conventions.h"
#include "core/map/footprint.h"
#include "core/render/art/turned_tiles.h"
#include "core/render/object_placer.h"
#include "core/render/raster/surface.h"

#include <numbers>

namespace lozenge {
namespace {

/// A layer with a grid of its own is carried along by the map's turn, and does not count the steps itself.
int turnOfLayer(const Map &map, const PlacedLayer &layer, const Affine &turn)
{
    if (layer.grid.turnSteps() != 0 || turn == Affine{})
        return layer.grid.turnSteps();
    const Grid grid = map.grid();
    for (int steps = 1; steps < grid.sides(); ++steps) {
        if (grid.turned(steps).turnAffine() == turn)
            return steps;
    }
    return 0;
}

Vec pivotOf(ObjectAlignment alignment, const Affine &projection)
{
    if (alignment == ObjectAlignment::Unspecified) // On diamonds, a cell's lowest corner is under its centre.
        return {projection.xAxis.x == -projection.yAxis.x && projection.xAxis.y == 0.5 ? 0.5 : 0, 1};
    const int place = static_cast<int>(alignment) - static_cast<int>(ObjectAlignment::TopLeft);
    const int row = place / 3;
    return {place % 3 / 2.0, row / 2.0};
}

Affine rotationAbout(WorldPoint anchor, double degrees)
{
    if (degrees == 0)
        return {.shift = anchor - WorldPoint{}};
    return {rotated({1, 0}, degrees), rotated({0, 1}, degrees), anchor - WorldPoint{}};
}

WorldRect boxBetween(Vec a, Vec b) { return WorldRect::of({a.x, a.y}).united(WorldRect::of({b.x, b.y})); }

bool hasPoints(const Object &object)
{
    return object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline;
}

WorldRect boxOfShape(const Object &object)
{
    if (object.shape == ObjectShape::Text && (object.size.x <= 0 || object.size.y <= 0)) {
        const ObjectText &text = *object.text;
        const auto lines = static_cast<double>(text.text.count(u'\n') + 1);
        return boxBetween({}, Vec{0.7 * static_cast<double>(text.text.size()), 1.3 * lines} * text.pixelSize);
    }
    if (!hasPoints(object))
        return boxBetween({}, object.shape == ObjectShape::Point ? Vec{} : object.size);
    WorldRect box;
    for (const Vec point : object.points)
        box = box.united(WorldRect::of({point.x, point.y}));
    return box.empty() ? WorldRect::of({}) : box;
}

void appendRoundedBox(std::vector<WorldPoint> &points, WorldRect box, Vec radius, int pieces)
{
    const double angle = std::numbers::pi / 2 / pieces;
    const Vec turn{std::cos(angle), std::sin(angle)};
    Vec start{1, 0};
    for (const WorldPoint middle : {WorldPoint{box.right - radius.x, box.bottom - radius.y},
                                    {box.left + radius.x, box.bottom - radius.y},
                                    {box.left + radius.x, box.top + radius.y},
                                    {box.right - radius.x, box.top + radius.y}}) {
        const Vec end{-start.y, start.x};
        Vec way = start;
        for (int i = 0; i <= pieces; ++i) {
            const WorldPoint point = middle + Vec{way.x * radius.x, way.y * radius.y};
            if (i > 0 || points.empty()
                || std::abs(points.back().x - point.x) + std::abs(points.back().y - point.y) > 1e-9)
                points.push_back(point);
            way = i + 1 == pieces ? end : Vec{way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
        }
        start = end;
    }
}

} // namespace

WorldRect ObjectGeometry::worldBounds() const { return boundsOf(toWorld, box); }

ObjectPlacer::ObjectPlacer(const Map &map, const PlacedLayer &layer)
    : m_map(map), m_layer(layer), m_projection(map.objectProjection()), m_turnAffine(layer.grid.turnAffine()),
      m_turn(turnOfLayer(map, layer, m_turnAffine)), m_tileAnchor(tileAnchor(map.spec))
{
}

const ObjectPlacer::TileFacts &ObjectPlacer::factsOf(Gid gid)
{
    if (const auto known = m_tiles.constFind(gid); known != m_tiles.cend())
        return *known;
    const TileRef ref = m_map.tileRef(gid);
    TileFacts facts;
    facts.picture = m_map.picture(facingOf(m_map, gid, m_turn));
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    facts.walks = tile && tile->className == kWalkerClass;
    facts.keepsAspect = ref && ref.tileset().preserveAspect;
    QSize size = facts.picture.rect.size();
    if (size.isEmpty() && ref)
        size = ref.tileset().tileSize;
    if (size.isEmpty())
        size = {m_map.spec.cellWidth, m_map.spec.cellHeight};
    facts.size = {1.0 * size.width(), 1.0 * size.height()};
    facts.offset = {1.0 * facts.picture.offset.x(), 1.0 * facts.picture.offset.y()};
    facts.pivot = pivotOf(ref ? ref.tileset().objectAlignment : ObjectAlignment::Unspecified, m_projection);
    if (const std::vector<Axial> cells = footprintOfGid(m_map, gid); cells.size() > 1) {
        facts.hasFootprint = true;
        facts.footprintMiddle = footprintCentre(m_map.grid(), cells);
    }
    return *m_tiles.insert(gid, facts);
}

ObjectPlacer::TilePose ObjectPlacer::poseOf(const Object &object, const TileFacts &facts) const
{
    const Vec size{object.size.x == 0 ? facts.size.x : object.size.x,
                   object.size.y == 0 ? facts.size.y : object.size.y};
    const Vec corner{-size.x * facts.pivot.x, -size.y * facts.pivot.y};
    Vec scale{size.x / facts.size.x, size.y / facts.size.y};
    if (facts.keepsAspect)
        scale.x = scale.y = std::min(scale.x, scale.y);
    const Vec offset{facts.offset.x * scale.x, facts.offset.y * scale.y};
    TilePose pose;
    pose.box = boxBetween(corner + offset, corner + offset + size);
    // A walker stands where its tile's cell has its centre, which need not be under the middle of the picture.
    const bool walks = object.className.isEmpty() ? facts.walks : object.className == kWalkerClass;
    pose.toFoot = {walks ? corner.x - m_tileAnchor.x : pose.box.centre().x,
                   corner.y + size.y - m_tileAnchor.y + facts.footprintMiddle.y};
    pose.glides = m_turn != 0 && (facts.hasFootprint || walks);
    return pose;
}

std::optional<ObjectArt> ObjectPlacer::artOf(const Object &object) const
{
    return m_map.game ? m_map.game->object(object, m_turn) : std::nullopt;
}

PlacedObject ObjectPlacer::place(const Object &object)
{
    using enum PlacedObject::Kind;
    const WorldPoint unturned = m_projection(WorldPoint{} + object.position);
    PlacedObject placed;
    if (object.gid != 0) {
        const TileFacts &facts = factsOf(object.gid);
        const TilePose pose = poseOf(object, facts);
        const WorldPoint foot = unturned + pose.toFoot;
        const Vec moved = (pose.glides ? m_turnAffine(foot) : m_layer.grid.turnPoint(foot)) - foot + m_layer.shift;
        placed.kind = Tile;
        placed.anchor = unturned + moved;
        placed.foot = foot + moved;
        placed.toWorld = rotationAbout(placed.anchor, object.rotation);
        placed.box = pose.box;
        placed.picture = facts.picture;
    } else if (std::optional<ObjectArt> art = artOf(object)) {
        const QRect rect(art->picture.offset, art->picture.isNull() ? QSize(0, 0) : art->picture.rect.size());
        placed.kind = rect.isEmpty() ? Nothing : art->flat ? FlatArt : Art;
        placed.anchor = placed.foot = m_layer.grid.turnPoint(unturned) + m_layer.shift;
        placed.toWorld = rotationAbout(placed.anchor, 0);
        placed.box =
            WorldRect{0, 0, 1.0 * rect.width(), 1.0 * rect.height()}.translated({1.0 * rect.x(), 1.0 * rect.y()});
        placed.picture = std::move(art->picture);
    } else {
        placed.kind = object.shape == ObjectShape::Text ? Text : Shape;
        placed.anchor = placed.foot = m_turnAffine(unturned) + m_layer.shift;
        placed.toWorld = rotationAbout({}, object.rotation);
        if (placed.kind == Shape)
            placed.toWorld = m_turnAffine * placed.toWorld * m_projection;
        placed.toWorld.shift = placed.anchor - WorldPoint{};
        placed.box = boxOfShape(object);
    }
    return placed;
}

Vec ObjectPlacer::positionFor(const Object &object, WorldPoint anchor)
{
    const TilePose pose = object.gid != 0 ? poseOf(object, factsOf(object.gid)) : TilePose{.glides = !artOf(object)};
    WorldPoint point = anchor - m_layer.shift;
    if (m_turn != 0) {
        const WorldPoint foot = point + pose.toFoot;
        point = (pose.glides ? m_turnAffine.inverted()(foot) : m_layer.grid.unturnPoint(foot)) - pose.toFoot;
    }
    // Dividing last gives whole numbers back exactly.
    const Vec offset = point - WorldPoint{} - m_projection.shift;
    const double area = cross(m_projection.xAxis, m_projection.yAxis);
    return Vec{cross(offset, m_projection.yAxis), cross(m_projection.xAxis, offset)} / area;
}

void appendOwnOutline(std::vector<WorldPoint> &points, const Object &object, const ObjectGeometry &geometry, int pieces)
{
    const WorldRect box = geometry.box;
    const bool isShape = object.gid == 0 && geometry.picture.isNull();
    const Vec half{box.width() / 2, box.height() / 2};
    if (half == Vec{}) {
        points.push_back({box.left, box.top});
    } else if (isShape && hasPoints(object)) {
        for (const Vec point : object.points)
            points.push_back({point.x, point.y});
    } else if (isShape && object.shape == ObjectShape::Ellipse) {
        appendRoundedBox(points, box, half, pieces);
    } else if (isShape && object.shape == ObjectShape::Capsule) {
        appendRoundedBox(points, box, Vec{1, 1} * std::min(half.x, half.y), pieces);
    } else {
        points.insert(points.end(),
                      {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}});
    }
}

ObjectGeometry objectGeometry(const Map &map, const PlacedLayer &layer, const Object &object)
{
    return ObjectPlacer(map, layer).place(object);
}

std::vector<WorldPoint> objectOutline(const Object &object, const ObjectGeometry &geometry)
{
    std::vector<WorldPoint> points;
    appendOwnOutline(points, object, geometry, 12);
    for (WorldPoint &point : points)
        point = geometry.toWorld(point);
    return points;
}

Vec positionFor(const Map &map, const PlacedLayer &layer, const Object &object, WorldPoint anchor)
{
    return ObjectPlacer(map, layer).positionFor(object, anchor);
}

} // namespace lozenge
