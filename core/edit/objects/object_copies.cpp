#include "core/base/tr.h"
#include "core/edit/heights/columns.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"

namespace lozenge {
namespace {

/// Selects the copies, and goes to the top layer that has one.
void applyCopies(ToolContext &context, const QString &text, Map map, const Result<QSet<int>> &copies)
{
    if (!copies) {
        context.notify({.text = copies.error().message(), .isProblem = true});
        return;
    }
    const Selection selection{.layerId = findObjects(map, *copies).back().layerId, .objects = *copies};
    context.document.apply(text, std::move(map), selection);
}

/// The step to the neighbouring cell that lies most nearly to the right.
Vec stepToTheRight(const Grid &grid)
{
    Vec best;
    for (const Axial direction : grid.directions()) {
        const Vec step = worldOffset(grid, direction);
        if (step.x + step.y / 100 > best.x + best.y / 100)
            best = step;
    }
    return best;
}

void pasteCopies(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at)
{
    const View &view = context.look.view;
    const std::vector<SeenObject> originals = placeObjects(copied.source, view, findObjects(copied.source, copied.ids));
    if (originals.empty())
        return;
    Map map = context.map();
    CopyTarget target{view, context.document.selection().layerId, originals.front().placer == originals.back().placer};
    const int level =
        at ? footholdAt(context.currentLayer(), *at).level : std::max(0, originals.front().placer->layer().level);
    if (target.allOnThatLayer)
        target.layerId = ensureObjectLayer(map, view, target.layerId, false, level);
    const Placer placer(map, view, target.layerId);
    if (target.allOnThatLayer && !requireEditable(context, placer.layer()))
        return;
    WorldRect middles;
    for (const SeenObject &each : originals)
        middles = middles.united(WorldRect::of(each.placer->middle(*each.object)));
    const WorldPoint from = originals.back().placer->cellCentre(middles.centre());
    const WorldPoint to = at ? (target.allOnThatLayer ? placer : *originals.back().placer).cellCentre(*at) : from;
    const Result<QSet<int>> copies = addCopies(
        map, copied, target, [&](const Placer &before, const Object &was, const Placer &after, Object &object) {
            after.moveSpot(object, to + (before.spot(was) - from));
        });
    applyCopies(context, Tr::tr("Paste Objects"), std::move(map), copies);
}

} // namespace

CopiedObjects copyObjects(const ToolContext &context)
{
    return {context.map(), context.document.selection().objects, &context.document};
}

void pasteObjects(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at)
{
    const auto paste = [at, going = copied.goingTo(context.document)](ToolContext &inner) {
        pasteCopies(inner, going, at);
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
    Map map = context.map();
    const Result<QSet<int>> copies =
        addCopies(map, copyObjects(context).goingTo(context.document), {context.look.view},
                  [step](const Placer &before, const Object &was, const Placer &after, Object &object) {
                      if (const WorldPoint spot = before.spot(was) + step; after.allows(spot))
                          after.moveSpot(object, spot);
                  });
    applyCopies(context, Tr::tr("Duplicate Objects"), std::move(map), copies);
}

} // namespace lozenge
