#include "core/edit/tiles/reshape_objects.h"

#include "core/edit/objects/placement.h"

#include <numbers>

namespace lozenge {
namespace {

double bearingOf(Vec way) { return std::atan2(way.y, way.x) * 180 / std::numbers::pi; }

/// `wanted` takes the box's present frame to its new place. False when, at its rotation, no box looks like that.
bool fitBox(const Placer &placer, Object &object, const Affine &wanted)
{
    const Affine own = placer.geometry(object).toWorld.inverted() * wanted;
    // Hexagons of whole pixels are only nearly regular.
    const auto isStraight = [](Vec axis) { return std::min(std::abs(axis.x), std::abs(axis.y)) < 0.03 * length(axis); };
    if (!isStraight(own.xAxis) || !isStraight(own.yAxis))
        return false;
    const Vec size = tidy(own.linear(object.size));
    object.size = {std::abs(size.x), std::abs(size.y)};
    return true;
}

void carryShape(const Placer &before, const Placer &after, Object &object, const Affine &world)
{
    const ObjectGeometry was = before.geometry(object);
    const Affine wanted = world * was.toWorld;
    if (object.points.isEmpty()) {
        Object rotated = object;
        const Vec axis = after.geometry(object).toWorld.xAxis;
        rotated.rotation = tidyAngle(object.rotation + bearingOf(wanted.xAxis) - bearingOf(axis));
        for (Object candidate : {object, rotated}) {
            if (!fitBox(after, candidate, wanted) && object.size != Vec{})
                continue;
            after.moveMiddle(candidate, wanted(was.box.centre()));
            object = std::move(candidate);
            return;
        }
        for (const WorldPoint point : before.outline(object))
            object.points.append(was.toWorld.inverted()(point) - WorldPoint{});
        object.shape = ObjectShape::Polygon;
        object.size = {};
    }
    const Affine own = after.geometry(object).toWorld.inverted() * wanted;
    for (Vec &point : object.points)
        point = tidy(own.linear(point));
    after.moveAnchor(object, world(was.anchor));
}

void carryPicture(const Placer &before, const Object &was, const Placer &after, Object &object, const Affine &world,
                  TileTurner *turner)
{
    WorldPoint middle = world(before.middle(was));
    if (object.gid != 0 && turner) {
        const auto [gid, shift] = (*turner)(object.gid);
        middle = middle + worldOffset(after.layer().grid, shift);
        const int steps = turner->change().steps;
        // An object has no flags for turning, but it can rotate.
        if ((gid & (kFlipDiagonal | kTurn120)) != 0)
            object.rotation = tidyAngle(object.rotation + steps * 360.0 / after.layer().grid.sides());
        else
            object.gid = gid;
        if (steps == 0)
            object.rotation = tidyAngle(-object.rotation);
        if (gid != was.gid && withoutFlags(gid) == withoutFlags(was.gid)
            && turnAlike(world, turner->change().picture)) {
            after.moveCentre(object, world(before.centre(was)));
            return;
        }
    }
    after.moveMiddle(object, middle);
}

} // namespace

void carryObject(const Placer &before, const Object &was, const Placer &after, Object &object, const Affine &world,
                 TileTurner *turner)
{
    const Affine onLayer = Affine{.shift = after.layer().shift} * world * Affine{.shift = -before.layer().shift};
    if (object.gid != 0 || object.shape == ObjectShape::Point || object.shape == ObjectShape::Text || before.ownGrid())
        carryPicture(before, was, after, object, onLayer, turner);
    else
        carryShape(before, after, object, onLayer);
}

void carryObjects(const Map &from, Map &to, const Affine &world, TileTurner *turner)
{
    for (const Layer *layer : from.allLayers()) {
        if (layer->objects.empty())
            continue;
        const Placer before(from, {}, layer->id);
        const Placer after(to, {}, layer->id);
        for (int index = 0; index < layer->objects.size(); ++index) {
            editObject(to, {layer->id, index}, [&](Object &object) {
                carryObject(before, layer->objects[index], after, object, world, turner);
            });
        }
    }
}

void changeGrid(Map &map, const GridSpec &spec)
{
    const Map before = map;
    map.spec = spec;
    const Grid from = before.grid();
    const Grid to = map.grid();
    const bool keepsCells =
        from.stepQ() == to.stepQ() && from.stepR() == to.stepR() && from.addressing() == to.addressing();
    for (const Layer *layer : keepsCells ? std::vector<const Layer *>() : before.allLayers()) {
        if (layer->objects.empty() || hasOwnGrid(*layer))
            continue;
        const Placer old(before, {}, layer->id);
        const Placer now(map, {}, layer->id);
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &was = layer->objects[index];
            const Pick pick = old.layer().pick(old.middle(was));
            const Affine world = latticeMotion(from, pick.axial, to, to.toAxial(pick.cell));
            editObject(map, {layer->id, index}, [&](Object &object) {
                carryObject(old, was, now, object, world, nullptr);
                // A box that cannot lean with the cells stays a box.
                if (object.shape != was.shape) {
                    object = was;
                    now.moveMiddle(object, world(old.middle(was) - old.layer().shift) + old.layer().shift);
                }
            });
        }
    }
}

void carryImages(Map &map, const Affine &world)
{
    for (Layer *layer : map.allLayers()) {
        if (layer->kind != LayerKind::Image)
            continue;
        const QSize size = layer->image.pixels.size();
        const WorldPoint middle = WorldPoint{size.width() / 2.0, size.height() / 2.0} + map.origin() + layer->offset;
        layer->offset = layer->offset + tidy(world(middle) - middle);
    }
}

} // namespace lozenge
