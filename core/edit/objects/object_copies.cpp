#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/objects/references.h"

#include <QHash>

namespace lozenge {
namespace {

struct NewObject {
    int layerId = 0;
    Object object; ///< With the id of its original.
};

/// In their own map, objects that were cut take their ids back, so that references to them hold again.
QHash<int, int> idsForCopies(Map &map, const std::vector<NewObject> &copies, bool sameMap)
{
    QSet<int> vacant;
    if (sameMap) {
        for (const NewObject &copy : copies)
            vacant.insert(copy.object.id);
        for (const ObjectSlot slot : findObjects(map, vacant))
            vacant.remove(objectAt(map, slot).id);
    }
    vacant.removeIf([&map](int id) { return id >= map.nextObjectId; });
    QHash<int, int> ids;
    for (const NewObject &copy : copies)
        ids.insert(copy.object.id, vacant.contains(copy.object.id) ? copy.object.id : map.nextObjectId++);
    return ids;
}

void applyCopies(ToolContext &context, const QString &text, Map map, std::vector<NewObject> copies, bool sameMap)
{
    const QHash<int, int> ids = idsForCopies(map, copies, sameMap);
    Selection selection{.layerId = copies.back().layerId};
    for (NewObject &copy : copies) {
        copy.object.id = ids.value(copy.object.id);
        changeReferences(copy.object.properties, [&](int id) { return ids.value(id, sameMap ? id : 0); });
        selection.objects.insert(copy.object.id);
        map.findLayer(copy.layerId)->objects.append(std::move(copy.object));
    }
    context.document.apply(text, std::move(map), std::move(selection));
}

/// The step to the neighbouring cell that lies most nearly to the right.
Vec stepToTheRight(const Grid &grid)
{
    Vec best;
    for (const Axial direction : grid.directions()) {
        const Vec step = grid.centre(direction) - grid.centre(Axial{});
        if (step.x + step.y / 100 > best.x + best.y / 100)
            best = step;
    }
    return best;
}

void pasteCopies(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at,
                 const GidMapping &translate, bool sameMap)
{
    const std::vector<SeenObject> originals =
        placeObjects(copied.source, copied.view, findObjects(copied.source, copied.ids));
    if (originals.empty())
        return;
    Map map = context.map();
    const int layerId = ensureObjectLayer(map, context.look.view, context.document.selection().layerId);
    const Placer placer(map, context.look.view, layerId);
    if (!requireEditable(context, placer.layer()))
        return;
    WorldRect middles;
    for (const SeenObject &each : originals)
        middles = middles.united(WorldRect::of(each.placer->middle(*each.object)));
    const WorldPoint from = originals.back().placer->cellCentre(middles.centre());
    const WorldPoint to = at ? placer.cellCentre(*at) : from;
    std::vector<NewObject> copies;
    for (const SeenObject &each : originals) {
        Object object = *each.object;
        if (object.gid != 0 && translate)
            object.gid = translate(map, object.gid);
        const WorldPoint spot = to + (each.placer->spot(*each.object) - from);
        if (!placer.allows(spot)) {
            context.notify({.text = offGridMessage(), .isProblem = true});
            return;
        }
        placer.moveSpot(object, placer.ownGrid() ? placer.cellCentre(spot) : spot);
        copies.push_back({layerId, std::move(object)});
    }
    applyCopies(context, Tr::tr("Paste Objects"), std::move(map), std::move(copies), sameMap);
}

} // namespace

CopiedObjects copyObjects(const ToolContext &context)
{
    return {context.map(), context.look.view, context.document.selection().objects, &context.document};
}

void pasteObjects(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at,
                  const GidMapping &translate)
{
    const auto paste = [=, sameMap = copied.document == &context.document](ToolContext &inner) {
        pasteCopies(inner, copied, at, translate, sameMap);
    };
    if (!copied.empty() && !sentToBackground(context, Tr::tr("Paste Objects"), paste, copied.ids.size()))
        paste(context);
}

void duplicateObjects(ToolContext &context)
{
    if (sentToBackground(context, Tr::tr("Duplicate Objects"), duplicateObjects))
        return;
    const std::vector<SeenObject> selected = editableSelection(context);
    if (selected.empty())
        return;
    const Vec step = stepToTheRight(selected.back().placer->layer().grid);
    std::vector<NewObject> copies;
    for (const SeenObject &each : selected) {
        Object object = *each.object;
        const Placer &placer = *each.placer;
        if (const WorldPoint spot = placer.spot(object) + step; placer.allows(spot))
            placer.moveSpot(object, placer.ownGrid() ? placer.cellCentre(spot) : spot);
        copies.push_back({each.slot.layerId, std::move(object)});
    }
    applyCopies(context, Tr::tr("Duplicate Objects"), context.map(), std::move(copies), true);
}

} // namespace lozenge
