#include "core/base/tr.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/inspector/sketch.h"
#include "widgets/play/camera_colors.h"
#include "widgets/play/play.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPainter>

namespace lozenge {
namespace {

bool isSplit(const Workspace &workspace) { return workspace.editor() && workspace.editor()->canvases().size() > 1; }

/// On an edge of the frame that is in sight, or else towards it.
WorldPoint labelPlace(const Sketch &sketch, const std::array<WorldPoint, 4> &frame)
{
    constexpr Vec kInset{70, 44}; // Screen pixels.
    const Camera &camera = sketch.camera();
    for (std::size_t edge = 0; edge < frame.size(); ++edge) {
        for (const double along : {0.5, 0.3, 0.7, 0.15, 0.85}) {
            const WorldPoint point = frame[edge] + (frame[(edge + 1) % frame.size()] - frame[edge]) * along;
            if (sketch.keptInView(camera.toScreen(point), kInset) == camera.toScreen(point))
                return point;
        }
    }
    return camera.toWorld(sketch.keptInView(camera.toScreen(frame[0] + (frame[1] - frame[0]) / 2), kInset));
}

/// The canvas's own name, and the frame of what the other one sees.
Sketch sketchCameras(const Canvas &canvas)
{
    const std::vector<Canvas *> &both = canvas.editor().canvases();
    const std::size_t own = both.front() == &canvas ? 0 : 1;
    const Canvas &other = *both[1 - own];
    const Grid grid = canvas.document().map().grid();
    const Affine across =
        grid.turned(canvas.look().view.turn).turnAffine() * grid.turned(other.look().view.turn).turnAffine().inverted();
    const auto fromOther = [&](double x, double y) {
        return across(other.camera().toWorld({other.camera().viewport.x * x, other.camera().viewport.y * y}));
    };
    const Camera &camera = canvas.camera();
    Sketch sketch(camera);
    const QColor color = kCameraColors[1 - own];
    const std::array frame{fromOther(0, 0), fromOther(1, 0), fromOther(1, 1), fromOther(0, 1)};
    sketch.outline(frame, {color, 2});
    sketch.text(labelPlace(sketch, frame), Tr::tr("Frame of camera %1").arg(2 - own), color);

    if (&canvas.editor().canvas() == &canvas)
        sketch.line(camera.toWorld({0, 1}), camera.toWorld({camera.viewport.x, 1}), {kCameraColors[own], 2});
    sketch.text(camera.toWorld({42, 20}), Tr::tr("Camera %1").arg(own + 1), kCameraColors[own]);
    return sketch;
}

void showBothCameras(Workspace &workspace)
{
    workspace.action("view.split")->setChecked(isSplit(workspace));
    workspace.action("view.otherCamera")->setEnabled(isSplit(workspace));
    if (workspace.editor()) {
        for (Canvas *canvas : workspace.editor()->canvases())
            canvas->updateOverlays();
    }
}

} // namespace

void installSplitView(Workspace &workspace)
{
    workspace.addAction({.id = "view.split",
                         .text = Tr::tr("Two Cameras"),
                         .menu = Menu::View,
                         .group = 50,
                         .keys = {Qt::CTRL | Qt::Key_Backslash},
                         .icon = "split",
                         .checkable = true},
                        [&workspace] { workspace.editor()->setSplit(!isSplit(workspace)); });
    workspace.addAction({.id = "view.otherCamera",
                         .text = Tr::tr("Go to the Other Camera"),
                         .menu = Menu::View,
                         .group = 50,
                         .keys = {Qt::Key_Backslash},
                         .enabled = [&workspace] { return isSplit(workspace); }},
                        [&workspace] {
                            Editor &editor = *workspace.editor();
                            const std::vector<Canvas *> &both = editor.canvases();
                            editor.activate(*(&editor.canvas() == both.front() ? both.back() : both.front()));
                            editor.canvas().setFocus();
                        });
    const auto show = [&workspace] { showBothCameras(workspace); };
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace, show);
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace,
                     [show](Editor *editor) { QObject::connect(editor, &Editor::splitChanged, editor, show); });
    QObject::connect(&workspace, &Workspace::viewChanged, &workspace, [&workspace] {
        if (isSplit(workspace))
            showBothCameras(workspace);
    });
    workspace.addOverlay([](QPainter &painter, const Canvas &canvas, QRect exposed) {
        if (canvas.editor().canvases().size() > 1)
            sketchCameras(canvas).paint(painter, exposed);
    });
}

} // namespace lozenge
