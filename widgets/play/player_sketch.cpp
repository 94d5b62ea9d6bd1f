#include "widgets/play/player_sketch.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/map/qt_geometry.h"
#include "core/starter/sheet.h"
#include "widgets/inspector/sketch.h"
#include "widgets/play/camera_colors.h"

#include <QPainter>

namespace lozenge {
namespace {

constexpr QColor kUncorrectedColor(255, 110, 140);

QImage washed(QImage picture, QColor color)
{
    color.setAlpha(170);
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.fillRect(picture.rect(), color);
    return picture;
}

/// One figure in a view, and the obstacle to which its gap is shown.
struct Standing {
    WorldPoint feet;
    const QImage &picture;
    double opacity = 1;
    QString name;
    QColor color;
    std::optional<Cell> obstacle;
    int tier = 0; ///< Keeps its labels clear of the others'.
};

void sketchStanding(Sketch &sketch, const Standing &who, const PlayerFigure &figure, const PlacedLayer &obstacles)
{
    constexpr Vec kInset{90, 44}; // Screen pixels.
    const Camera &camera = sketch.camera();
    const ScreenPoint head = camera.toScreen(who.feet + Vec{0, figure.headTop}) - Vec{0, 13.0 + 19 * who.tier};
    const ScreenPoint inView = sketch.keptInView(head, kInset);
    sketch.text(camera.toWorld(inView), who.name, who.color);
    if (const Vec beyond = head - inView; length(beyond) > kInset.x) {
        const Vec way{beyond.x / length(beyond) * kInset.x, beyond.y / length(beyond) * kInset.y};
        sketch.arrow(camera.toWorld(inView + way * 0.72), camera.toWorld(inView + way * 0.95), who.color);
    } else if (who.tier > 0) {
        sketch.line(camera.toWorld(head), who.feet + Vec{0, figure.headTop}, {who.color, 1});
    }
    if (!who.obstacle)
        return;
    const Grid grid = obstacles.shiftedGrid();
    const WorldPoint target = grid.centre(*who.obstacle);
    const auto lowered = [&](WorldPoint point) {
        return camera.toWorld(camera.toScreen(point) + Vec{0, 26.0 + 20 * who.tier});
    };
    sketch.line(who.feet, lowered(who.feet), {who.color, 1});
    sketch.line(target, lowered(target), {who.color, 1});
    sketch.line(lowered(who.feet), lowered(target), {who.color, 1.5});
    sketch.text(lowered(who.feet + (target - who.feet) / 2), Tr::tr("%1 px").arg(length(target - who.feet), 0, 'f', 0),
                who.color);
}

} // namespace

PlayerFigure playerFigure(const Map &map, int layerId, const Object &walker, std::size_t player)
{
    const Placer placer(map, {}, layerId);
    const ObjectGeometry geometry = placer.geometry(walker);
    const QImage body =
        geometry.picture.image.copy(geometry.picture.rect).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QRectF box = toQt(geometry.worldBounds().translated(WorldPoint{} - placer.spot(walker)));
    return {body, washed(body, kCameraColors[player]), washed(body, kUncorrectedColor), box,
            body.isNull() ? 0 : box.top() + box.height() * starter::paintedPart(body).top() / body.height()};
}

void paintPlayers(QPainter &painter, QRect exposed, const Camera &camera, const PlayerStage &stage, std::size_t own)
{
    const std::size_t other = 1 - own;
    const PlayerView &view = stage.views[own];
    const Ghosts ghosts = ghostsOf(stage.views[other], view);
    const std::optional<Cell> obstacle = nearestObstacle(stage.views[other]);
    Sketch sketch(camera);
    const auto stand = [&](const Standing &who, const PlayerFigure &figure) {
        painter.save();
        painter.setTransform(toQt(camera.transform()), true);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, camera.zoom < 1);
        painter.setOpacity(who.opacity);
        painter.drawImage(figure.box.translated(toQt(who.feet)), who.picture);
        painter.restore();
        sketchStanding(sketch, who, figure, view.obstacles);
    };
    const PlayerFigure &guest = stage.figures[other];
    if (stage.showUncorrected && length(ghosts.uncorrected - ghosts.corrected) > 0.5)
        stand({ghosts.uncorrected, guest.mistaken, 0.7, Tr::tr("uncorrected"), kUncorrectedColor, obstacle, 2}, guest);
    stand({ghosts.corrected, guest.ghost, 0.8, Tr::tr("Ghost of player %1").arg(other + 1), kCameraColors[other],
           obstacle, 1},
          guest);
    stand({view.drawn, stage.figures[own].body, 1, Tr::tr("Player %1").arg(own + 1), kCameraColors[own],
           nearestObstacle(view), 0},
          stage.figures[own]);
    sketch.paint(painter, exposed);
}

} // namespace lozenge
