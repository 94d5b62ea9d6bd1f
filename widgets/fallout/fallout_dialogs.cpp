#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/numbering.h"
#include "core/fallout_tools/named_fields.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/controls.h"
#include "widgets/fallout/fallout_form.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QSpinBox>
#include <QTimer>

namespace lozenge {
namespace {

std::optional<Cell> goToHex(Canvas &canvas)
{
    const PlacedLayer hexes = fallout::elevationGrids(canvas.document().map(), canvas.look().view).hexes;
    FalloutForm form(&canvas, Tr::tr("Go to Hex"));
    const int now = std::max(fallout::hexNumbers(hexes.pick(canvas.camera().centre).cell).index, 0);
    QSpinBox *number = form.addNumber(Tr::tr("Hex number"), now, 0, fallout::kHexCount - 1);
    form.explain(number, describeHex);
    number->selectAll();
    if (!form.run())
        return {};
    Camera camera = canvas.camera();
    camera.centre = hexes.shiftedGrid().centre(fallout::cellOfHex(number->value()));
    camera.zoom = std::max(camera.zoom, 1.0);
    canvas.setCamera(camera);
    return fallout::cellOfHex(number->value());
}

} // namespace

void installGoToHex(Workspace &workspace)
{
    // The hex stays marked for as long as this runs.
    auto *shown = new QTimer(&workspace);
    shown->setSingleShot(true);
    const auto found = std::make_shared<Cell>();
    workspace.addAction({.id = "fallout.goToHex",
                         .text = Tr::tr("Go to Hex…"),
                         .menu = Menu::View,
                         .group = 10,
                         .keys = {Qt::ALT | Qt::Key_G},
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace, shown, found] {
                            if (const std::optional<Cell> hex = goToHex(*workspace.canvas())) {
                                *found = *hex;
                                shown->start(3000);
                            }
                        });
    shown->callOnTimeout(&workspace, [&workspace] {
        if (Canvas *canvas = workspace.canvas())
            canvas->updateOverlays();
    });
    QObject::connect(&workspace, &Workspace::documentChanged, shown, &QTimer::stop);
    workspace.addOverlay([shown, found](QPainter &painter, const Canvas &canvas, QRect /*exposed*/) {
        if (!shown->isActive())
            return;
        const Grid hexes = fallout::elevationGrids(canvas.document().map(), canvas.look().view).hexes.shiftedGrid();
        paintMarks(painter, canvas.camera(),
                   std::vector<Mark>{{Mark::Kind::Area, Mark::Tone::Accent, hexes.outline(hexes.toAxial(*found))}});
    });
}

void editFalloutHeader(Workspace &workspace)
{
    const fallout::Names &n = fallout::names();
    Map map = workspace.document()->map();
    const QString path = workspace.document()->path();
    const fallout::GameData &game = fallout::gameDataOf(map);
    const auto word = [&map](const QString &name, int fallback) {
        return fallout::wordOf(map.properties, name, fallback);
    };

    FalloutForm form(workspace.window(), Tr::tr("Fallout Header"));
    QLineEdit *name = form.add(Tr::tr("Name"), new QLineEdit(textProperty(map.properties, n.name)));
    name->setPlaceholderText(Tr::tr("The file's name"));
    form.add({}, helpLabel(Tr::tr("The game knows the map by this name. Saving under another file name changes it.")));
    name->setValidator(new QRegularExpressionValidator(
        QRegularExpression(QStringLiteral("[ -\\x{FF}]{0,%1}").arg(fallout::kMaxNameLength)), name));
    const QComboBox *version =
        form.addChoice(Tr::tr("Format"), {Tr::tr("Fallout 1 (version 19)"), Tr::tr("Fallout 2 (version 20)")},
                       word(n.version, 20) == 19 ? 0 : 1);
    QSpinBox *number = form.addNumber(Tr::tr("Map number"), word(n.mapNumber, -1), -1, kHighestListNumber);
    form.explain(number, [known = game.listing(fallout::GameList::Maps)](int value) {
        return value < 0 ? Tr::tr("None; the game looks it up by name")
                         : known.value(value, Tr::tr("Its entry in maps.txt"));
    });
    const ListedField script = form.addListed(Tr::tr("Map script"), Tr::tr("Script number"),
                                              fallout::scriptChoices(game), std::max(word(n.mapScript, 0), 0), 1);
    const ArrivalFields start = form.addArrival(Tr::tr("Start hex"), fallout::startOf(map), 0, describeHex);
    form.add({}, helpLabel(Tr::tr("Note that %1.").arg(fallout::startHexRule())));
    const auto checkStart = [&form](int hex) { form.allowOk(fallout::isStartHex(hex)); };
    QObject::connect(start.hex, &QSpinBox::valueChanged, &form, checkStart);
    if (!form.run())
        return;

    if (name->text() != textProperty(map.properties, n.name) && !name->text().isEmpty() && !path.isEmpty())
        fallout::keepNameFor(map.properties, path);
    lozenge::setProperty(map.properties, Property::ofText(n.name, name->text()));
    lozenge::setProperty(map.properties, Property::ofInt(n.version, 19 + version->currentIndex()));
    lozenge::setProperty(map.properties, Property::ofInt(n.mapNumber, number->value()));
    if (script.value() != std::max(word(n.mapScript, 0), 0))
        lozenge::setProperty(map.properties, Property::ofInt(n.mapScript, script.value()));
    fallout::setStart(map, start.value());
    workspace.document()->apply(Tr::tr("Change Fallout Header"), std::move(map));
}

} // namespace lozenge
