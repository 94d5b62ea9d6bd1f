#include "widgets/tiles/tile_actions.h"

#include "core/base/tr.h"
#include "core/edit/tiles/reshape.h"
#include "core/geometry/grid_changes.h"
#include "core/map/map_shape.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/surroundings.h"
#include "widgets/tiles/resize_dialog.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPointer>

namespace lozenge {
namespace {

enum class Framing : std::uint8_t { Fit, Hold };
using Reshape = std::function<Result<Reshaped>(const Map &, Progress *)>;

/// In a world, what the map holds stays where it was, unless it is turned or the point is to move it within its edges.
std::function<void(bool)> keepingInPlace(const QPointer<Editor> &editor, const Map &map, const Reshaped &result)
{
    const Affine &world = result.world;
    const bool hasSameEdges = map.width == result.map.width && map.height == result.map.height
        && map.infinite == result.map.infinite && map.spec.orientation == result.map.spec.orientation;
    if (hasSameEdges)
        return {};
    const bool isTurned = length(world.xAxis - Vec{1, 0}) + length(world.yAxis - Vec{0, 1}) > 1e-6;
    return [editor, before = MapShape::of(map), after = MapShape::of(result.map),
            shift = isTurned ? Vec{} : world.shift](bool forward) {
        if (Surroundings *around = editor ? editor->surroundings() : nullptr)
            around->keepInPlace(forward ? before : after, forward ? after : before, forward ? shift : -shift);
    };
}

/// With Framing::Hold the cameras follow, so that nothing moves on the screen.
void runReshape(Workspace &workspace, const QString &text, Framing framing, const Reshape &reshape)
{
    std::vector<std::pair<QPointer<Canvas>, Camera>> views;
    for (Canvas *canvas : workspace.editor()->canvases())
        views.emplace_back(canvas, canvas->camera());
    workspace.document()->run(text,
                              [reshape, framing, views, editor = QPointer(workspace.editor())](
                                  const Map &map, Selection selection, Progress &progress) {
                                  return reshape(map, &progress).transform([&](const Reshaped &result) {
                                      selection.cells = {};
                                      Edited edited(result.map, selection);
                                      edited.effect = keepingInPlace(editor, map, result);
                                      edited.afterwards = [views, framing, result, before = map.grid()] {
                                          for (auto [canvas, camera] : views) {
                                              if (!canvas)
                                                  continue;
                                              const int turn = canvas->look().view.turn;
                                              const WorldPoint centre =
                                                  result.world(before.turned(turn).unturnPoint(camera.centre));
                                              camera.centre = result.map.grid().turned(turn).turnPoint(centre);
                                              if (framing == Framing::Hold)
                                                  canvas->setCamera(camera);
                                              else
                                                  canvas->fitMap();
                                          }
                                      };
                                      return edited;
                                  });
                              });
}

void runResize(Workspace &workspace, const QString &text, CellRect keep, bool wrap = false)
{
    runReshape(workspace, text, Framing::Fit,
               [keep, wrap](const Map &map, Progress *progress) { return resizedMap(map, keep, wrap, progress); });
}

void askToResize(Workspace &workspace, ResizeDialog::Purpose purpose)
{
    ResizeDialog dialog(workspace.document()->map(), purpose, workspace.window());
    if (dialog.exec() == QDialog::Accepted && workspace.document())
        runResize(workspace, dialog.windowTitle(), dialog.keep(), dialog.wraps());
}

void addSizeActions(Workspace &workspace)
{
    const auto isFinite = [&workspace] { return !workspace.document()->map().infinite; };
    const auto add = [&](const char *id, const QString &text, const QString &submenu, std::function<bool()> enabled,
                         std::function<void()> run) {
        return workspace.addAction({.id = id,
                                    .text = text,
                                    .menu = Menu::Map,
                                    .group = 10,
                                    .submenu = submenu,
                                    .enabled = std::move(enabled),
                                    .onlyFor = canReshape},
                                   std::move(run));
    };
    add("map.resize", Tr::tr("Resize Map…"), {}, isFinite,
        [&workspace] { askToResize(workspace, ResizeDialog::Purpose::Resize); });
    add("map.shift", Tr::tr("Shift Map…"), {}, {},
        [&workspace] { askToResize(workspace, ResizeDialog::Purpose::Shift); });
    add(
        "map.cropToSelection", Tr::tr("Crop to Selection"), {},
        [&workspace, isFinite] { return isFinite() && !workspace.document()->selection().cells.empty(); },
        [&workspace] { runResize(workspace, Tr::tr("Crop"), workspace.document()->selection().cells.bounds()); });
    add("map.cropToTiles", Tr::tr("Crop to Tiles"), {}, isFinite, [&workspace] {
        runReshape(workspace, Tr::tr("Crop"), Framing::Fit, [](const Map &map, Progress *progress) {
            return resizedMap(map, usedCellsOf(map), false, progress);
        });
    });
    const auto showInfinity = [&workspace] {
        workspace.action("map.infinite")->setChecked(workspace.document()->map().infinite);
        return true;
    };
    add("map.infinite", Tr::tr("Infinite"), {}, showInfinity, [&workspace, showInfinity] {
        showInfinity();
        const bool infinite = !workspace.document()->map().infinite;
        runReshape(workspace, infinite ? Tr::tr("Make Infinite") : Tr::tr("Make Finite"), Framing::Hold,
                   [infinite](const Map &map, Progress *progress) { return withInfinity(map, infinite, progress); });
    })->setCheckable(true);
}

void addBearingActions(Workspace &workspace)
{
    const auto add = [&](const char *id, const QString &text, int steps, Qt::Orientation mirror) {
        workspace.addAction(
            {.id = id,
             .text = text,
             .menu = Menu::Map,
             .group = 20,
             .submenu = Tr::tr("Turn or Mirror the Data"),
             .onlyFor = canReshape},
            [&workspace, text, steps, mirror] {
                runReshape(workspace, text, Framing::Fit, [steps, mirror](const Map &map, Progress *progress) {
                    return reorientedMap(map, Reorientation::of(map.grid(), steps, mirror), progress);
                });
            });
    };
    add("map.turnRight", Tr::tr("Turn Data Clockwise"), 1, Qt::Horizontal);
    add("map.turnLeft", Tr::tr("Turn Data Anticlockwise"), -1, Qt::Horizontal);
    add("map.mirrorHorizontal", Tr::tr("Mirror Data Left to Right"), 0, Qt::Horizontal);
    add("map.mirrorVertical", Tr::tr("Mirror Data Top to Bottom"), 0, Qt::Vertical);

    const auto addConversion = [&](const char *id, const QString &text, MapFilter from) {
        workspace.addAction({.id = id, .text = text, .menu = Menu::Map, .group = 20, .onlyFor = from},
                            [&workspace, text] { runReshape(workspace, text, Framing::Hold, convertedMap); });
    };
    addConversion("map.toDiamond", Tr::tr("Convert to Diamond"),
                  [](const Map &map) { return diamondLayout(map.spec) == DiamondLayout::Staggered; });
    addConversion("map.toStaggered", Tr::tr("Convert to Staggered"),
                  [](const Map &map) { return diamondLayout(map.spec) == DiamondLayout::Diamond; });
}

} // namespace

void addReshapeActions(Workspace &workspace)
{
    addSizeActions(workspace);
    addBearingActions(workspace);
    // Undoing one of these moves the whole map, perhaps out of view.
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace, [&workspace](const Map &before) {
        const Map &map = workspace.document()->map();
        if (map.width == before.width && map.height == before.height
            && diamondLayout(map.spec) == diamondLayout(before.spec))
            return;
        for (Canvas *canvas : workspace.editor()->canvases())
            canvas->fitMap();
    });
}

} // namespace lozenge
