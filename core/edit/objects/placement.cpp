#include "core/edit/objects/placement.h"

#include "core/base/tr.h"
#include "core/map/footprint.h"
#include "core/project/project.h"

namespace lozenge {

Placer::Placer(const Map &map, const View &view, int layerId)
    : m_map(&map), m_layer(placeLayer(map, view, layerId)), m_ownGrid(m_layer.layer && hasOwnGrid(*m_layer.layer)),
      m_objects(map, m_layer)
{
}

bool Placer::standsOnCell(const Object &object) const
{
    return m_ownGrid || object.gid != 0 || object.shape == ObjectShape::Point;
}

bool Placer::upright() const
{
    return m_layer.grid.sides() == 4 && m_layer.grid.stepQ().y == 0 && m_layer.grid.stepR().x == 0;
}

/// From the spot to the middle of the picture. Stretched art keeps its corner on upright cells, else its foot.
Vec Placer::standingOffset(const Object &object, const ObjectGeometry &geometry) const
{
    const Vec size{geometry.box.width(), geometry.box.height()};
    const auto stretched = [size](Vec vector, Vec from) {
        return Vec{vector.x * size.x / from.x, vector.y * size.y / from.y};
    };
    const Vec anchor = tileAnchor(m_map->spec);
    Vec offset = upright() ? anchor : stretched(anchor, naturalTileSize(*m_map, object.gid));
    if (const Picture picture = m_map->picture(object.gid); !picture.isNull())
        offset = offset
            + stretched({1.0 * picture.offset.x(), 1.0 * picture.offset.y()},
                        {1.0 * picture.rect.width(), 1.0 * picture.rect.height()});
    if (const TileRef tile = m_map->tileRef(object.gid); tile && !m_ownGrid)
        offset = offset + footprintCentre(m_layer.grid, footprintOf(tile.tileset().tile(tile.id)));
    return offset + Vec{size.x / 2, -size.y / 2};
}

WorldPoint Placer::spot(const Object &object) const
{
    const ObjectGeometry where = geometry(object);
    return object.gid == 0 ? where.anchor : where.toWorld(where.box.centre()) - standingOffset(object, where);
}

void Placer::moveSpot(Object &object, WorldPoint to) const
{
    moveAnchor(object, object.gid == 0 ? to : to + (geometry(object).anchor - spot(object)));
}

WorldPoint Placer::centre(const Object &object) const
{
    const ObjectGeometry where = geometry(object);
    return where.toWorld(where.box.centre());
}

void Placer::moveCentre(Object &object, WorldPoint to) const
{
    moveAnchor(object, to + (geometry(object).anchor - centre(object)));
}

WorldPoint Placer::middle(const Object &object) const { return standsOnCell(object) ? spot(object) : centre(object); }

void Placer::moveMiddle(Object &object, WorldPoint to) const
{
    moveAnchor(object, to + (geometry(object).anchor - middle(object)));
}

void Placer::moveAnchor(Object &object, WorldPoint to) const
{
    const Vec position = m_objects.positionFor(object, to);
    if (length(position - object.position) > 1e-5)
        object.position = tidy(position);
}

WorldPoint Placer::nearestCorner(WorldPoint point) const
{
    const Grid &grid = m_layer.grid;
    const bool alongEdges = grid.sides() == 4 && std::abs(cross(m_map->objectProjection().xAxis, grid.stepQ())) < 1e-9;
    const WorldPoint centre = cellCentre(point);
    WorldPoint best = alongEdges ? centre + grid.corners().front() : centre;
    for (const Vec corner : grid.corners()) {
        if (length(centre + corner - point) < length(best - point))
            best = centre + corner;
    }
    return best;
}

WorldPoint Placer::snapSpot(const Object &object, WorldPoint point) const
{
    return standsOnCell(object) ? cellCentre(point) : nearestCorner(point);
}

bool Placer::allows(WorldPoint spot) const { return !m_ownGrid || m_layer.limits.contains(m_layer.pick(spot).cell); }

std::vector<SeenObject> placeObjects(const Map &map, const View &view, const std::vector<ObjectSlot> &found)
{
    std::vector<SeenObject> placed;
    placed.reserve(found.size());
    std::shared_ptr<const Placer> placer;
    for (const ObjectSlot slot : found) {
        if (!placer || placer->layer().layer->id != slot.layerId)
            placer = std::make_shared<Placer>(map, view, slot.layerId);
        placed.push_back({slot, &placer->layer().layer->objects[slot.index], placer});
    }
    return placed;
}

std::vector<SeenObject> editableSelection(ToolContext &context)
{
    std::vector<SeenObject> selected = placeObjects(context.map(), context.look.view,
                                                    findObjects(context.map(), context.document.selection().objects));
    for (const SeenObject &each : selected) {
        if (!requireEditable(context, each.placer->layer()))
            return {};
    }
    return selected;
}

bool sentToBackground(ToolContext &context, const QString &text, const std::function<void(ToolContext &)> &command,
                      std::optional<qsizetype> objects)
{
    // The scratch document has no runner, so the command gets past this the second time.
    if (objects.value_or(context.document.selection().objects.size()) <= kMostObjectsAtOnce
        || !context.document.project().runsInBackground())
        return false;
    context.document.run(
        text, [look = context.look, camera = context.camera, command](Map map, Selection selection, Progress &) {
            const std::unique_ptr<Document> scratch = Document::scratch(std::move(map), std::move(selection));
            Scene unused;
            QString refusal;
            ToolContext inner{*scratch, unused, look, camera, [&refusal](const Notice &notice) {
                                  if (notice.isProblem)
                                      refusal = notice.text;
                              }};
            command(inner);
            Edited edited(scratch->map(), scratch->selection());
            edited.refusal = refusal;
            return edited;
        });
    return true;
}

QString offGridMessage() { return Tr::tr("Objects on this layer must stay on the map."); }

Vec naturalTileSize(const Map &map, Gid gid)
{
    const TileRef tile = map.tileRef(gid);
    QSize size = map.picture(gid).rect.size();
    if (size.isEmpty() && tile)
        size = tile.tileset().tileSize;
    if (size.isEmpty() || (tile && tile.tileset().renderAtGridSize))
        size = {map.spec.cellWidth, map.spec.cellHeight};
    return {1.0 * size.width(), 1.0 * size.height()};
}

double tidy(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

double tidyAngle(double degrees)
{
    const double angle = tidy(std::remainder(degrees, 360));
    return angle == -180 ? 180 : angle;
}

} // namespace lozenge
