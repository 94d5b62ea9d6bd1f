#include "widgets/objects/object_actions.h"

#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/properties/linked_maps.h"
#include "core/map/templates.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/objects/object_list.h"
#include "widgets/objects/object_options.h"
#include "widgets/objects/object_overlays.h"
#include "widgets/objects/template_actions.h"
#include "widgets/palette/palette_panel.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/workspace.h"

#include <QFileInfo>
#include <QMenu>

namespace lozenge {
namespace {

using ObjectCommand = std::function<void(ToolContext &)>;

bool hasSelectedObjects(const Workspace &workspace) { return !workspace.document()->selection().objects.isEmpty(); }

void runOnCanvas(const Workspace &workspace, const ObjectCommand &command)
{
    ToolContext context = workspace.canvas()->toolContext();
    command(context);
}

void addObjectCommand(Workspace &workspace, ActionSpec spec, const ObjectCommand &command)
{
    spec.menu = Menu::Edit;
    spec.group = 50;
    spec.submenu = Tr::tr("Objects");
    spec.enabled = [&workspace] { return hasSelectedObjects(workspace); };
    workspace.addAction(spec, [&workspace, command] { runOnCanvas(workspace, command); });
}

void fillLayerMenu(QMenu &menu, Workspace &workspace)
{
    const Map &map = workspace.document()->map();
    std::vector<const Layer *> layers = map.allLayers();
    std::ranges::reverse(layers);
    for (const Layer *layer : layers) {
        if (layer->kind != LayerKind::Objects)
            continue;
        const Layer *group = map.parentOf(layer->id);
        menu.addAction(plainMenuText(group ? group->name + " / " + layer->name : layer->name), &workspace,
                       [&workspace, id = layer->id] {
                           runOnCanvas(workspace, [id](ToolContext &context) { moveObjectsToLayer(context, id); });
                       });
    }
}

QMenu *makePassingMenu(const Workspace &workspace)
{
    auto *menu = new QMenu(workspace.window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void addObjectCommands(Workspace &workspace)
{
    const auto add = [&workspace](const char *id, const QString &text, const char *iconName,
                                  const QList<QKeySequence> &keys, const ObjectCommand &command) {
        addObjectCommand(workspace, {.id = id, .text = text, .keys = keys, .icon = iconName}, command);
    };
    const auto flipping = [](Qt::Orientation way) {
        return [way](ToolContext &context) { flipObjects(context, way); };
    };
    const auto turning = [](int steps) { return [steps](ToolContext &context) { turnObjects(context, steps); }; };
    const auto ordering = [](OrderChange how) { return [how](ToolContext &context) { orderObjects(context, how); }; };
    add("object.duplicate", Tr::tr("Duplicate Objects"), "copy", {Qt::CTRL | Qt::Key_D}, duplicateObjects);
    add("object.flipAcross", Tr::tr("Flip Objects Across"), "object-flip-across", {}, flipping(Qt::Horizontal));
    add("object.flipDown", Tr::tr("Flip Objects Down"), "object-flip-down", {}, flipping(Qt::Vertical));
    add("object.turnLeft", Tr::tr("Turn Objects Left"), "object-turn-left", {}, turning(-1));
    add("object.turnRight", Tr::tr("Turn Objects Right"), "object-turn-right", {}, turning(1));
    add("object.toTop", Tr::tr("Bring to Front"), "", {Qt::CTRL | Qt::Key_Home}, ordering(OrderChange::ToTop));
    add("object.raise", Tr::tr("Raise Objects"), "up", {Qt::CTRL | Qt::Key_Up}, ordering(OrderChange::Raise));
    add("object.lower", Tr::tr("Lower Objects"), "down", {Qt::CTRL | Qt::Key_Down}, ordering(OrderChange::Lower));
    add("object.toBottom", Tr::tr("Send to Back"), "", {Qt::CTRL | Qt::Key_End}, ordering(OrderChange::ToBottom));
    add("object.moveToLayer", Tr::tr("Move Objects to Layer…"), "", {}, [&workspace](ToolContext &) {
        QMenu *menu = makePassingMenu(workspace);
        fillLayerMenu(*menu, workspace);
        menu->popup(workspace.canvas()->mapToGlobal(workspace.canvas()->rect().center()));
    });
}

void addAlignCommands(Workspace &workspace)
{
    const auto add = [&workspace](const char *id, const QString &text, qsizetype fewest, const ObjectCommand &command) {
        workspace.addAction(
            {.id = id,
             .text = text,
             .menu = Menu::Edit,
             .group = 50,
             .submenu = Tr::tr("Align Objects"),
             .enabled = [&workspace, fewest] { return workspace.document()->selection().objects.size() >= fewest; }},
            [&workspace, command] { runOnCanvas(workspace, command); });
    };
    const auto align = [&add](const char *id, const QString &text, Qt::Orientation axis, double share) {
        add(id, text, 2, [axis, share](ToolContext &context) { alignObjects(context, axis, share); });
    };
    const auto distribute = [&add](const char *id, const QString &text, Qt::Orientation axis) {
        add(id, text, 3, [axis](ToolContext &context) { distributeObjects(context, axis); });
    };
    align("align.left", Tr::tr("Align Left Edges"), Qt::Horizontal, 0);
    align("align.column", Tr::tr("Align Middles in a Column"), Qt::Horizontal, 0.5);
    align("align.right", Tr::tr("Align Right Edges"), Qt::Horizontal, 1);
    align("align.top", Tr::tr("Align Top Edges"), Qt::Vertical, 0);
    align("align.row", Tr::tr("Align Middles in a Row"), Qt::Vertical, 0.5);
    align("align.bottom", Tr::tr("Align Bottom Edges"), Qt::Vertical, 1);
    distribute("align.across", Tr::tr("Distribute Across"), Qt::Horizontal);
    distribute("align.down", Tr::tr("Distribute Down"), Qt::Vertical);
}

/// The maps that the one selected object names.
QStringList linkedMaps(const Document &document)
{
    const QSet<int> &ids = document.selection().objects;
    const Object *found = ids.size() == 1 ? findObject(document.map(), *ids.begin()) : nullptr;
    if (!found)
        return {};
    Object object = *found;
    detachFromTemplate(object);
    return mapsNamedBy(object.properties, document.path().isEmpty() ? QString() : QFileInfo(document.path()).path());
}

void addOpenLinkedMap(Workspace &workspace)
{
    workspace.addAction({.id = "object.openLinkedMap",
                         .text = Tr::tr("Open Linked Map"),
                         .menu = Menu::Edit,
                         .group = 50,
                         .submenu = Tr::tr("Objects"),
                         .keys = {Qt::CTRL | Qt::Key_Return},
                         .enabled = [&workspace] { return !linkedMaps(*workspace.document()).isEmpty(); }},
                        [&workspace] {
                            for (const QString &path : linkedMaps(*workspace.document()).mid(0, 1))
                                emit workspace.openRequested(path);
                        });
}

void addObjectSwitch(Workspace &workspace, ActionSpec spec, const QString &shortText, bool &option)
{
    spec.checkable = spec.checked = spec.remembered = true;
    QAction *action = workspace.addAction(spec);
    action->setIconText(shortText);
    option = action->isChecked();
    QObject::connect(action, &QAction::toggled, &workspace, [&workspace, &option](bool on) {
        option = on;
        emit workspace.toolChanged();
    });
}

/// Choosing tiles takes a template or a picked object out of the brush.
void dropBrushObjectForTiles(Workspace &workspace)
{
    const auto last = std::make_shared<Brush>();
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace,
                     [&workspace, last] { *last = workspace.document() ? workspace.document()->brush() : Brush(); });
    QObject::connect(&workspace, &Workspace::brushChanged, &workspace, [&workspace, last] {
        Brush brush = workspace.document()->brush();
        const Brush before = std::exchange(*last, brush);
        if (brush.object && brush.object == before.object && brush.stamp != before.stamp) {
            brush.object.reset();
            workspace.document()->setBrush(std::move(brush));
        }
    });
}

} // namespace

void showObject(Workspace &workspace, int id)
{
    Document &document = *workspace.document();
    const std::vector<ObjectSlot> found = findObjects(document.map(), {id});
    if (found.empty())
        return;
    document.setCurrentLayer(found.front().layerId);
    document.selectObjects({id});
    Canvas &canvas = *workspace.canvas();
    const WorldPoint middle = Placer(document.map(), canvas.look().view, found.front().layerId)
                                  .middle(objectAt(document.map(), found.front()));
    const ScreenPoint seen = canvas.camera().toScreen(middle);
    if (!QRectF(canvas.rect()).adjusted(30, 30, -30, -30).contains(seen.x, seen.y))
        canvas.lookAt(middle);
}

void showObjectMenu(Workspace &workspace)
{
    QMenu *menu = makePassingMenu(workspace);
    const auto addSection = [&](const QStringList &ids) {
        for (const QString &id : ids) {
            if (QAction *action = workspace.action(id); action && action->isEnabled())
                menu->addAction(action);
        }
        menu->addSeparator();
    };
    addSection({"object.openLinkedMap"});
    addSection({"edit.cut", "edit.copy", "object.duplicate", "edit.delete"});
    addSection({"object.flipAcross", "object.flipDown", "object.turnLeft", "object.turnRight"});
    if (workspace.action("align.left")->isEnabled()) {
        QMenu *align = menu->addMenu(Tr::tr("Align"));
        for (const auto &[spec, action] : workspace.actions()) {
            if (spec.id.startsWith(u"align."))
                align->addAction(action);
        }
    }
    fillLayerMenu(*menu->addMenu(Tr::tr("Move to Layer")), workspace);
    addSection({"object.toTop", "object.raise", "object.lower", "object.toBottom"});
    addSection({"template.save", "template.update", "template.reset", "template.detach"});
    menu->popup(QCursor::pos());
}

void installObjects(Workspace &workspace, PropertiesPanel &properties)
{
    const auto options = std::make_shared<ObjectToolOptions>();
    options->showMenu = [&workspace] { showObjectMenu(workspace); };
    options->editText = [&workspace, &properties] {
        const Document &document = *workspace.document();
        const Object *object = findObject(document.map(), document.selection().objects.values().value(0));
        const bool isText = object && object->gid == 0 && object->shape == ObjectShape::Text;
        properties.reveal(PropertiesPanel::Subject::Object, isText ? Tr::tr("Text") : Tr::tr("Name"));
    };
    addObjectCommands(workspace);
    addAlignCommands(workspace);
    addOpenLinkedMap(workspace);
    installObjectOverlays(workspace);
    installTemplateActions(workspace);
    addObjectSwitch(workspace,
                    {.id = "object.snap", .text = Tr::tr("Snap Objects to Cells"), .menu = Menu::Edit, .group = 50},
                    Tr::tr("Snap"), options->snap);
    addObjectSwitch(workspace, {.id = "object.showReferences", .text = Tr::tr("Show References as Arrows")},
                    Tr::tr("References"), options->showReferences);
    dropBrushObjectForTiles(workspace);

    const auto select = std::make_shared<SelectObjectsTool>(options);
    workspace.addTool({"selectObjects", Tr::tr("Select Objects"), "object-select", Qt::Key_S, 300, select,
                       makeActionRow(workspace,
                                     {"object.snap", "", "object.showReferences", "", "object.flipAcross",
                                      "object.flipDown", "object.turnLeft", "object.turnRight", "", "object.raise",
                                      "object.lower", "object.duplicate"})});
    workspace.addTool({"placeObject", Tr::tr("Place Object"), "object-place", Qt::Key_O, 310,
                       std::make_shared<PlaceObjectTool>(options),
                       makeActionRow(workspace, {"object.snap", "", "template.place"})});
    const QStringList shapes = addShapeActions(workspace, options);
    workspace.addTool({"drawObject", Tr::tr("Draw Object"), "object-draw", Qt::Key_U, 320,
                       std::make_shared<DrawObjectTool>(options),
                       makeActionRow(workspace, shapes + QStringList{"", "object.snap"})});

    QObject::connect(&properties, &PropertiesPanel::objectShowRequested, &workspace,
                     [&workspace](int id) { showObject(workspace, id); });
    QObject::connect(&properties, &PropertiesPanel::objectPickRequested, &workspace,
                     [&workspace, select](const std::function<void(int)> &chosen) {
                         workspace.setTool("selectObjects");
                         select->pickReference(chosen);
                         workspace.canvas()->setFocus();
                         emit workspace.toolChanged();
                     });
    installObjectList(workspace);
    installPalette(workspace, properties);
}

} // namespace lozenge
