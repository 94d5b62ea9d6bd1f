#include "core/fallout/rules/entrances.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/numbering.h"

#include <map>
#include <set>

namespace lozenge::fallout {
namespace {

/// Takes one patch out of the set. Rows of exit grids often skip a hex, so a gap of two still joins.
std::vector<Axial> takePatch(const Grid &grid, std::set<Axial> &hexes)
{
    std::vector<Axial> reach;
    for (int radius = 1; radius <= 3; ++radius)
        std::ranges::copy(grid.ring({}, radius), std::back_inserter(reach));
    std::vector<Axial> patch{hexes.extract(hexes.begin()).value()};
    for (std::size_t next = 0; next < patch.size(); ++next) {
        for (const Axial step : reach) {
            if (const Axial hex = patch[next] + step; hexes.erase(hex) > 0)
                patch.push_back(hex);
        }
    }
    return patch;
}

/// The engine looks for scenery with this pid when a script calls for an elevator.
constexpr Word kElevatorPid = 0x0200050D;

/// A guessed tail shows its kind by which word is too large for anything but a position.
std::optional<Passage> passageOf(const TailLayout &tail, Word pid, std::span<const Word> words)
{
    const auto isPosition = [](Word word) { return word > 0 && packedHex(word) > 999 && packedHex(word) < kHexCount; };
    if (tail.type != ObjectType::Scenery || tail.name == u"door")
        return {};
    if (tail.name == u"elevator" || (tail.isGuess && words.size() == 2 && pid == kElevatorPid))
        return Passage::Elevator;
    if (tail.name == u"stairs" || (tail.isGuess && words.size() == 2 && isPosition(words[0])))
        return Passage::Stairs;
    if (tail.name == u"ladder" || (tail.name != u"stairsOrElevator" && isPosition(words.back())))
        return Passage::Ladder;
    return {};
}

/// The engine keeps the player at another map's start when it is told to put them on hex 0.
Destination destinationFrom(Passage passage, Word map, Word position)
{
    if (position == -1)
        return {passage, kThisMap, {}};
    const int to = passage == Passage::Stairs ? std::max(map, kThisMap) : map;
    return {passage,
            to,
            {to != kThisMap && packedHex(position) == 0 ? -1 : packedHex(position), packedElevation(position),
             packedOrientation(position)}};
}

} // namespace

Arrival startOf(const Map &map)
{
    return {wordOf(map.properties, names().startHex, kUsualStartHex), wordOf(map.properties, names().startElevation),
            wordOf(map.properties, names().startOrientation)};
}

void setStart(Map &map, Arrival start)
{
    setProperty(map.properties, Property::ofInt(names().startHex, start.hex));
    setProperty(map.properties, Property::ofInt(names().startElevation, start.elevation));
    setProperty(map.properties, Property::ofInt(names().startOrientation, start.direction));
}

int ownMapNumber(const Map &map)
{
    const std::vector<ListedMap> maps = gameDataOf(map).maps();
    const QString file = textProperty(map.properties, names().name).section(u'.', 0, 0).toLower();
    const auto listed = std::ranges::find(maps, file, &ListedMap::file);
    return listed == maps.end() ? wordOf(map.properties, names().mapNumber, -1)
                                : static_cast<int>(listed - maps.begin());
}

std::optional<Destination> destinationOf(const Properties &properties, int version)
{
    const Names &n = names();
    const Word pid = wordOf(properties, n.pid);
    if (isExitGrid(pid)) {
        const Properties &exit = membersOf(properties, n.exit);
        const int map = wordOf(exit, n.map, kWorldMap);
        return Destination{Passage::Exit,
                           map == 0 ? kWorldMap : map,
                           {wordOf(exit, n.hex, -1), wordOf(exit, n.elevation), wordOf(exit, n.orientation)}};
    }
    const TailLayout *tail = topByte(pid) == ObjectType::Scenery ? tailIn(properties, version) : nullptr;
    if (!tail)
        return {};
    std::vector<Word> words(tail->fields.size());
    Faults().readFields(membersOf(properties, tail->name), tail->fields, words);
    return passageOf(*tail, pid, words).transform([&](Passage passage) {
        if (passage == Passage::Elevator)
            return Destination{passage, words[0], {-1, words[1]}};
        if (passage == Passage::Stairs)
            return destinationFrom(passage, words[1], words[0]);
        return destinationFrom(passage, words.size() == 2 ? words[0] : kThisMap, words.back());
    });
}

void fitExitArt(Properties &properties)
{
    constexpr Word kGreen = 0x05000011;
    constexpr Word kBrown = 0x05000021;
    const Word fid = wordOf(properties, names().fid);
    for (const Word first : {kGreen, kBrown}) {
        if (isExitGrid(wordOf(properties, names().pid)) && fid >= first && fid < first + kExitGridKinds) {
            const bool toMap = wordOf(membersOf(properties, names().exit), names().map) > 0;
            setWord(properties, names().fid, (toMap ? kGreen : kBrown) + (fid - first));
        }
    }
}

void setDestination(Properties &properties, int version, Destination destination)
{
    const auto [passage, map, to] = destination;
    const Word position =
        destination.leadsNowhere() ? -1 : packPosition(std::max(to.hex, 0), to.elevation, to.direction);
    std::vector<Word> words{map, to.hex, to.elevation, to.direction};
    const TailLayout *layout = tailOfLength(ObjectType::Misc, static_cast<int>(words.size()), -1, version);
    if (passage != Passage::Exit) {
        const int subtype = passage == Passage::Stairs ? 1 : passage == Passage::Elevator ? 2 : 3;
        layout = tailOfSubtype(ObjectType::Scenery, subtype, version == 19 ? 19 : 20);
        words = passage == Passage::Elevator                      ? std::vector{map, to.elevation}
            : passage == Passage::Ladder && layout->length() == 2 ? std::vector{map, position}
                                                                  : std::vector{position, map};
    }
    if (const TailLayout *guessed = tailIn(properties, version); guessed && guessed->name != layout->name)
        removeProperty(properties, guessed->name);
    Properties members;
    appendFields(members, layout->fields, words);
    setProperty(properties, Property::ofClass(layout->name, layout->className(), members));
    fitExitArt(properties);
}

void setDestination(Map &map, const QSet<int> &objectIds, Destination destination)
{
    const int version = versionOf(map);
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &object = layer->objects[index];
            const auto now = objectIds.contains(object.id) ? destinationOf(object.properties, version) : std::nullopt;
            if (now && now->passage == destination.passage && *now != destination)
                setDestination(layer->objects.edit(index).properties, version, destination);
        }
    }
}

QSet<int> passagesAmong(const Map &map, const QSet<int> &objectIds, bool alike)
{
    const int version = versionOf(map);
    QSet<int> found;
    std::set<Destination> destinations;
    std::vector<std::pair<int, Destination>> others;
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            const bool named = objectIds.contains(object.id);
            const auto destination = named || alike ? destinationOf(object.properties, version) : std::nullopt;
            if (!destination)
                continue;
            if (!named) {
                others.emplace_back(object.id, *destination);
            } else if (destinations.empty() || destinations.begin()->passage == destination->passage) {
                found.insert(object.id);
                destinations.insert(*destination);
            }
        }
    }
    for (const auto &[id, destination] : others) {
        if (destinations.contains(destination) && !destination.leadsNowhere())
            found.insert(id);
    }
    return found;
}

Listing destinationChoices(const Map &map, Passage passage)
{
    if (passage == Passage::Elevator)
        return gameDataOf(map).listing(GameList::Elevators);
    if (passage == Passage::Ladder && versionOf(map) == 19)
        return {{kThisMap, Tr::tr("This map")}};
    Listing choices = gameDataOf(map).listing(GameList::Maps);
    choices.remove(kThisMap);
    if (passage != Passage::Exit)
        choices.insert(kThisMap, Tr::tr("This map"));
    if (passage != Passage::Stairs)
        choices.insert({{kWorldMap, Tr::tr("World map")}, {kTownMap, Tr::tr("Town map")}});
    return choices;
}

QString describeDestination(const Map &map, const Destination &destination)
{
    const auto [passage, number, to] = destination;
    const Listing choices = destinationChoices(map, passage);
    if (passage == Passage::Elevator) {
        return Tr::tr("Elevator: %1; level %2")
            .arg(choices.value(number, Tr::tr("type %1").arg(number)), QString::number(to.elevation));
    }
    if (destination.leadsNowhere())
        return Tr::tr("Nowhere");
    if (number == kThisMap)
        return Tr::tr("Elevation %1, hex %2").arg(to.elevation).arg(to.hex);
    const QString name = choices.value(number, Tr::tr("Map %1").arg(number));
    return number < 0 || to.hex <= 0
        ? name
        : Tr::tr("%1, hex %2, elevation %3").arg(name, QString::number(to.hex), QString::number(to.elevation));
}

std::vector<ExitPatch> exitPatches(const Map &map, int elevation)
{
    const Grid grid = falloutHexGrid();
    const HexPlaces places;
    const int version = versionOf(map);
    std::map<Destination, std::set<Axial>> hexesTo;
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        if (!placed.visible)
            continue;
        for (const Object &object : placed.layer->objects) {
            const std::optional<Destination> destination = destinationOf(object.properties, version);
            if (const int hex = destination ? places.placeAt(object.position).hex : -1; destination && hex >= 0)
                hexesTo[*destination].insert(grid.toAxial(cellOfHex(hex)));
        }
    }
    std::vector<ExitPatch> patches;
    for (auto &[destination, hexes] : hexesTo) {
        while (!hexes.empty()) {
            ExitPatch &patch = patches.emplace_back(destination);
            for (const Axial hex : takePatch(grid, hexes))
                patch.hexes.push_back(grid.toCell(hex));
        }
    }
    return patches;
}

} // namespace lozenge::fallout
