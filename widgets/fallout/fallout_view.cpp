#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QActionGroup>

namespace lozenge {
namespace {

/// Scripts set the ambient light. The engine lets it fall no lower than a quarter.
constexpr std::array<std::pair<const char *, double>, 3> kTimesOfDay{
    {{"fallout.day", 1}, {"fallout.dusk", 0.625}, {"fallout.night", 0.25}}};

Look falloutLook(const Workspace &workspace, const Canvas &canvas)
{
    const Map &map = canvas.document().map();
    Look look = canvas.look();
    look.hiddenClasses.clear();
    look.cutAway = {};
    look.cutAwayLayer = 0;
    look.ambientLight = 1;
    if (!fallout::isFalloutMap(map))
        return look;
    for (const auto &[id, light] : kTimesOfDay)
        look.ambientLight = workspace.isChecked(id) ? light : look.ambientLight;
    for (const QString &name : fallout::objectClasses()) {
        if (!workspace.isChecked(objectClassAction(name)))
            look.hiddenClasses.insert(name);
    }
    const std::optional<ScreenPoint> pointer = canvas.pointer();
    if (!pointer || !workspace.isChecked(QStringLiteral("fallout.openRoof")))
        return look;
    // A roof that is being painted stays in sight.
    const fallout::ElevationGrids grids = fallout::elevationGrids(map, look.view);
    if (grids.roof.layer && grids.roof.layer != canvas.document().currentLayer()) {
        look.cutAway = fallout::roofAround(grids, canvas.camera().toWorld(*pointer));
        look.cutAwayLayer = look.cutAway.empty() ? 0 : grids.roof.layer->id;
    }
    return look;
}

void applyFalloutLooks(const Workspace &workspace)
{
    if (!workspace.editor())
        return;
    for (Canvas *canvas : workspace.editor()->canvases()) {
        if (const Look look = falloutLook(workspace, *canvas); look != canvas->look())
            canvas->setLook(look);
    }
}

/// Of the hex, or else of the square: on the roof while that is the current layer, and otherwise on the floor.
QString numbersAt(const Canvas &canvas, WorldPoint point, bool ofHex)
{
    const Map &map = canvas.document().map();
    if (!fallout::isFalloutMap(map))
        return {};
    const fallout::ElevationGrids grids = fallout::elevationGrids(map, canvas.look().view);
    const bool onRoof = grids.roof.layer && grids.roof.layer == canvas.document().currentLayer();
    const PlacedLayer &layer = ofHex ? grids.hexes : onRoof ? grids.roof : grids.floor;
    const Cell cell = layer.pick(point).cell;
    const fallout::CellNumbers numbers = ofHex ? fallout::hexNumbers(cell) : fallout::squareNumbers(cell);
    if (numbers.index < 0)
        return {};
    const QString label = ofHex ? Tr::tr("Hex") : onRoof ? Tr::tr("Roof square") : Tr::tr("Square");
    return label + u'\t' + Tr::tr("%1 (FIFE %2, %3)").arg(numbers.index).arg(numbers.fife.column).arg(numbers.fife.row);
}

} // namespace

QStringList objectClassTitles()
{
    return {Tr::tr("Items"),        Tr::tr("Critters"),      Tr::tr("Scenery"),        Tr::tr("Walls"),
            Tr::tr("Tile Objects"), Tr::tr("Miscellaneous"), Tr::tr("Blockers"),       Tr::tr("Scroll Blockers"),
            Tr::tr("Exit Grids"),   Tr::tr("Junk Records"),  Tr::tr("Spatial Scripts")};
}

QString falloutViewMenu() { return Tr::tr("Fallout"); }

QString objectClassAction(const QString &className) { return "fallout.show." + QString(className).remove(u' '); }

void installFalloutView(Workspace &workspace)
{
    const auto apply = [&workspace] { applyFalloutLooks(workspace); };
    const QString submenu = Tr::tr("Object Types");
    workspace.addAction({.id = "fallout.showAll",
                         .text = Tr::tr("Show All Types"),
                         .menu = Menu::View,
                         .group = 60,
                         .submenu = submenu,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] {
                            for (const QString &name : fallout::objectClasses())
                                workspace.action(objectClassAction(name))->setChecked(true);
                        });
    std::vector<ActionSpec> switches;
    const QStringList titles = objectClassTitles();
    switches.reserve(titles.size() + 1 + kTimesOfDay.size());
    for (qsizetype index = 0; index < titles.size(); ++index)
        switches.push_back({.id = objectClassAction(fallout::objectClasses()[index]),
                            .text = titles[index],
                            .submenu = submenu,
                            .checked = true});
    switches.push_back({.id = "fallout.openRoof",
                        .text = Tr::tr("Hide the Roof under the Pointer"),
                        .submenu = falloutViewMenu(),
                        .keys = {Qt::ALT | Qt::Key_R},
                        .remembered = true});
    const QStringList times{Tr::tr("Day"), Tr::tr("Dusk"), Tr::tr("Night")};
    for (qsizetype index = 0; index < times.size(); ++index)
        switches.push_back({.id = kTimesOfDay[index].first,
                            .text = times[index],
                            .submenu = Tr::tr("Lighting"),
                            .checked = index == 0});
    for (ActionSpec &spec : switches) {
        spec.menu = Menu::View;
        spec.group = 60;
        spec.checkable = true;
        spec.onlyFor = fallout::isFalloutMap;
        QObject::connect(workspace.addAction(spec), &QAction::toggled, &workspace, apply);
    }
    auto *oneTime = new QActionGroup(&workspace);
    for (const auto &[id, light] : kTimesOfDay)
        oneTime->addAction(workspace.action(id));
    for (const auto signal :
         {&Workspace::documentChanged, &Workspace::selectionChanged, &Workspace::pointerMoved, &Workspace::viewChanged})
        QObject::connect(&workspace, signal, &workspace, apply);
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace, apply);

    for (const bool ofHex : {true, false})
        workspace.addReadout(
            [ofHex](const Canvas &canvas, WorldPoint point) { return numbersAt(canvas, point, ofHex); });
}

} // namespace lozenge
