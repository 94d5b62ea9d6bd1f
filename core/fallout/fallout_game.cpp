#include "core/fallout/fallout_game.h"

#include "core/base/tr.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/lighting.h"
#include "core/fallout/rules/settling.h"

namespace lozenge::fallout {
namespace {

Grid withEngineSquares(const Grid &floor)
{
    const auto engine = [](Cell cell) {
        const Cell numbers = squareNumbers(cell).engine;
        return Axial{numbers.column, numbers.row};
    };
    const Axial first = engine({0, 0});
    const Addressing addressing{{engine({1, 0}) - first, engine({0, 1}) - first}, first};
    return Grid::parallelograms(floor.origin(), floor.stepQ(), floor.stepR(), addressing, floor.drawOrder());
}

} // namespace

const GameData &gameDataOf(const Map &map)
{
    static const GameData none({});
    const FalloutGame *game = FalloutGame::of(map);
    return game ? game->data() : none;
}

FalloutGame::FalloutGame(std::shared_ptr<const GameData> data, const Map &map, Unseen unseen)
    : m_data(std::move(data)), m_art(*m_data, map, unseen)
{
    const int version = versionOf(map);
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects)
            noteTails(object.properties, version);
    }
}

void FalloutGame::noteTails(const Properties &properties, int version)
{
    if (const Word pid = wordOf(properties, names().pid); hasSubtype(pid)) {
        const TailLayout *tail = tailIn(properties, version);
        m_tailsInFile.insert({pid, tail ? tail->length() : 0});
    }
    for (const Property &entry : membersOf(properties, names().inventory))
        noteTails(entry.members, version);
}

bool FalloutGame::allowsTail(Word pid, int length, int version) const
{
    if (m_tailsInFile.contains({pid, length}))
        return true;
    if (const std::optional<int> told = m_data->tailLength(pid, version))
        return *told == length;
    return !m_tailsInFile.contains({pid, (length + 1) % 3}) && !m_tailsInFile.contains({pid, (length + 2) % 3});
}

std::optional<ObjectArt> FalloutGame::object(const Object &object, int turn) const
{
    return m_art.object(object, turn);
}

std::shared_ptr<const LightMap> FalloutGame::light(const Map &map, int elevation) const
{
    if (elevation < 0 || elevation >= kElevations || !isFalloutMap(map))
        return {};
    std::vector<ObjectList> objects = objectListsOn(map, elevation);
    const std::scoped_lock lock(m_mutex);
    KnownLight &known = m_lights[elevation];
    if (!known.light || !std::ranges::equal(objects, known.objects, &ObjectList::sharesWith)) {
        // Most edits leave the light as it was, and then nothing needs drawing again.
        if (LightMap cast = castLight(map, elevation); !known.light || cast.levels != known.light->levels)
            known.light = std::make_shared<const LightMap>(std::move(cast));
        known.objects = std::move(objects);
    }
    return known.light;
}

bool FalloutGame::offersTile(Gid gid) const
{
    return gid != kEmptyTile + 1 && (m_data->artCount(ObjectType::Tile) == 0 || !tileName(gid).isEmpty());
}

QString FalloutGame::tileName(Gid gid) const
{
    if (gid == 0 || gid > kTileIds)
        return {};
    return m_data->artPath(ObjectType::Tile << 24 | static_cast<Word>(gid - 1)).section(u'/', -1).section(u'.', 0, 0);
}

QString FalloutGame::searchText(const Object &object) const { return hiddenWords(*m_data, object.properties); }

QString FalloutGame::objectName(const Map &map, const Object &object) const { return kindName(map, object); }

PropertyTypes FalloutGame::types(const Map &map) const { return isFalloutMap(map) ? propertyTypes() : PropertyTypes(); }

std::vector<GameGrid> FalloutGame::grids(const Map &map, int turn) const
{
    if (!isFalloutMap(map))
        return {};
    const Grid floor = map.grid().turned(turn);
    const Grid own = withEngineSquares(map.grid());
    const auto squareOf = [](Cell cell) { return squareNumbers(cell).index; };
    return {
        {Tr::tr("Hex"), falloutHexGrid().warped(floor.turnAffine()), falloutHexGrid(), kHexCount,
         [](Cell cell) { return hexNumbers(cell).index; }, cellOfHex,
         [squareOf](Cell hex) { return Tr::tr("the engine puts it on square %1").arg(squareOf(squareOfHex(hex))); }},
        {Tr::tr("Floor"), floor, own, kSquareCount, squareOf, cellOfSquare},
        {Tr::tr("Roof"), floor.translated(kFalloutRoofOffset), own.translated(kFalloutRoofOffset), kSquareCount,
         squareOf, cellOfSquare}};
}

bool FalloutGame::isBookkeeping(const QString &name) const
{
    return name == names().leftovers || name == names().order;
}

void FalloutGame::settle(const Map &before, Map &after) const
{
    if (isFalloutMap(after))
        settleObjects(before, after);
}

CellSet FalloutGame::blockedCells(const Map &map, const PlacedLayer &layer) const
{
    return isFalloutMap(map) && layer.grid.hexagon() ? blockedHexes(map, std::max(0, layer.elevation)) : CellSet();
}

QStringList FalloutGame::problems(const Map &map) const { return fallout::problems(map); }

std::shared_ptr<const Game> FalloutGame::withoutMarkers(const Map &map) const
{
    // A schematic is nothing but markers.
    return m_data->palette().isEmpty() ? nullptr : std::make_shared<const FalloutGame>(m_data, map, Unseen::LeftOut);
}

std::shared_ptr<const Game> FalloutGame::foundAnew(const Map &map, const QString &path,
                                                   const QStringList &folders) const
{
    return std::make_shared<const FalloutGame>(std::make_shared<const GameData>(searchFolders(folders, path)), map);
}

} // namespace lozenge::fallout
