#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/numbering.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/controls.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QSpinBox>
#include <QTimer>

namespace lozenge {
namespace {

/// Labelled fields above OK and Cancel.
class FalloutForm : public QDialog {
public:
    FalloutForm(QWidget *parent, const QString &title)
        : QDialog(parent), m_rows(new QFormLayout(this)),
          m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
    {
        setWindowTitle(title);
        setMinimumWidth(fontMetrics().averageCharWidth() * 62);
        connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    template <class Widget>
    Widget *add(const QString &label, Widget *field)
    {
        if (!label.isEmpty())
            field->setAccessibleName(label);
        m_rows->addRow(label, field);
        return field;
    }

    /// A value outside the range, as a file may hold, widens it.
    QSpinBox *addNumber(const QString &label, int value, int lowest, int highest)
    {
        auto *field = new QSpinBox;
        field->setRange(std::min(lowest, value), std::max(highest, value));
        field->setValue(value);
        return add(label, field);
    }

    QComboBox *addChoice(const QString &label, const QStringList &choices, int index)
    {
        auto *field = new QComboBox;
        field->addItems(choices);
        field->setCurrentIndex(std::clamp(index, 0, field->count() - 1));
        return add(label, field);
    }

    /// A line under a number that says what it means.
    void explain(QSpinBox *field, const std::function<QString(int)> &meaning)
    {
        QLabel *label = add({}, helpLabel(meaning(field->value())));
        label->setWordWrap(false);
        connect(field, &QSpinBox::valueChanged, label, [label, meaning](int value) { label->setText(meaning(value)); });
    }

    void allowOk(bool allowed) { m_buttons->button(QDialogButtonBox::Ok)->setEnabled(allowed); }

    bool run()
    {
        m_rows->addRow(m_buttons);
        return exec() == Accepted;
    }

private:
    QFormLayout *m_rows;
    QDialogButtonBox *m_buttons;
};

QString describeHex(int hex)
{
    const Cell cell = fallout::cellOfHex(hex);
    return Tr::tr("Column %1, row %2").arg(cell.column).arg(cell.row);
}

struct ArrivalFields {
    QSpinBox *hex;
    QSpinBox *elevation;
    QComboBox *direction;

    fallout::Arrival value() const { return {hex->value(), elevation->value(), direction->currentIndex()}; }
};

ArrivalFields addArrival(FalloutForm &form, const QString &hexLabel, fallout::Arrival arrival, int lowestHex,
                         const std::function<QString(int)> &meaning)
{
    QSpinBox *hex = form.addNumber(hexLabel, arrival.hex, lowestHex, fallout::kHexCount - 1);
    form.explain(hex, meaning);
    return {hex, form.addNumber(Tr::tr("Elevation"), arrival.elevation, 0, fallout::kElevations - 1),
            form.addChoice(Tr::tr("Facing"), fallout::directionNames(), arrival.direction)};
}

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

constexpr int kHighestListNumber = 99'999;

} // namespace

QMap<int, QString> destinationNames(const Map &map)
{
    QMap<int, QString> found = fallout::gameDataOf(map).mapNames();
    found.insert(fallout::kWorldMap, Tr::tr("World map"));
    found.insert(fallout::kTownMap, Tr::tr("Town map"));
    return found;
}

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
    const QStringList scripts = fallout::gameDataOf(map).scriptNames();
    const auto word = [&map](const QString &name, int fallback) {
        return fallout::wordOf(map.properties, name, fallback);
    };

    FalloutForm form(workspace.window(), Tr::tr("Fallout Header"));
    QLineEdit *name = form.add(Tr::tr("Name"), new QLineEdit(textProperty(map.properties, n.name)));
    name->setPlaceholderText(Tr::tr("The file's name"));
    name->setValidator(new QRegularExpressionValidator(
        QRegularExpression(QStringLiteral("[ -\\x{FF}]{0,%1}").arg(fallout::kMaxNameLength)), name));
    const QComboBox *version =
        form.addChoice(Tr::tr("Format"), {Tr::tr("Fallout 1 (version 19)"), Tr::tr("Fallout 2 (version 20)")},
                       word(n.version, 20) == 19 ? 0 : 1);
    QSpinBox *number = form.addNumber(Tr::tr("Map number"), word(n.mapNumber, -1), -1, kHighestListNumber);
    form.explain(number, [known = destinationNames(map)](int value) {
        return value < 0 ? Tr::tr("None; the game looks it up by name")
                         : known.value(value, Tr::tr("Its entry in maps.txt"));
    });
    QSpinBox *script = form.addNumber(Tr::tr("Map script"), word(n.mapScript, 0), 0, kHighestListNumber);
    form.explain(script, [scripts](int line) {
        return line <= 0 ? Tr::tr("None") : scripts.value(line - 1, Tr::tr("Its line of scripts.lst, from 1"));
    });
    const ArrivalFields start = addArrival(form, Tr::tr("Start hex"), fallout::startOf(map), 0, describeHex);
    form.add({}, helpLabel(Tr::tr("Note that %1.").arg(fallout::startHexRule())));
    const auto checkStart = [&form](int hex) { form.allowOk(fallout::isStartHex(hex)); };
    QObject::connect(start.hex, &QSpinBox::valueChanged, &form, checkStart);
    if (!form.run())
        return;

    lozenge::setProperty(map.properties, Property::ofText(n.name, name->text()));
    lozenge::setProperty(map.properties, Property::ofInt(n.version, 19 + version->currentIndex()));
    lozenge::setProperty(map.properties, Property::ofInt(n.mapNumber, number->value()));
    lozenge::setProperty(map.properties, Property::ofInt(n.mapScript, script->value()));
    fallout::setStart(map, start.value());
    workspace.document()->apply(Tr::tr("Change Fallout Header"), std::move(map));
}

void editExitDestination(Workspace &workspace)
{
    Map map = workspace.document()->map();
    const QSet<int> selected = fallout::exitsAmong(map, workspace.document()->selection().objects);
    const QSet<int> alike = fallout::exitsAmong(map, selected, true);
    const Object *first = findObject(map, std::ranges::min(selected));
    const fallout::Destination now = fallout::destinationOf(*first).value_or(fallout::Destination{});

    FalloutForm form(workspace.window(), Tr::tr("Exit Grid Destination"));
    const QMap<int, QString> known = destinationNames(map);
    QComboBox *kind =
        form.addChoice(Tr::tr("Leads to"), {known[fallout::kWorldMap], known[fallout::kTownMap], Tr::tr("Another map")},
                       std::clamp(now.map, fallout::kWorldMap, 0) - fallout::kWorldMap);
    QSpinBox *number = form.addNumber(Tr::tr("Map number"), std::max(now.map, 0), 0, kHighestListNumber);
    form.explain(number, [known](int value) { return known.value(value, Tr::tr("Its entry in maps.txt")); });
    const ArrivalFields arrival = addArrival(form, Tr::tr("Hex"), now.arrival, -1, [](int hex) {
        return hex < 0 ? Tr::tr("That map's own start") : describeHex(hex);
    });
    const auto toAnotherMap = [kind] { return kind->currentIndex() == kind->count() - 1; };
    const auto follow = [&] {
        for (QWidget *field :
             std::initializer_list<QWidget *>{number, arrival.hex, arrival.elevation, arrival.direction})
            field->setEnabled(toAnotherMap());
    };
    QObject::connect(kind, &QComboBox::currentIndexChanged, &form, follow);
    follow();
    const auto others = static_cast<int>(alike.size() - selected.size());
    const QCheckBox *all = others == 0
        ? nullptr
        : form.add({}, new QCheckBox(Tr::tr("Also all others that lead there now (%1)").arg(others)));
    if (!form.run())
        return;

    fallout::setDestination(
        map, all && all->isChecked() ? alike : selected,
        {toAnotherMap() ? number->value() : fallout::kWorldMap + kind->currentIndex(), arrival.value()});
    workspace.document()->apply(Tr::tr("Set Destination"), std::move(map));
}

} // namespace lozenge
