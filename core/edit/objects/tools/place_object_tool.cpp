#include "core/base/tr.h"
#include "core/edit/heights/columns.h"
#include "core/edit/objects/placement.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/edit/tiles/named_tiles.h"
#include "core/map/templates.h"
#include "core/map/turn_flags.h"

namespace lozenge {
namespace {

/// Objects have a rotation where cells have flags for turning.
Object objectForTile(const Map &map, Gid gid)
{
    Object object;
    object.size = naturalTileSize(map, gid);
    object.gid = gid & ~(kFlipDiagonal | kTurn120);
    if (flagsTurnBySixths(map.spec)) {
        object.rotation = tidyAngle(60 * sixthsOf(gid));
    } else if (gid & kFlipDiagonal) {
        object.rotation = 90;
        object.gid = withoutFlags(gid) | (gid & kFlipVertical ? kFlipHorizontal : 0)
            | (gid & kFlipHorizontal ? 0 : kFlipVertical);
    }
    return object;
}

/// What a click would do.
struct ObjectPlacement {
    Map map;
    int layerId = 0;
    QList<int> ids;
    std::vector<WorldPoint> cell; ///< The outline of the one it snapped to.
    QString refusal;
};

ObjectPlacement planPlacement(const ToolContext &context, WorldPoint pointer, bool snap)
{
    ObjectPlacement plan{context.map()};
    const Brush &brush = context.document.brush();
    std::vector<std::pair<Axial, Object>> objects;
    if (brush.object) {
        Object &object = objects.emplace_back(Axial{}, *brush.object).second;
        if (object.source)
            inheritFrom(plan.map, object, object.source);
    } else if (const QList<Stamp::Piece> &variants = brush.stamp.pieces; isChoiceOfVariants(brush.stamp)) {
        objects.emplace_back(Axial{},
                             objectForTile(plan.map, variants[qHash(plan.map.nextObjectId, 0) % variants.size()].gid));
    } else {
        const LatticeMap seen = plan.map.grid().turn(context.look.view.turn);
        for (const Stamp::Piece &piece : brush.stamp.pieces) {
            if (piece.gid != 0)
                objects.emplace_back(seen(piece.at), objectForTile(plan.map, piece.gid));
        }
    }
    if (objects.empty()) {
        plan.refusal = Tr::tr("Choose a tile or a template to place.");
        return plan;
    }

    const Foothold ground = footholdAt(context.currentLayer(), pointer);
    pointer = ground.point;
    plan.layerId =
        ensureObjectLayer(plan.map, context.look.view, context.document.selection().layerId, false, ground.level);
    const Placer placer(plan.map, context.look.view, plan.layerId);
    const Grid grid = placer.layer().shiftedGrid();
    WorldPoint spot{std::round(pointer.x), std::round(pointer.y)};
    if (const Object &first = objects.front().second; snap || placer.ownGrid()) {
        Object probe = first;
        placer.moveMiddle(probe, pointer);
        spot = placer.snapSpot(first, placer.standsOnCell(first) ? pointer : placer.spot(probe));
        if (placer.standsOnCell(first))
            plan.cell = placer.layer().outline(placer.layer().pick(spot));
    }
    for (auto &[at, object] : objects) {
        const WorldPoint own = spot + (grid.centre(at) - grid.centre(Axial{}));
        if (!placer.allows(own))
            plan.refusal = offGridMessage();
        placer.moveSpot(object, own);
        plan.ids.append(addObject(plan.map, plan.layerId, std::move(object)));
    }
    return plan;
}

Preview previewPlacement(const ToolContext &context, const Input &input, const ObjectToolOptions &options)
{
    ObjectPlacement plan = planPlacement(context, input.world, options.snaps(input));
    if (!plan.refusal.isEmpty())
        return {.message = plan.refusal, .highlightCell = false, .cursor = Qt::ForbiddenCursor};
    Preview preview{.map = std::move(plan.map), .highlightCell = false};
    if (!plan.cell.empty())
        preview.marks.push_back({Mark::Kind::Outline, Mark::Tone::Accent, std::move(plan.cell)});
    return preview;
}

class PlaceObjectDrag : public Drag {
public:
    explicit PlaceObjectDrag(SharedObjectOptions options) : m_options(std::move(options)) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        return previewPlacement(context, input, *m_options);
    }

    void finish(ToolContext &context, const Input &input) override
    {
        ObjectPlacement plan = planPlacement(context, input.world, m_options->snaps(input));
        if (!plan.refusal.isEmpty()) {
            context.notify({.text = plan.refusal, .isProblem = true});
        } else if (requireEditable(context, placeLayer(plan.map, context.look.view, plan.layerId))) {
            context.document.apply(Tr::tr("Place Object"), std::move(plan.map),
                                   Selection{.layerId = plan.layerId, .objects = {plan.ids.begin(), plan.ids.end()}});
        }
    }

private:
    SharedObjectOptions m_options;
};

void pickIntoBrush(ToolContext &context, WorldPoint pointer)
{
    const std::vector<Hit> hits = context.scene.hitsAt(pointer, context.look, kGrabDistance / context.camera.zoom);
    if (hits.empty())
        return;
    Brush brush = context.document.brush();
    if (const Hit &hit = hits.front(); hit.objectId != 0) {
        brush.object = objectAt(context.map(), {hit.layerId, hit.objectIndex});
    } else {
        brush.object.reset();
        brush.stamp = Stamp::of(hit.gid);
    }
    context.document.setBrush(std::move(brush));
}

} // namespace

Preview PlaceObjectTool::hover(ToolContext &context, const Input &input)
{
    if (input.modifiers.testFlag(Qt::AltModifier))
        return {.highlightCell = false, .cursor = Qt::CrossCursor};
    return previewPlacement(context, input, *m_options);
}

std::unique_ptr<Drag> PlaceObjectTool::press(ToolContext &context, const Input &input)
{
    if (input.button == Qt::LeftButton && !input.modifiers.testFlag(Qt::AltModifier))
        return std::make_unique<PlaceObjectDrag>(m_options);
    pickIntoBrush(context, input.world);
    return {};
}

std::vector<Hint> PlaceObjectTool::hints(const ToolContext & /*context*/) const
{
    return {m_options->snapHint(), {Tr::tr("Right-click"), Tr::tr("pick")}};
}

} // namespace lozenge
