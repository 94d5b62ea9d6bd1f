#include "widgets/objects/object_overlays.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/edit/tilesets/collision_outlines.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPainter>

namespace lozenge {
namespace {

constexpr double kMostOverlaidObjects = 20'000;
constexpr std::size_t kMostOverlaidShapes = 4000;
constexpr qsizetype kMostNameLabels = 300;

/// None when the view is likely to hold a crowd.
std::vector<Hit> objectsInView(const Canvas &canvas)
{
    const Map &map = canvas.document().map();
    const WorldRect whole = canvas.mapBounds();
    const WorldRect seen = canvas.camera().visibleWorld();
    double count = 0;
    for (const Layer *layer : map.allLayers())
        count += layer->objects.size();
    if (count * std::min(1.0, seen.width() * seen.height() / (whole.width() * whole.height())) > kMostOverlaidObjects)
        return {};
    canvas.editor().scene().setMap(map);
    return canvas.editor().scene().objectsIn(seen, canvas.look());
}

/// Above each object. A name that would cover another is left out, and those of selected objects come first.
void paintObjectNames(QPainter &painter, const Canvas &canvas, QRect exposed)
{
    const Document &document = canvas.document();
    std::vector<Hit> hits = objectsInView(canvas);
    std::ranges::stable_partition(hits,
                                  [&](const Hit &hit) { return document.selection().objects.contains(hit.objectId); });
    std::vector<ObjectSlot> found;
    found.reserve(hits.size());
    for (const Hit &hit : hits)
        found.push_back({hit.layerId, hit.objectIndex});
    const QTransform toScreen = toQt(canvas.camera().transform());
    QFont font = painter.font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.85);
    painter.setFont(font);
    const QFontMetricsF metrics(font);
    QList<QRectF> taken;
    for (const SeenObject &each : placeObjects(document.map(), canvas.look().view, found)) {
        if (each.object->name.isEmpty() || taken.size() >= kMostNameLabels)
            continue;
        const QString text = metrics.elidedText(each.object->name.left(100).simplified(), Qt::ElideRight, 180);
        const QRectF box = toScreen.mapRect(toQt(each.placer->geometry(*each.object).worldBounds()));
        const QRectF label = labelBox(metrics, {box.center().x(), box.top() - metrics.height() / 2 - 6}, text);
        if (std::ranges::any_of(taken, [&](const QRectF &other) { return other.intersects(label); }))
            continue;
        taken.append(label);
        if (label.intersects(exposed))
            paintLabel(painter, label.center(), text);
    }
}

void paintCollisionShapes(QPainter &painter, const Canvas &canvas)
{
    const std::vector<Mark> marks = collisionOutlines(canvas.document().map(), canvas.look().view,
                                                      canvas.camera().visibleWorld(), objectsInView(canvas));
    if (marks.size() <= kMostOverlaidShapes)
        paintMarks(painter, canvas.camera(), marks);
}

void addOverlaySwitch(Workspace &workspace, ActionSpec spec, const Overlay &paint)
{
    spec.menu = Menu::View;
    spec.group = 40;
    spec.checkable = spec.remembered = true;
    const QAction *action = workspace.addAction(spec);
    const auto repaint = [&workspace] {
        for (Canvas *canvas : workspace.editor() ? workspace.editor()->canvases() : std::vector<Canvas *>())
            canvas->updateOverlays();
    };
    const auto repaintIfOn = [action, repaint] {
        if (action->isChecked())
            repaint();
    };
    QObject::connect(action, &QAction::toggled, &workspace, repaint);
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace, repaintIfOn);
    QObject::connect(&workspace, &Workspace::selectionChanged, &workspace, repaintIfOn);
    workspace.addOverlay([action, paint](QPainter &painter, const Canvas &canvas, QRect exposed) {
        if (action->isChecked())
            paint(painter, canvas, exposed);
    });
}

} // namespace

void installObjectOverlays(Workspace &workspace)
{
    addOverlaySwitch(workspace, {.id = "view.collisionShapes", .text = Tr::tr("Show Collision Shapes")},
                     [](QPainter &painter, const Canvas &canvas, QRect) { paintCollisionShapes(painter, canvas); });
    addOverlaySwitch(workspace, {.id = "view.objectNames", .text = Tr::tr("Show Object Names"), .keys = {Qt::Key_N}},
                     paintObjectNames);
}

} // namespace lozenge
