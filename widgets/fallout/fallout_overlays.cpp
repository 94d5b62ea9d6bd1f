#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/reach.h"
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
    std::vector<ObjectList> objects; ///< Of all elevations, since the player walks between them.
    QList<bool> layersShown;
    fallout::Arrival start;
    std::weak_ptr<const Game> game;

    std::vector<std::pair<fallout::ExitPatch, QString>> exits; ///< With their labels.
    std::vector<fallout::ScriptReach> scripts;
    // These are made when they are first shown.
    std::optional<CellSet> blocked;
    std::optional<fallout::Reach> reach;
    QImage walked; ///< A pixel for each hex, by its axial coordinates from `walkedCorner`.
    Axial walkedCorner;
    std::optional<std::vector<std::vector<WorldPoint>>> seen;

    const fallout::Reach &playerReach(const Map &map)
    {
        return reach ? *reach : reach.emplace(fallout::playerReach(map));
    }
};

void updateSurvey(ElevationSurvey &survey, const Map &map, int elevation)
{
    ElevationSurvey now{.start = fallout::startOf(map), .game = map.game};
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        now.objects.push_back(placed.layer->objects);
        now.layersShown.append(placed.visible);
    }
    if (survey.game.lock() == map.game && survey.start == now.start && survey.layersShown == now.layersShown
        && std::ranges::equal(now.objects, survey.objects, &ObjectList::sharesWith))
        return;
    for (fallout::ExitPatch &patch : fallout::exitPatches(map, elevation)) {
        const QString label = Tr::tr("→ %1").arg(fallout::describeDestination(map, patch.destination));
        now.exits.emplace_back(std::move(patch), label);
    }
    now.scripts = fallout::scriptReaches(map, elevation);
    survey = std::move(now);
}

/// There may be 40,000 hexes, so they are the pixels of one small image that is stretched over the lattice.
void paintWalked(QPainter &painter, const Camera &camera, const Grid &hexes, ElevationSurvey &survey,
                 const CellSet &walked)
{
    if (survey.walked.isNull()) {
        QRect box;
        const auto pixelOf = [&](Cell cell) { return QPoint(hexes.toAxial(cell).q, hexes.toAxial(cell).r); };
        walked.forEach([&](Cell cell) { box |= QRect(pixelOf(cell), QSize(1, 1)); });
        survey.walked = QImage(box.size().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
        survey.walked.fill(Qt::transparent);
        survey.walkedCorner = {box.left(), box.top()};
        walked.forEach([&](Cell cell) {
            survey.walked.setPixel(pixelOf(cell) - box.topLeft(), qPremultiply(qRgba(60, 220, 120, 70)));
        });
    }
    const WorldPoint first = hexes.centre(survey.walkedCorner);
    const Vec across = hexes.centre(survey.walkedCorner + Axial{1, 0}) - first;
    const Vec down = hexes.centre(survey.walkedCorner + Axial{0, 1}) - first;
    painter.save();
    painter.setTransform(toQt(camera.transform() * Affine{across, down, first - WorldPoint{} - (across + down) / 2}),
                         true);
    painter.drawImage(QPoint(), survey.walked);
    painter.restore();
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

void markUnreachable(std::vector<Mark> &marks, const Grid &hexes, const ElevationSurvey &survey,
                     const fallout::Reach &reach, int elevation, double zoom)
{
    for (const auto &[patch, label] : survey.exits) {
        const bool beside = patch.destination.passage != fallout::Passage::Exit;
        if (std::ranges::none_of(patch.hexes, [&](Cell hex) { return reach.reaches(elevation, hex, beside); }))
            marks.push_back({Mark::Kind::Label,
                             Mark::Tone::Bad,
                             {hexes.centre(patch.middle()) + Vec{0, 14 / zoom}},
                             Tr::tr("Cannot be reached")});
    }
}

void markSeen(std::vector<Mark> &marks, const Map &map, const View &view, ElevationSurvey &survey)
{
    if (!survey.seen) {
        const std::vector<Cell> &arrivals = survey.playerReach(map).arrivals[view.elevation];
        survey.seen = fallout::seenFrom(fallout::scrollReach(map, view.elevation, arrivals));
    }
    const Affine turn = map.grid().turned(view.turn).turnAffine();
    for (std::vector<WorldPoint> outline : *survey.seen) {
        std::ranges::transform(outline, outline.begin(), turn);
        marks.push_back({Mark::Kind::Outline, Mark::Tone::Accent, std::move(outline)});
    }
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
    for (const auto &[patch, label] : survey.exits) {
        const bool isExit = patch.destination.passage == fallout::Passage::Exit;
        if (!hidden.contains(isExit ? fallout::classOf(fallout::kFirstExitGridPid)
                                    : fallout::objectClasses()[fallout::ObjectType::Scenery]))
            marks.push_back({Mark::Kind::Label,
                             Mark::Tone::Accent,
                             {hexes.centre(patch.middle()) - Vec{0, (isExit ? 10 : 32) + 14 / canvas.camera().zoom}},
                             label});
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
    const QAction *walk =
        addSwitch("fallout.walkable", Tr::tr("Where the Player Can Walk"), {Qt::SHIFT | Qt::Key_W}, false);
    const QAction *scroll = addSwitch("fallout.scrollable", Tr::tr("What the Screen Can Show"), {}, false);
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace, repaint);
    QObject::connect(&workspace, &Workspace::viewChanged, &workspace, repaint);

    // By elevation, as two canvases may show different ones.
    const auto surveys = std::make_shared<QMap<int, ElevationSurvey>>();
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace, [surveys] { surveys->clear(); });
    workspace.addOverlay([=](QPainter &painter, const Canvas &canvas, QRect exposed) {
        const Map &map = canvas.document().map();
        if (!fallout::isFalloutMap(map)
            || std::ranges::none_of(std::array{blocked, labels, walk, scroll}, &QAction::isChecked))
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
        std::vector<Mark> marks;
        if (walk->isChecked() && view.elevation < fallout::kElevations) {
            const fallout::Reach &reach = survey.playerReach(map);
            paintWalked(painter, canvas.camera(), hexes, survey, reach.walked[view.elevation]);
            markUnreachable(marks, hexes, survey, reach, view.elevation, canvas.camera().zoom);
        }
        if (scroll->isChecked() && view.elevation < fallout::kElevations)
            markSeen(marks, map, view, survey);
        if (labels->isChecked()) {
            markSurvey(marks, canvas, hexes, survey);
            markStart(marks, canvas, hexes);
        }
        paintMarks(painter, canvas.camera(), marks);
    });
}

} // namespace lozenge
