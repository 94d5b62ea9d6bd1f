#include "core/edit/fallout/entrances.h"

#include "core/fallout/mapping/fields.h"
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

std::optional<Destination> destinationOf(const Object &object)
{
    const Names &n = names();
    if (!isExitGrid(wordOf(object.properties, n.pid)))
        return {};
    const Properties &exit = membersOf(object.properties, n.exit);
    return Destination{wordOf(exit, n.map, kWorldMap),
                       {wordOf(exit, n.hex, -1), wordOf(exit, n.elevation), wordOf(exit, n.orientation)}};
}

void setDestination(Map &map, const QSet<int> &objectIds, Destination destination)
{
    const Arrival to = destination.arrival;
    const std::array<Word, 4> words{destination.map, to.hex, to.elevation, to.direction};
    const TailLayout &layout = *tailOfLength(ObjectType::Misc, static_cast<int>(words.size()), -1, 20);
    Properties members;
    appendFields(members, layout.fields, words);
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &object = layer->objects[index];
            if (objectIds.contains(object.id) && destinationOf(object).value_or(destination) != destination)
                setProperty(layer->objects.edit(index).properties,
                            Property::ofClass(layout.name, layout.className(), members));
        }
    }
}

QSet<int> exitsAmong(const Map &map, const QSet<int> &objectIds, bool alike)
{
    QSet<int> found;
    std::set<Destination> destinations;
    std::vector<std::pair<int, Destination>> others;
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            const bool named = objectIds.contains(object.id);
            const std::optional<Destination> destination = named || alike ? destinationOf(object) : std::nullopt;
            if (destination && named) {
                found.insert(object.id);
                destinations.insert(*destination);
            } else if (destination) {
                others.emplace_back(object.id, *destination);
            }
        }
    }
    for (const auto &[id, destination] : others) {
        if (destinations.contains(destination))
            found.insert(id);
    }
    return found;
}

std::vector<ExitPatch> exitPatches(const Map &map, int elevation)
{
    const Grid grid = falloutHexGrid();
    const HexPlaces places;
    std::map<Destination, std::set<Axial>> hexesTo;
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        if (!placed.visible)
            continue;
        for (const Object &object : placed.layer->objects) {
            const std::optional<Destination> destination = destinationOf(object);
            if (const int hex = destination ? places.placeAt(object.position).hex : -1; destination && hex >= 0)
                hexesTo[*destination].insert(grid.toAxial(cellOfHex(hex)));
        }
    }
    std::vector<ExitPatch> patches;
    for (auto &[destination, hexes] : hexesTo) {
        while (!hexes.empty()) {
            const std::vector<Axial> patch = takePatch(grid, hexes);
            patches.push_back({destination, grid.toCell(patch[patch.size() / 2])});
        }
    }
    return patches;
}

} // namespace lozenge::fallout
