#include "widgets/panels/layer_actions.h"

#include "core/base/tr.h"
#include "core/edit/layer_edits.h"
#include "core/edit/layer_merge.h"
#include "core/map/conventions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/key_bindings.h"
#include "widgets/panels/layers_panel.h"
#include "widgets/workspace.h"

#include <QAction>

namespace lozenge {
namespace {

/// Changes the map, given the selected layers, current first. Returns the layer to make current, or 0.
using LayerChange = std::function<int(Map &, const QList<int> &)>;

QAction *addLayerAction(Workspace &workspace, ActionSpec spec, const LayerChange &change, bool inBackground = false)
{
    spec.menu = Menu::Layer;
    if (!spec.enabled)
        spec.enabled = [&workspace] { return workspace.document()->currentLayer() != nullptr; };
    return workspace.addAction(spec, [&workspace, id = spec.id, change, inBackground] {
        Document &document = *workspace.document();
        const auto work = [change](Map map, Selection selection, Progress &) {
            const std::size_t layers = map.allLayers().size();
            if (const int current = change(map, selection.layers())) {
                selection.layerId = current;
                selection.otherLayers = {};
            }
            if (map.allLayers().size() < layers)
                selection.objects = {};
            return Edited(std::move(map), std::move(selection));
        };
        const QString text = actionTitle(*workspace.action(id));
        if (inBackground)
            document.run(text, work);
        else
            document.runAtOnce(text, work);
    });
}

LayerChange adding(LayerKind kind, const QString &name)
{
    return [kind, name](Map &map, const QList<int> &ids) {
        return addLayer(map, map.makeLayer(kind, name), ids.value(0));
    };
}

LayerChange toggling(bool Layer::*flag)
{
    return [flag](Map &map, const QList<int> &ids) {
        const bool on = !(map.findLayer(ids.first())->*flag);
        for (const int id : ids)
            map.findLayer(id)->*flag = on;
        return 0;
    };
}

LayerChange stepping(int step)
{
    return [step](Map &map, const QList<int> &ids) {
        QList<int> leadingFirst;
        for (const Layer *layer : map.allLayers()) {
            if (ids.contains(layer->id))
                leadingFirst.insert(step > 0 ? 0 : leadingFirst.size(), layer->id);
        }
        for (const int id : std::as_const(leadingFirst))
            stepLayer(map, id, step);
        return 0;
    };
}

int removeLayers(Map &map, const QList<int> &ids)
{
    int below = 0;
    for (const Layer *layer : map.allLayers()) {
        if (layer->id == ids.first())
            break;
        below = ids.contains(layer->id) ? below : layer->id;
    }
    for (const int id : ids)
        removeLayer(map, id);
    return below;
}

void selectNeighbourLayer(Workspace &workspace, int step)
{
    Document &document = *workspace.document();
    const View view = workspace.canvas()->look().view;
    QList<int> ids;
    for (const PlacedLayer &placed : placeLayers(document.map(), view)) {
        if (placed.elevation < 0 || placed.elevation == view.elevation)
            ids.append(placed.layer->id);
    }
    document.setCurrentLayer(ids.value(ids.indexOf(document.selection().layerId) + step,
                                       ids.contains(document.selection().layerId) ? 0 : ids.value(0)));
}

/// A checkable action for something that the current layer is, or is not.
void addLayerSwitch(Workspace &workspace, ActionSpec spec, LayerKind kind, bool (*isOn)(const Layer &),
                    void (*set)(Layer &, bool))
{
    spec.checkable = true;
    spec.enabled = [&workspace, id = spec.id, kind, isOn] {
        const Layer *layer = workspace.document()->currentLayer();
        workspace.action(id)->setChecked(layer && isOn(*layer));
        return layer && layer->kind == kind;
    };
    addLayerAction(workspace, spec, [isOn, set](Map &map, const QList<int> &ids) {
        Layer &layer = *map.findLayer(ids.first());
        set(layer, !isOn(layer));
        return 0;
    });
}

void addLayerSwitches(Workspace &workspace)
{
    addLayerSwitch(
        workspace, {.id = "layer.depthSort", .text = Tr::tr("Sort Group by Depth"), .group = 40}, LayerKind::Group,
        [](const Layer &layer) { return boolProperty(layer.properties, kDepthSortProperty); },
        [](Layer &layer, bool on) {
            if (on)
                setProperty(layer.properties, Property::ofBool(kDepthSortProperty, true));
            else
                removeProperty(layer.properties, kDepthSortProperty);
        });
    addLayerSwitch(
        workspace, {.id = "layer.roof", .text = Tr::tr("Treat as Roof"), .group = 40}, LayerKind::Tiles,
        [](const Layer &layer) { return layer.className == kRoofClass; },
        [](Layer &layer, bool on) { layer.className = on ? QString(kRoofClass) : QString(); });
}

void addMergeDown(Workspace &workspace)
{
    const Edit merge = [](Map map, Selection selection, Progress &) {
        return mergeDown(map, selection.layerId).transform([&](int merged) {
            selection.layerId = merged;
            selection.otherLayers = {};
            return Edited(std::move(map), std::move(selection));
        });
    };
    workspace.addAction({.id = "layer.mergeDown",
                         .text = Tr::tr("Merge Down"),
                         .menu = Menu::Layer,
                         .group = 20,
                         .enabled =
                             [&workspace] {
                                 const Document &document = *workspace.document();
                                 return layerToMergeInto(document.map(), document.selection().layerId) != nullptr;
                             }},
                        [&workspace, merge] { workspace.document()->run(Tr::tr("Merge Down"), merge); });
}

} // namespace

void installLayers(Workspace &workspace)
{
    const auto always = [] { return true; };
    const auto add = [&](ActionSpec spec, const LayerChange &change) {
        return addLayerAction(workspace, std::move(spec), change);
    };
    add({.id = "layer.addTiles",
         .text = Tr::tr("New Tile Layer"),
         .group = 10,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_N},
         .enabled = always},
        adding(LayerKind::Tiles, Tr::tr("Tiles")));
    add({.id = "layer.addObjects", .text = Tr::tr("New Object Layer"), .group = 10, .enabled = always},
        adding(LayerKind::Objects, Tr::tr("Objects")));
    add({.id = "layer.addGroup", .text = Tr::tr("New Group"), .group = 10, .enabled = always},
        adding(LayerKind::Group, Tr::tr("Group")));
    add({.id = "layer.addElevation", .text = Tr::tr("New Elevation"), .group = 10, .enabled = always},
        [](Map &map, const QList<int> &) {
            const Layer &elevation = *map.findLayer(addElevation(map));
            return elevation.children.empty() ? elevation.id : elevation.children.front().id;
        });
    addLayerAction(
        workspace,
        {.id = "layer.duplicate",
         .text = Tr::tr("Duplicate Layer"),
         .group = 20,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
         .icon = "copy"},
        [](Map &map, const QList<int> &ids) {
            for (const int id : ids.mid(1))
                duplicateLayer(map, id);
            return duplicateLayer(map, ids.first());
        },
        true);
    add({.id = "layer.group",
         .text = Tr::tr("Group Layers"),
         .group = 20,
         .keys = {Qt::CTRL | Qt::Key_J},
         .icon = "folder"},
        groupLayers);
    add({.id = "layer.ungroup",
         .text = Tr::tr("Ungroup"),
         .group = 20,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_J},
         .enabled =
             [&workspace] {
                 const Layer *layer = workspace.document()->currentLayer();
                 return layer && layer->kind == LayerKind::Group;
             }},
        [](Map &map, const QList<int> &ids) {
            const std::vector<Layer> &children = map.findLayer(ids.first())->children;
            const int top = children.empty() ? 0 : children.back().id;
            ungroupLayer(map, ids.first());
            return top;
        });
    addMergeDown(workspace);
    add({.id = "layer.remove", .text = Tr::tr("Remove Layer"), .group = 20, .icon = "remove"}, removeLayers);
    add({.id = "layer.raise",
         .text = Tr::tr("Raise Layer"),
         .group = 30,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_Up},
         .icon = "up"},
        stepping(1));
    add({.id = "layer.lower",
         .text = Tr::tr("Lower Layer"),
         .group = 30,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_Down},
         .icon = "down"},
        stepping(-1));
    add({.id = "layer.hide", .text = Tr::tr("Hide or Show Layer"), .group = 40, .keys = {Qt::CTRL | Qt::Key_H}},
        toggling(&Layer::visible));
    add({.id = "layer.hideOthers",
         .text = Tr::tr("Hide or Show Other Layers"),
         .group = 40,
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_H}},
        [](Map &map, const QList<int> &ids) {
            toggleOtherLayers(map, ids);
            return 0;
        });
    add({.id = "layer.lock", .text = Tr::tr("Lock or Unlock Layer"), .group = 40, .keys = {Qt::CTRL | Qt::Key_L}},
        toggling(&Layer::locked));
    addLayerSwitches(workspace);
    workspace.addAction({.id = "layer.above",
                         .text = Tr::tr("Select Layer Above"),
                         .menu = Menu::Layer,
                         .group = 50,
                         .keys = {Qt::CTRL | Qt::Key_PageUp}},
                        [&workspace] { selectNeighbourLayer(workspace, 1); });
    workspace.addAction({.id = "layer.below",
                         .text = Tr::tr("Select Layer Below"),
                         .menu = Menu::Layer,
                         .group = 50,
                         .keys = {Qt::CTRL | Qt::Key_PageDown}},
                        [&workspace] { selectNeighbourLayer(workspace, -1); });

    auto *panel = new LayersPanel(workspace);
    workspace.addAction(
        {.id = "layer.rename", .text = Tr::tr("Rename Layer"), .menu = Menu::Layer, .group = 20, .keys = {Qt::Key_F2}},
        [&workspace, panel] {
            emit workspace.panelRequested("layers");
            panel->renameCurrent();
        });
    workspace.addPanel({"layers", Tr::tr("Layers"), PanelSlot::Top, -10, panel});
}

} // namespace lozenge
