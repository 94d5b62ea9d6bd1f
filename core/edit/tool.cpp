#include "core/edit/tool.h"

#include "core/base/tr.h"
#include "core/map/conventions.h"

#include <QPointer>

namespace lozenge {
namespace {

/// Applies `change` to the layer and to every group around it.
std::function<void()> fixLayerAndGroups(Document &document, int layerId, const QString &text, void (*change)(Layer &))
{
    return [target = QPointer(&document), layerId, text, change] {
        if (!target)
            return;
        target->edit(text, [&](Map &map) {
            for (const Layer *layer = map.findLayer(layerId); layer; layer = map.parentOf(layer->id))
                change(*map.findLayer(layer->id));
        });
    };
}

} // namespace

bool requireEditable(ToolContext &context, const PlacedLayer &placed)
{
    if (!placed.layer) {
        context.notify(
            {.text = Tr::tr("There is no layer to work on. Add one in the Layers panel."), .isProblem = true});
        return false;
    }
    const Layer &layer = *placed.layer;
    if (placed.locked) {
        context.notify({Tr::tr("Layer “%1” is locked.").arg(layer.name), Tr::tr("Unlock"),
                        fixLayerAndGroups(context.document, layer.id, Tr::tr("Unlock Layer"),
                                          [](Layer &each) { each.locked = false; }),
                        true});
        return false;
    }
    if (layer.className == kRoofClass && !context.look.view.showRoofs) {
        context.notify(
            {.text = Tr::tr("Roofs are hidden. Turn off View > Hide Roofs to paint them."), .isProblem = true});
        return false;
    }
    if (!placed.visible) {
        context.notify({Tr::tr("Layer “%1” is hidden.").arg(layer.name), Tr::tr("Show"),
                        fixLayerAndGroups(context.document, layer.id, Tr::tr("Show Layer"),
                                          [](Layer &each) { each.visible = true; }),
                        true});
        return false;
    }
    return true;
}

} // namespace lozenge
