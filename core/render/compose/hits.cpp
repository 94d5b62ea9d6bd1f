// What a composition shows at a point.
#include "core/map/qt_geometry.h"
#include "core/render/compose/composition.h"

namespace lozenge {
namespace {

enum class Touch : std::uint8_t { None, Inside, Direct };

/// Shadows and soft edges do not count, but art that is translucent throughout does.
bool showsAt(const Texture &texture, WorldRect box, WorldPoint point)
{
    const int alpha = qAlpha(texture.pixels().sample(box, point));
    return alpha > 0 && (alpha >= 128 || 2 * alpha >= texture.peakAlpha());
}

double distanceToSegment(WorldPoint point, WorldPoint from, WorldPoint to)
{
    const Vec way = to - from;
    const double part = way == Vec{} ? 0 : std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0);
    return length(point - (from + way * part));
}

Touch touchOf(const ShownLayer &layer, const ObjectItem &item, WorldPoint point, double tolerance, qint64 milliseconds)
{
    const Object &object = layer.layer().objects[item.index];
    const PlacedObject placed = layer.objects->place(object);
    if (item.art) {
        const Texture &texture = *item.art->at(milliseconds).texture;
        const WorldRect box = layer.objects->pictureBox(object, placed);
        return showsAt(texture, box, placed.toWorld.inverted()(point)) ? Touch::Direct : Touch::None;
    }
    const std::vector<WorldPoint> outline = objectOutline(object, placed);
    const bool closed = object.shape != ObjectShape::Polyline || outline.size() == 1;
    for (std::size_t i = closed ? 0 : 1; i < outline.size(); ++i) {
        if (distanceToSegment(point, outline[(i == 0 ? outline.size() : i) - 1], outline[i]) <= tolerance)
            return Touch::Direct;
    }
    if (!closed || !toQt(std::span(outline)).containsPoint(toQt(point), Qt::OddEvenFill))
        return Touch::None;
    return item.kind == PlacedObject::Kind::Text ? Touch::Direct : Touch::Inside;
}

bool tileShowsAt(const ShownLayer &layer, const TileArt &art, WorldPoint centre, WorldPoint point)
{
    const WorldPoint inArt = WorldPoint{} + (point - layer.placed.shift - centre);
    return art.box.contains(inArt) && showsAt(*art.texture, art.box, inArt);
}

} // namespace

std::vector<Hit> Composition::hitsAt(WorldPoint point, double tolerance) const
{
    // From very far, a few pixels of the screen hold more cells than could be walked.
    tolerance = std::min(tolerance, 48.0 * std::min(m_map.spec.cellWidth, m_map.spec.cellHeight));
    std::vector<Hit> hits;
    for (const Pass pass : passesOf(m_layers)) {
        if (pass.front().placed.below)
            continue;
        std::vector<Hit> direct;
        std::vector<std::pair<double, Hit>> around; // The shapes that hold the point, with the areas of their boxes.
        forEachPiece(
            pass, WorldRect::of(point).grown(tolerance),
            [&](const ShownLayer &layer, Gid gid, WorldPoint centre, Cell cell) {
                if (tileShowsAt(layer, m_art->catalog.art(gid).at(m_look.milliseconds), centre, point))
                    direct.push_back({layer.layer().id, 0, -1, cell, gid});
            },
            [&](const ShownLayer &layer, const ObjectItem &item) {
                const Touch touch = touchOf(layer, item, point - layer.placed.shift, tolerance, m_look.milliseconds);
                const Hit hit{layer.layer().id, item.id, item.index, {}, layer.layer().objects[item.index].gid};
                if (touch == Touch::Direct)
                    direct.push_back(hit);
                else if (touch == Touch::Inside)
                    around.emplace_back(item.bounds.width() * item.bounds.height(), hit);
            });
        std::ranges::stable_sort(around, std::greater(), &std::pair<double, Hit>::first);
        for (const auto &[area, hit] : around)
            hits.push_back(hit);
        hits.insert(hits.end(), direct.begin(), direct.end());
    }
    std::ranges::reverse(hits);
    return hits;
}

void Composition::fadeWhatHides(WorldPoint point)
{
    const qint64 now = m_look.milliseconds;
    int stackId = 0;
    Vec onStack;
    for (ShownLayer &layer : m_layers) {
        const PlacedLayer &placed = layer.placed;
        if (placed.stackId != 0 && std::exchange(stackId, placed.stackId) != stackId)
            onStack = placeLayer(m_map, m_look.view, stackId).pick(point).fromOrigin;
        // A layer's offset lifts its art off the ground, so where the art stands is taken without it. On a stack the
        // ground is the face that is seen.
        const WorldPoint ground =
            placed.stackId != 0 ? placed.grid.origin() + onStack : point - (placed.shift - placed.offset);
        if (layer.objects) {
            for (const ObjectItem *item : objectsIn(layer, WorldRect::of(point))) {
                if (item->art && item->band > 0 && item->depth > ground.y
                    && touchOf(layer, *item, point - layer.placed.shift, 0, now) == Touch::Direct)
                    layer.fadedObjects.push_back(item->index);
            }
        } else if (layer.layer().kind == LayerKind::Tiles && !placed.holdsBlocks) {
            const Cell under = placed.pick(ground + placed.shift).cell;
            forEachTileIn(layer, WorldRect::of(point), [&](Gid gid, WorldPoint centre, Cell cell) {
                const TileArt &art = m_art->catalog.art(gid);
                const bool raised = (placed.stackId == 0 && placed.offset.y < -m_art->catalog.shape().box.height() / 2)
                    || !liesFlat(art);
                if (raised && cell != under && centre.y + art.depth > ground.y
                    && tileShowsAt(layer, art.at(now), centre, point))
                    layer.fadedCells.push_back(cell);
            });
        }
    }
}

} // namespace lozenge
