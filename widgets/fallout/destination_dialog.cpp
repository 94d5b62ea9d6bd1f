#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/fallout/fallout_file.h"
#include "widgets/controls.h"
#include "widgets/fallout/fallout_form.h"
#include "widgets/fallout/hex_picker.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace lozenge {
namespace {

using fallout::Destination;

std::function<Destination()> addElevatorFields(FalloutForm &form, const Map &map, const Destination &now)
{
    const ListedField type =
        form.addListed(Tr::tr("Elevator"), Tr::tr("Type"), destinationChoices(map, now.passage), now.map, 0);
    const QSpinBox *level = form.addNumber(Tr::tr("Level"), now.arrival.elevation, 0, 3);
    form.add(
        {},
        helpLabel(Tr::tr("The game knows each elevator's stops. The level is this one's place among them, from 0.")));
    return [type, level] { return Destination{fallout::Passage::Elevator, type.value(), {-1, level->value()}}; };
}

/// `ownHex` is where the passage stands.
std::function<Destination()> addPlaceFields(FalloutForm &form, const Map &map, const Destination &now, int ownHex)
{
    const ListedField to =
        form.addListed(Tr::tr("Leads to"), Tr::tr("Map number"), destinationChoices(map, now.passage), now.map, 1);
    if (now.passage == fallout::Passage::Ladder && fallout::versionOf(map) == 19)
        to.list->setEnabled(false); // Fallout 1 stores no map for a ladder.
    const ArrivalFields arrival = form.addArrival(Tr::tr("Hex"), now.arrival, -1, [](int hex) {
        return hex < 0 ? Tr::tr("Click a hex below. Without one, another map's own start is used.") : describeHex(hex);
    });
    arrival.hex->setSpecialValueText(Tr::tr("None"));
    HexPicker *picker = form.add({}, new HexPicker([arrival](int hex) { arrival.hex->setValue(hex); }), true);
    picker->setAccessibleName(Tr::tr("The destination's map"));

    const auto showArrival = [picker, arrival] { picker->setArrival(arrival.value()); };
    QObject::connect(arrival.hex, &QSpinBox::valueChanged, picker, showArrival);
    QObject::connect(arrival.elevation, &QSpinBox::valueChanged, picker, showArrival);
    QObject::connect(arrival.direction, &QComboBox::currentIndexChanged, picker, showArrival);
    const auto showMap = [=] {
        const int number = to.value();
        for (QWidget *field : std::initializer_list<QWidget *>{arrival.hex, arrival.elevation, arrival.direction})
            field->setEnabled(number >= 0);
        const auto hexOr = [arrival](int otherwise) {
            return arrival.hex->value() < 0 ? otherwise : arrival.hex->value();
        };
        if (number == fallout::kThisMap)
            return picker->showMap(map, hexOr(ownHex));
        picker->showText(number < 0 ? Tr::tr("The player leaves this place.") : Tr::tr("Reading the map…"));
        if (number < 0)
            return;
        runInBackground(
            picker, [map, number] { return fallout::readListedMap(map, number); },
            [=](const Result<Map> &other) {
                if (to.value() == number && other)
                    picker->showMap(*other, hexOr(fallout::startOf(*other).hex));
                else if (to.value() == number)
                    picker->showText(other.error().message());
            });
    };
    to.onChange([showMap, arrival] {
        arrival.hex->setValue(-1); // A hex of one map means nothing on another.
        showMap();
    });
    showArrival();
    showMap();
    return [to, arrival, passage = now.passage] { return Destination{passage, to.value(), arrival.value()}; };
}

} // namespace

void editDestination(Workspace &workspace)
{
    const QPointer document = workspace.document();
    const Map map = document->map();
    const QSet<int> selected = fallout::passagesAmong(map, document->selection().objects);
    const QSet<int> alike = fallout::passagesAmong(map, selected, true);
    const Object *first = findObject(map, std::ranges::min(selected));
    const Destination now = fallout::destinationOf(first->properties, fallout::versionOf(map)).value_or(Destination{});

    FalloutForm form(workspace.window(), Tr::tr("Destination"));
    const std::function<Destination()> chosen = now.passage == fallout::Passage::Elevator
        ? addElevatorFields(form, map, now)
        : addPlaceFields(form, map, now, fallout::HexPlaces().placeAt(first->position).hex);
    const auto others = static_cast<int>(alike.size() - selected.size());
    const QCheckBox *all = others == 0
        ? nullptr
        : form.add({}, new QCheckBox(Tr::tr("Also all others that lead there now (%1)").arg(others)));
    if (form.run() && document) {
        document->edit(Tr::tr("Set Destination"), [&](Map &edited) {
            fallout::setDestination(edited, all && all->isChecked() ? alike : selected, chosen());
        });
    }
}

} // namespace lozenge
