#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"
#include "core/map/conventions.h"
#include "core/map/templates.h"
#include "core/render/art/turned_tiles.h"

namespace lozenge {
namespace {

/// Gives a shape's size or points the form that `seen`, a linear change of the view, would make of them.
/// `before` is its geometry then. False when a box would no longer lie along its own axes.
bool reshape(const Placer &placer, Object &object, const Affine &before, const Affine &seen)
{
    const Affine own = placer.geometry(object).toWorld.inverted() * seen * before;
    for (Vec &point : object.points)
        point = tidy(own.linear(point));
    if (!object.points.isEmpty())
        return true;
    if (std::min(std::abs(own.xAxis.x), std::abs(own.xAxis.y)) > 1e-6
        || std::min(std::abs(own.yAxis.x), std::abs(own.yAxis.y)) > 1e-6)
        return false;
    const Vec size = tidy(own.linear(object.size));
    object.size = {std::abs(size.x), std::abs(size.y)};
    return true;
}

/// Whether it faces one of six ways, as Fallout's objects do.
bool hasDirection(const Object &object, bool ownGrid) { return ownGrid && object.gid == 0; }
qint64 directionOf(const Object &object) { return intProperty(object.properties, kDirectionProperty) % 6; }

void setDirection(Object &object, qint64 direction)
{
    const int way = floorMod(static_cast<int>(direction), 6);
    if (way == 0 && !object.source)
        removeProperty(object.properties, kDirectionProperty);
    else
        setProperty(object.properties, Property::ofInt(kDirectionProperty, way));
}

/// Directions count clockwise from north-east.
void flipDirection(Object &object, bool horizontal)
{
    setDirection(object, (horizontal ? 5 : 2) - directionOf(object));
}

bool isOutlinedShape(const Object &object)
{
    return object.gid == 0 && object.shape != ObjectShape::Point && object.shape != ObjectShape::Text;
}

/// Whether a tile object's own picture undergoes the change, so that its centre counts, and not the cell that it is on.
using GoesByCentre = std::function<bool(const Object &)>;

WorldPoint turningPoint(const SeenObject &each, const GoesByCentre &byCentre)
{
    const Object &object = *each.object;
    return object.gid != 0 && byCentre(object) ? each.placer->centre(object) : each.placer->middle(object);
}

/// Moves the objects by `seen` about `pivot`, then all alike so that what stood on a cell still does.
void transformSelection(ToolContext &context, const QString &text, const std::vector<SeenObject> &selected,
                        const Affine &seen, WorldPoint pivot, const GoesByCentre &byCentre,
                        const std::function<void(const Placer &, Object &)> &change)
{
    // Where its middle comes to be.
    const auto target = [&](const SeenObject &each) {
        const WorldPoint point = turningPoint(each, byCentre);
        return pivot + seen.linear(point - pivot) + (each.placer->middle(*each.object) - point);
    };
    const auto standing = std::ranges::find_if(selected, [](const SeenObject &each) {
        const WorldPoint middle = each.placer->middle(*each.object);
        return each.placer->standsOnCell(*each.object) && length(each.placer->cellCentre(middle) - middle) < 0.01;
    });
    const Vec correction =
        standing == selected.end() ? Vec{} : standing->placer->cellCentre(target(*standing)) - target(*standing);

    Map map = context.map();
    for (const SeenObject &each : selected) {
        const Placer &placer = *each.placer;
        const WorldPoint middle = target(each) + correction;
        if (!placer.allows(middle)) {
            context.notify({.text = offGridMessage(), .isProblem = true});
            return;
        }
        editObject(map, each.slot, [&](Object &object) {
            change(placer, object);
            placer.moveMiddle(object, placer.ownGrid() ? placer.cellCentre(middle) : middle);
        });
    }
    context.document.apply(text, std::move(map));
}

} // namespace

void flipObjects(ToolContext &context, Qt::Orientation direction)
{
    if (sentToBackground(context, Tr::tr("Flip Objects"),
                         [direction](ToolContext &inner) { flipObjects(inner, direction); }))
        return;
    const std::vector<SeenObject> selected = editableSelection(context);
    if (selected.empty())
        return;
    const bool onItsSide = std::abs(std::remainder(context.camera.angle, 180)) > 45;
    const bool horizontal = (direction == Qt::Horizontal) != onItsSide;
    const Affine mirror{{horizontal ? -1.0 : 1.0, 0}, {0, horizontal ? 1.0 : -1.0}, {}};
    const GoesByCentre always = [](const Object &) { return true; };
    WorldRect middles;
    for (const SeenObject &each : selected)
        middles = middles.united(WorldRect::of(turningPoint(each, always)));

    const auto flip = [&](const Placer &placer, Object &object) {
        if (hasDirection(object, placer.ownGrid())) {
            flipDirection(object, horizontal == (context.look.view.turn % 2 == 0));
            return;
        }
        const Affine before = placer.geometry(object).toWorld;
        object.rotation = tidyAngle(-object.rotation);
        if (object.gid != 0)
            object.gid ^= horizontal ? kFlipHorizontal : kFlipVertical;
        else if (isOutlinedShape(object))
            reshape(placer, object, before, mirror);
    };
    transformSelection(context, Tr::tr("Flip Objects"), selected, mirror, middles.centre(), always, flip);
}

void turnObjects(ToolContext &context, int steps)
{
    if (sentToBackground(context, Tr::tr("Turn Objects"), [steps](ToolContext &inner) { turnObjects(inner, steps); }))
        return;
    const std::vector<SeenObject> selected = editableSelection(context);
    if (selected.empty())
        return;
    const Grid &grid = selected.back().placer->layer().grid;
    const Reorientation change = Reorientation::turn(grid, steps);
    const Affine turning = latticeMotion(grid, {}, grid, {}, change.lattice);
    const GoesByCentre rotates = [&](const Object &object) {
        return turnAlike(turning, change.picture) && facingOf(context.map(), object.gid, steps) == object.gid;
    };
    Vec sum;
    for (const SeenObject &each : selected)
        sum = sum + (turningPoint(each, rotates) - WorldPoint{});

    const auto turn = [&](const Placer &placer, Object &object) {
        if (hasDirection(object, placer.ownGrid()))
            setDirection(object, directionOf(object) + steps);
        else if (const Gid facing = facingOf(context.map(), object.gid, steps); facing != object.gid)
            object.gid = facing;
        else if (isOutlinedShape(object) && reshape(placer, object, placer.geometry(object).toWorld, turning))
            return;
        else if (object.gid != 0 || object.shape != ObjectShape::Point)
            object.rotation = tidyAngle(object.rotation + steps * 360.0 / grid.sides());
    };
    transformSelection(context, Tr::tr("Turn Objects"), selected, turning,
                       WorldPoint{} + sum / static_cast<double>(selected.size()), rotates, turn);
}

bool changeBrushObject(ToolContext &context, const std::function<void(ToolContext &)> &change)
{
    Brush brush = context.document.brush();
    if (!brush.object)
        return false;
    // The command runs on a scratch document in which the object is placed and selected.
    Map map = context.map();
    const int layerId = ensureObjectLayer(map, context.look.view, context.document.selection().layerId);
    Layer &layer = *map.findLayer(layerId);
    layer.objects = {};
    if (brush.object->source)
        inheritFrom(map, *brush.object, brush.object->source);
    const Placer placer(map, context.look.view, layerId);
    placer.moveSpot(*brush.object, placer.layer().shiftedGrid().centre(Cell{1, 1}));
    const int id = addObject(map, layerId, *brush.object);
    const std::unique_ptr<Document> scratch = Document::scratch(std::move(map), {.layerId = layerId, .objects = {id}});
    ToolContext inner{*scratch, context.scene, context.look, context.camera, context.notify};
    change(inner);
    brush.object = objectAt(scratch->map(), {layerId, 0});
    context.document.setBrush(std::move(brush));
    return true;
}

} // namespace lozenge
