#include "widgets/chrome/view_controls.h"

#include "core/base/tr.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/dialogs/go_to_cell.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHBoxLayout>

namespace lozenge {
namespace {

int elevationCount(const Workspace &workspace)
{
    return workspace.document() ? static_cast<int>(elevationsOf(workspace.document()->map()).size()) : 0;
}

/// Goes to the layer there that has the current one's name, so that painting carries on.
void goToElevation(Canvas &canvas, int elevation)
{
    Document &document = canvas.document();
    if (elevation < 0 || elevation >= std::ssize(elevationsOf(document.map())))
        return;
    const PlacedLayer current = canvas.currentLayer();
    Look look = canvas.look();
    look.view.elevation = elevation;
    int target = 0;
    for (const PlacedLayer &placed : placeLayers(document.map(), look.view)) {
        if (placed.elevation == elevation
            && (target == 0 || (current.layer && placed.layer->name == current.layer->name)))
            target = placed.layer->id;
    }
    canvas.setLook(look);
    if (current.elevation >= 0)
        document.setCurrentLayer(target != 0 ? target : elevationsOf(document.map())[elevation]->id);
}

void turnBy(Canvas &canvas, int steps)
{
    Look look = canvas.look();
    look.view.turn += steps;
    canvas.setLook(look);
}

void rotateByStep(Canvas &canvas, int steps) { canvas.rotateTo((std::round(canvas.camera().angle / 15) + steps) * 15); }

void copyCell(Workspace &workspace)
{
    const Canvas &canvas = *workspace.canvas();
    const WorldPoint point = canvas.pointer() ? canvas.camera().toWorld(*canvas.pointer()) : canvas.camera().centre;
    const Cell cell = canvas.currentLayer().pick(point).cell;
    const QString text = QStringLiteral("%1, %2").arg(cell.column).arg(cell.row);
    QGuiApplication::clipboard()->setText(text);
    workspace.notify(Notice{Tr::tr("Copied cell %1").arg(text)});
}

void addCameraActions(Workspace &workspace)
{
    const auto add = [&](const char *id, const QString &text, int group, const QList<QKeySequence> &keys,
                         void (*run)(Canvas &), const char *iconName = "") {
        workspace.addAction(
            {.id = id, .text = text, .menu = Menu::View, .group = group, .keys = keys, .icon = iconName},
            [&workspace, run] { run(*workspace.canvas()); });
    };
    add("view.zoomIn", Tr::tr("Zoom In"), 10, {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        [](Canvas &c) { c.zoomBy(1); });
    add("view.zoomOut", Tr::tr("Zoom Out"), 10, {Qt::CTRL | Qt::Key_Minus}, [](Canvas &c) { c.zoomBy(-1); });
    add("view.actualSize", Tr::tr("Actual Size"), 10, {Qt::CTRL | Qt::Key_0}, [](Canvas &c) { c.zoomTo(1); });
    add("view.fit", Tr::tr("Fit Map"), 10, {Qt::CTRL | Qt::Key_Slash}, [](Canvas &c) { c.fitMap(); }, "fit");
    add("view.goToCell", Tr::tr("Go to Cell…"), 10, {Qt::CTRL | Qt::SHIFT | Qt::Key_G}, goToCell);
    add("view.rotateLeft", Tr::tr("Rotate View Left"), 20, {Qt::Key_Comma}, [](Canvas &c) { rotateByStep(c, -1); });
    add("view.rotateRight", Tr::tr("Rotate View Right"), 20, {Qt::Key_Period}, [](Canvas &c) { rotateByStep(c, 1); });
    add("view.upright", Tr::tr("Set View Upright"), 20, {Qt::Key_Slash}, [](Canvas &c) { c.rotateTo(0); });
    add(
        "view.turnLeft", Tr::tr("Turn Map Left"), 20, {Qt::Key_BracketLeft}, [](Canvas &c) { turnBy(c, -1); },
        "turn-left");
    add(
        "view.turnRight", Tr::tr("Turn Map Right"), 20, {Qt::Key_BracketRight}, [](Canvas &c) { turnBy(c, 1); },
        "turn-right");
    for (const int step : {1, -1}) {
        workspace.addAction({.id = step > 0 ? "view.elevationUp" : "view.elevationDown",
                             .text = step > 0 ? Tr::tr("Elevation Up") : Tr::tr("Elevation Down"),
                             .menu = Menu::View,
                             .group = 30,
                             .keys = {step > 0 ? Qt::Key_PageUp : Qt::Key_PageDown},
                             .enabled = [&workspace] { return elevationCount(workspace) > 1; }},
                            [&workspace, step] {
                                goToElevation(*workspace.canvas(), workspace.canvas()->look().view.elevation + step);
                            });
    }
    workspace.addAction({.id = "edit.copyCell",
                         .text = Tr::tr("Copy Cell Position"),
                         .menu = Menu::Edit,
                         .group = 25,
                         .keys = {Qt::ALT | Qt::Key_C}},
                        [&workspace] { copyCell(workspace); });
}

void addSwitch(Workspace &workspace, ActionSpec spec)
{
    spec.menu = Menu::View;
    spec.checkable = true;
    QObject::connect(workspace.addAction(spec), &QAction::toggled, &workspace, [&workspace] {
        if (!workspace.editor())
            return;
        for (Canvas *canvas : workspace.editor()->canvases()) {
            canvas->refresh();
            canvas->updateOverlays();
        }
        emit workspace.viewChanged();
    });
}

QComboBox *makeElevationChooser(Workspace &workspace, const QList<QWidget *> &companions)
{
    auto *chooser = new QComboBox;
    chooser->setAccessibleName(Tr::tr("Elevation"));
    chooser->setFocusPolicy(Qt::TabFocus);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser->setMaximumWidth(150);
    const auto follow = [&workspace, chooser, companions] {
        if (!workspace.document())
            return;
        const std::vector<const Layer *> groups = elevationsOf(workspace.document()->map());
        while (chooser->count() > std::ssize(groups))
            chooser->removeItem(chooser->count() - 1);
        for (int i = 0; i < std::ssize(groups); ++i) {
            if (i == chooser->count())
                chooser->addItem(groups[i]->name);
            else if (chooser->itemText(i) != groups[i]->name)
                chooser->setItemText(i, groups[i]->name);
        }
        chooser->setCurrentIndex(workspace.canvas()->look().view.elevation);
        for (QWidget *control : companions + QList<QWidget *>{chooser})
            control->setVisible(!groups.empty());
    };
    QObject::connect(&workspace, &Workspace::documentChanged, chooser, follow);
    QObject::connect(&workspace, &Workspace::mapChanged, chooser, follow);
    QObject::connect(&workspace, &Workspace::viewChanged, chooser, follow);
    QObject::connect(chooser, &QComboBox::activated, chooser,
                     [&workspace](int index) { goToElevation(*workspace.canvas(), index); });
    return chooser;
}

} // namespace

void installViewActions(Workspace &workspace)
{
    addCameraActions(workspace);
    addSwitch(workspace,
              {.id = "view.elevationBelow",
               .text = Tr::tr("Show Elevation Below"),
               .group = 30,
               .icon = "elevation",
               .remembered = true});
    addSwitch(workspace,
              {.id = "view.hideRoofs",
               .text = Tr::tr("Hide Roofs"),
               .group = 30,
               .keys = {Qt::SHIFT | Qt::Key_R},
               .icon = "roof"});
    addSwitch(workspace,
              {.id = "view.grid",
               .text = Tr::tr("Grid Lines"),
               .group = 40,
               .keys = {Qt::Key_G, Qt::CTRL | Qt::Key_G},
               .icon = "grid",
               .checked = true,
               .remembered = true});
    addSwitch(workspace,
              {.id = "view.coordinates",
               .text = Tr::tr("Cell Coordinates"),
               .group = 40,
               .keys = {Qt::SHIFT | Qt::Key_G},
               .remembered = true});
    addSwitch(workspace,
              {.id = "view.dimOthers", .text = Tr::tr("Dim Other Layers"), .group = 40, .keys = {Qt::Key_H}});
    addSwitch(workspace,
              {.id = "view.reveal",
               .text = Tr::tr("Fade What Covers the Cell"),
               .group = 40,
               .keys = {Qt::SHIFT | Qt::Key_H},
               .remembered = true});
    addSwitch(
        workspace,
        {.id = "view.animate", .text = Tr::tr("Play Animations"), .group = 40, .checked = true, .remembered = true});
    addSwitch(
        workspace,
        {.id = "view.freezeParallax", .text = Tr::tr("Freeze Parallax"), .group = 50, .keys = {Qt::SHIFT | Qt::Key_P}});
}

QWidget *makeViewControls(Workspace &workspace)
{
    auto *controls = new QWidget;
    auto *row = new QHBoxLayout(controls);
    row->setContentsMargins({});
    row->setSpacing(2);
    const QList<QWidget *> elevationButtons{actionButton(workspace.action("view.elevationBelow")),
                                            actionButton(workspace.action("view.hideRoofs"))};
    row->addWidget(makeElevationChooser(workspace, elevationButtons));
    for (QWidget *button : elevationButtons)
        row->addWidget(button);
    for (const char *id : {"view.turnLeft", "view.turnRight", "view.grid", "view.fit"})
        row->addWidget(actionButton(workspace.action(id)));
    return controls;
}

} // namespace lozenge
