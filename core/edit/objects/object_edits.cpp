#include "core/edit/objects/object_edits.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"

#include <numeric>

namespace lozenge {
namespace {

/// Moves each chosen object just past the next one above it that it overlaps, so that the change can be seen.
void raisePastNeighbours(std::vector<int> &order, const std::function<bool(int)> &chosen,
                         const std::function<WorldRect(int)> &bounds)
{
    const auto first = std::ranges::find_if(order, chosen);
    WorldRect area;
    for (auto at = first; at != order.end(); ++at) {
        if (chosen(*at))
            area = area.united(bounds(*at));
    }
    auto passed =
        std::find_if(first, order.end(), [&](int i) { return !chosen(i) && !bounds(i).intersected(area).empty(); });
    if (passed == order.end())
        passed = std::find_if_not(first, order.end(), chosen);
    if (passed != order.end())
        std::stable_partition(first, passed + 1, std::not_fn(chosen));
}

ObjectList reordered(const Placer &placer, const QSet<int> &ids, OrderChange change)
{
    const ObjectList &objects = placer.layer().layer->objects;
    const auto chosen = [&](int index) { return ids.contains(objects[index].id); };
    const bool down = change == OrderChange::Lower || change == OrderChange::ToBottom;
    std::vector<int> order(objects.size());
    std::iota(order.begin(), order.end(), 0);
    if (down)
        std::ranges::reverse(order);
    if (change == OrderChange::ToTop || change == OrderChange::ToBottom)
        std::stable_partition(order.begin(), order.end(), std::not_fn(chosen));
    else
        raisePastNeighbours(order, chosen, [&](int index) { return placer.geometry(objects[index]).worldBounds(); });
    if (down)
        std::ranges::reverse(order);
    ObjectList result;
    for (const int index : order)
        result.append(objects.shared(index));
    return result;
}

void offerManualOrder(ToolContext &context, const Layer &layer)
{
    const auto fix = [document = QPointer(&context.document), id = layer.id] {
        if (document && document->map().findLayer(id))
            document->edit(Tr::tr("Change Draw Order"), [id](Map &map) { map.findLayer(id)->sortObjects = false; });
    };
    context.notify({Tr::tr("Layer “%1” draws lower objects in front, whatever their order.").arg(layer.name),
                    Tr::tr("Draw in Order"), fix});
}

} // namespace

void deleteObjects(ToolContext &context, const QString &text)
{
    if (editableSelection(context).empty())
        return;
    Selection selection = context.document.selection();
    Map map = context.map();
    removeObjects(map, std::exchange(selection.objects, {}));
    context.document.apply(text.isEmpty() ? Tr::tr("Delete Objects") : text, std::move(map), std::move(selection));
}

void selectAllObjects(ToolContext &context)
{
    const Layer *current = context.document.currentLayer();
    const bool currentOnly = current && current->kind == LayerKind::Objects;
    QSet<int> ids;
    for (const PlacedLayer &placed : placeLayers(context.map(), context.look.view)) {
        if (!placed.visible || placed.below || placed.locked || (currentOnly && placed.layer != current))
            continue;
        ids.reserve(ids.size() + placed.layer->objects.size());
        for (const Object &object : placed.layer->objects) {
            if (object.visible && !context.look.hiddenClasses.contains(object.className))
                ids.insert(object.id);
        }
    }
    context.document.selectObjects(std::move(ids));
}

void orderObjects(ToolContext &context, OrderChange change)
{
    if (sentToBackground(context, Tr::tr("Reorder Objects"),
                         [change](ToolContext &inner) { orderObjects(inner, change); }))
        return;
    Map map = context.map();
    const Placer *done = nullptr;
    for (const SeenObject &each : editableSelection(context)) {
        if (std::exchange(done, each.placer.get()) == each.placer.get())
            continue;
        Layer &layer = *map.findLayer(each.slot.layerId);
        layer.objects = reordered(*each.placer, context.document.selection().objects, change);
        if (layer.sortObjects && !hasOwnGrid(layer))
            offerManualOrder(context, layer);
    }
    context.document.apply(Tr::tr("Reorder Objects"), std::move(map));
}

void moveObjectsToLayer(ToolContext &context, int layerId)
{
    if (sentToBackground(context, Tr::tr("Move Objects to Layer"),
                         [layerId](ToolContext &inner) { moveObjectsToLayer(inner, layerId); }))
        return;
    const Placer target(context.map(), context.look.view, layerId);
    const std::vector<SeenObject> selected = editableSelection(context);
    if (selected.empty() || !requireEditable(context, target.layer()))
        return;
    Selection selection = context.document.selection();
    Map map = context.map();
    removeObjects(map, selection.objects);
    for (const SeenObject &each : selected) {
        Object object = *each.object;
        const WorldPoint spot = each.placer->spot(object);
        if (!target.allows(spot)) {
            context.notify({.text = offGridMessage(), .isProblem = true});
            return;
        }
        target.moveSpot(object, target.ownGrid() ? target.cellCentre(spot) : spot);
        map.findLayer(layerId)->objects.append(std::move(object));
    }
    selection.layerId = layerId;
    context.document.apply(Tr::tr("Move Objects to Layer"), std::move(map), std::move(selection));
}

} // namespace lozenge
