#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/editor.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPainter>

namespace lozenge {
namespace {

/// What the overlays show of one elevation. It takes a pass over all objects, so it is kept until they change.
struct ElevationSurvey {
    std::vector<ObjectList> shownObjects;
    std::vector<fallout::ExitPatch> exits;
    std::vector<fallout::ScriptReach> scripts;
    std::optional<CellSet> blocked;
    std::weak_ptr<const Game> game;
    QMap<int, QString> mapNames;
};

void updateSurvey(ElevationSurvey &survey, const Map &map, int elevation)
{
    std::vector<ObjectList> objects;
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        if (placed.layer->kind != LayerKind::Objects || placed.elevation != elevation)
            continue;
        objects.push_back(placed.layer->objects);
        if (!placed.visible)
            objects.emplace_back(); // Hiding a layer is a change too.
    }
    if (survey.game.lock() == map.game && std::ranges::equal(objects, survey.shownObjects, &ObjectList::sharesWith))
        return;
    survey = {std::move(objects),
              fallout::exitPatches(map, elevation),
              fallout::scriptReaches(map, elevation),
              {},
              map.game,
              destinationNames(map)};
}

/// All hexes look alike, so one is drawn and then stamped: thousands of polygons would not make a frame in time.
void paintBlocked(QPainter &painter, const Camera &camera, const Grid &hexes, const CellSet &blocked, QRect exposed)
{
    QPolygonF outline;
    for (const Vec corner : hexes.corners())
        outline.append(toQt(camera.transform().linear(corner * 0.92)));
    const QRect box = outline.boundingRect().toAlignedRect().adjusted(-1, -1, 1, 1);
    const double ratio = painter.device()->devicePixelRatio();
    QImage stamp(box.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    stamp.setDevicePixelRatio(ratio);
    stamp.fill(Qt::transparent);
    {
        QPainter stampPainter(&stamp);
        stampPainter.setRenderHint(QPainter::Antialiasing);
        stampPainter.setPen(QPen(QColor(255, 96, 88, 220), std::min(camera.zoom, 1.2)));
        stampPainter.setBrush(QColor(235, 40, 36, 105));
        stampPainter.drawPolygon(outline.translated(-box.topLeft()));
    }
    const Affine toScreen = camera.transform();
    blocked.forEach([&](Cell cell) {
        const QPointF centre = toQt(toScreen(hexes.centre(cell)));
        if (QRectF(box).translated(centre).intersects(exposed))
            painter.drawImage(centre.toPoint() + box.topLeft(), stamp);
    });
}

void markStart(std::vector<Mark> &marks, const Canvas &canvas, const Grid &hexes)
{
    const fallout::Arrival start = fallout::startOf(canvas.document().map());
    const View view = canvas.look().view;
    if (start.elevation != view.elevation || start.hex < 0 || start.hex >= fallout::kHexCount)
        return;
    const Camera &camera = canvas.camera();
    const Axial hex = hexes.toAxial(fallout::cellOfHex(start.hex));
    const WorldPoint centre = hexes.centre(hex);
    const Mark::Tone tone = Mark::Tone::Good;
    marks.push_back({Mark::Kind::Area, tone, hexes.outline(hex)});
    if (camera.zoom >= 0.5)
        marks.push_back(
            {Mark::Kind::Arrow, tone, {centre, centre + fallout::directionStep(start.direction, view.turn) * 1.5}});
    const double clearance = 14 + 20 * camera.zoom;
    marks.push_back(
        {Mark::Kind::Label, tone, {camera.toWorld(camera.toScreen(centre) + Vec{0, clearance})}, Tr::tr("Start")});
}

QString exitLabel(const fallout::Destination &to, const QMap<int, QString> &mapNames)
{
    const QString name = mapNames.value(to.map, Tr::tr("Map %1").arg(to.map));
    if (to.map < 0 || to.arrival.hex < 0)
        return Tr::tr("→ %1").arg(name);
    return Tr::tr("→ %1, hex %2, elevation %3")
        .arg(name, QString::number(to.arrival.hex), QString::number(to.arrival.elevation));
}

void markSurvey(std::vector<Mark> &marks, const Canvas &canvas, const Grid &hexes, const ElevationSurvey &survey)
{
    // Further out the labels would cover the map.
    if (canvas.camera().zoom < 0.3)
        return;
    const QSet<QString> hidden = canvas.look().hiddenClasses;
    if (!hidden.contains(fallout::names().spatialClass)) {
        for (const auto &[middle, radius] : survey.scripts) {
            Mark reach{Mark::Kind::Outline, Mark::Tone::Faint};
            for (const Axial step : hexes.directions())
                reach.points.push_back(hexes.centre(middle)
                                       + (hexes.centre(step) - hexes.centre(Axial{})) * (radius + 0.5));
            marks.push_back(std::move(reach));
        }
    }
    if (!hidden.contains(fallout::classOf(fallout::kFirstExitGridPid, 0))) {
        for (const auto &[destination, middle] : survey.exits)
            marks.push_back({Mark::Kind::Label,
                             Mark::Tone::Accent,
                             {hexes.centre(middle) - Vec{0, 24}},
                             exitLabel(destination, survey.mapNames)});
    }
}

} // namespace

void installFalloutOverlays(Workspace &workspace)
{
    const auto repaint = [&workspace] {
        if (!workspace.currentMapPasses(fallout::isFalloutMap))
            return;
        for (Canvas *canvas : workspace.editor()->canvases())
            canvas->updateOverlays();
    };
    const auto addSwitch = [&](const char *id, const QString &text, const QList<QKeySequence> &keys, bool checked) {
        const QAction *action = workspace.addAction({.id = id,
                                                     .text = text,
                                                     .menu = Menu::View,
                                                     .group = 60,
                                                     .submenu = falloutViewMenu(),
                                                     .keys = keys,
                                                     .checkable = true,
                                                     .checked = checked,
                                                     .remembered = true,
                                                     .onlyFor = fallout::isFalloutMap});
        QObject::connect(action, &QAction::toggled, &workspace, repaint);
        return action;
    };
    const QAction *blocked = addSwitch("fallout.blocked", Tr::tr("Blocked Hexes"), {Qt::SHIFT | Qt::Key_B}, false);
    const QAction *labels = addSwitch("fallout.labels", Tr::tr("Start, Exits and Script Reach"), {}, true);
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace, repaint);
    QObject::connect(&workspace, &Workspace::viewChanged, &workspace, repaint);

    // By elevation, as two canvases may show different ones.
    const auto surveys = std::make_shared<QMap<int, ElevationSurvey>>();
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace, [surveys] { surveys->clear(); });
    workspace.addOverlay([surveys, blocked, labels](QPainter &painter, const Canvas &canvas, QRect exposed) {
        const Map &map = canvas.document().map();
        if (!fallout::isFalloutMap(map) || !(blocked->isChecked() || labels->isChecked()))
            return;
        const View view = canvas.look().view;
        const Grid hexes = fallout::elevationGrids(map, view).hexes.shiftedGrid();
        ElevationSurvey &survey = (*surveys)[view.elevation];
        updateSurvey(survey, map, view.elevation);
        if (blocked->isChecked()) {
            if (!survey.blocked)
                survey.blocked = fallout::blockedHexes(map, view.elevation);
            paintBlocked(painter, canvas.camera(), hexes, *survey.blocked, exposed);
        }
        if (labels->isChecked()) {
            std::vector<Mark> marks;
            markSurvey(marks, canvas, hexes, survey);
            markStart(marks, canvas, hexes);
            paintMarks(painter, canvas.camera(), marks);
        }
    });
}

} // namespace lozenge
