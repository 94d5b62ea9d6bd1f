#include "widgets/tiles/tile_actions.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/edit/tiles/select_tools.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/edit/tiles/tile_turner.h"
#include "widgets/canvas/canvas.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/workspace.h"

#include <QAction>

namespace lozenge {
namespace {

constexpr int kStampGroup = 40;

/// `steps` turns; when it is 0, `mirror` counts.
void reorientWhatIsHeld(TileSettings &settings, int steps, Qt::Orientation mirror)
{
    Workspace &workspace = settings.workspace();
    ToolContext context = workspace.canvas()->toolContext();
    const auto changeObjects = [&](ToolContext &where) {
        steps != 0 ? turnObjects(where, steps) : flipObjects(where, mirror);
    };
    if (dynamic_cast<PlaceObjectTool *>(workspace.tool())) {
        if (changeBrushObject(context, changeObjects))
            return;
    } else if (usesObjectTool(workspace)) {
        changeObjects(context);
        return;
    }
    // The keys speak of the screen, so in a view that lies on its side they change places.
    const bool onItsSide = std::abs(std::abs(context.camera.angle) - 90) < 45;
    const Grid grid = context.map().grid().turned(context.look.view.turn);
    const auto change =
        Reorientation::of(grid, steps, (mirror == Qt::Horizontal) != onItsSide ? Qt::Horizontal : Qt::Vertical);
    if (SelectTool *tool = currentSelectTool(workspace); tool && tool->reorient(context, change))
        workspace.canvas()->refresh();
    else
        setStamp(context.document, turnedStamp(context.map(), grid, context.document.brush().stamp, change));
}

void addReorientActions(TileSettings &settings)
{
    const auto add = [&](const char *id, const QString &text, const QKeySequence &key, const char *iconName, int steps,
                         Qt::Orientation mirror) {
        settings.workspace().addAction({id, text, Menu::Edit, kStampGroup, Tr::tr("Flip and Turn"), {key}, iconName},
                                       [&settings, steps, mirror] { reorientWhatIsHeld(settings, steps, mirror); });
    };
    add("edit.flipHorizontal", Tr::tr("Flip Left to Right"), Qt::Key_X, "flip-horizontal", 0, Qt::Horizontal);
    add("edit.flipVertical", Tr::tr("Flip Top to Bottom"), Qt::Key_Y, "flip-vertical", 0, Qt::Vertical);
    add("edit.turnRight", Tr::tr("Turn Clockwise"), Qt::Key_Z, "stamp-right", 1, Qt::Horizontal);
    add("edit.turnLeft", Tr::tr("Turn Anticlockwise"), Qt::SHIFT | Qt::Key_Z, "stamp-left", -1, Qt::Horizontal);
}

/// A stamp with the tilesets that give its gids meaning, so that any map can recall it.
struct StoredStamp {
    Stamp stamp;
    Map source;
};

void recallStamp(TileSettings &settings, const StoredStamp &stored)
{
    setForeignStamp(*settings.workspace().document(), stored.stamp, stored.source);
    settings.useChoice(false);
}

void addStampSlots(TileSettings &settings)
{
    Workspace &workspace = settings.workspace();
    for (int number = 1; number <= 9; ++number) {
        const auto stored = std::make_shared<StoredStamp>();
        const auto key = static_cast<Qt::Key>(Qt::Key_0 + number);
        workspace.addAction({.id = QStringLiteral("stamp.store%1").arg(number),
                             .text = Tr::tr("Store Stamp %1").arg(number),
                             .menu = Menu::Edit,
                             .group = kStampGroup,
                             .submenu = Tr::tr("Store Stamp"),
                             .keys = {Qt::CTRL | key},
                             .enabled = [&workspace] { return !workspace.document()->brush().stamp.empty(); }},
                            [&workspace, stored, number] {
                                *stored = {workspace.document()->brush().stamp,
                                           {.tilesets = workspace.document()->map().tilesets}};
                                workspace.updateActions();
                                workspace.notify(Notice{Tr::tr("Stored as stamp %1.").arg(number)});
                            });
        workspace.addAction({.id = QStringLiteral("stamp.recall%1").arg(number),
                             .text = Tr::tr("Recall Stamp %1").arg(number),
                             .menu = Menu::Edit,
                             .group = kStampGroup,
                             .submenu = Tr::tr("Recall Stamp"),
                             .keys = {key},
                             .enabled = [stored] { return !stored->stamp.empty(); }},
                            [&settings, stored] { recallStamp(settings, *stored); });
    }
}

void addOptionAction(TileSettings &settings, const ActionSpec &spec, bool TileOptions::*option)
{
    const QAction *action = settings.workspace().addAction(spec);
    QObject::connect(action, &QAction::toggled, &settings, [&settings, option](bool on) { settings.set(option, on); });
    settings.set(option, action->isChecked());
}

void resizeBrush(TileSettings &settings, int by)
{
    const QString &tool = settings.workspace().toolId();
    const auto size = tool == u"terrain" ? &TileOptions::terrainSize
        : tool == u"eraser"              ? &TileOptions::eraserSize
                                         : &TileOptions::brushSize;
    settings.set(size, std::clamp(settings.options().*size + by, 1, TileOptions::kMaxBrushSize));
}

} // namespace

void addStampActions(TileSettings &settings)
{
    Workspace &workspace = settings.workspace();
    addReorientActions(settings);
    addStampSlots(settings);
    addOptionAction(settings,
                    {"edit.random", Tr::tr("Random Mode"), Menu::Edit, kStampGroup, {}, {Qt::Key_D}, "random", true},
                    &TileOptions::random);
    addOptionAction(settings,
                    {.id = "settings.rightClickErases",
                     .text = Tr::tr("Right-Click Erases"),
                     .menu = Menu::Edit,
                     .group = 90,
                     .checkable = true,
                     .remembered = true,
                     .needsDocument = false},
                    &TileOptions::rightClickErases);
    workspace.addAction({"brush.larger", Tr::tr("Larger Brush"), Menu::Tools, 90, {}, {Qt::Key_Equal, Qt::Key_Plus}},
                        [&settings] { resizeBrush(settings, 1); });
    workspace.addAction({"brush.smaller", Tr::tr("Smaller Brush"), Menu::Tools, 90, {}, {Qt::Key_Minus}},
                        [&settings] { resizeBrush(settings, -1); });
}

} // namespace lozenge
