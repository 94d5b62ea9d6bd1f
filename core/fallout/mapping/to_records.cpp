#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/mapping/scripts.h"
#include "core/fallout/mapping/square_sets.h"
#include "core/map/conventions.h"
#include "core/map/view.h"

namespace lozenge::fallout {
namespace {

/// Those on one hex keep their order.
void sortByHex(std::vector<ObjectRecord> &objects)
{
    std::multimap<Word, ObjectRecord> byHex;
    for (ObjectRecord &object : objects) {
        const Word hex = object.words[ObjectWord::Hex];
        byHex.emplace_hint(byHex.end(), hex, std::move(object));
    }
    objects.clear();
    for (auto &[hex, object] : byHex)
        objects.push_back(std::move(object));
}

class RecordGatherer {
public:
    RecordGatherer(const Map &map, Faults &faults)
        : m_map(map), m_game(FalloutGame::of(map)), m_faults(faults), m_scripts(map, faults)
    {
    }

    MapRecord gather(const QString &path)
    {
        m_faults.place = [] { return Tr::tr("header"); };
        gatherHeader(m_map.properties, path, m_record, m_faults);
        const std::vector<const Layer *> groups = elevationsOf(m_map);
        for (std::size_t index = kElevations; index < groups.size(); ++index) {
            m_faults.place = [&] { return Tr::tr("group \"%1\"").arg(groups[index]->name); };
            m_faults.add(Tr::tr("a MAP holds only three elevations"));
        }
        for (const PlacedLayer &placed : placeLayers(m_map, {})) {
            if (placed.elevation < kElevations)
                addLayer(placed);
        }
        for (int index = 0; index < kElevations; ++index)
            finishElevation(index, index < std::ssize(groups) ? groups[index]->properties : Properties());
        m_faults.place = [] { return Tr::tr("loose scripts"); };
        m_record.scripts = m_scripts.finish();
        m_faults.place = {};
        return std::move(m_record);
    }

private:
    int version() const { return m_record.header[HeaderWord::Version]; }

    void addLayer(const PlacedLayer &placed)
    {
        const Layer &layer = *placed.layer;
        QString where = placed.elevation < 0
            ? Tr::tr("layer \"%1\"").arg(layer.name)
            : Tr::tr("elevation %1, layer \"%2\"").arg(placed.elevation).arg(layer.name);
        m_faults.place = [where] { return where; };
        if (layer.kind == LayerKind::Image) {
            m_faults.add(Tr::tr("a MAP cannot hold an image layer"));
        } else if (placed.elevation < 0) {
            if (!layer.objects.empty() || !layer.cells.usedCells().empty())
                m_faults.add(Tr::tr("it is on no elevation"));
        } else if (layer.kind == LayerKind::Tiles) {
            ElevationRecord &elevation = m_record.elevations[placed.elevation];
            addSquares(layer, where, layer.className == kRoofClass ? elevation.roof : elevation.floor);
        } else {
            for (const Object &object : layer.objects) {
                if (object.className != kWalkerClass)
                    addObject(object, where, placed.elevation);
            }
        }
    }

    void addSquares(const Layer &layer, const QString &where, std::vector<quint16> &squares)
    {
        std::vector<quint16> values(kSquareCount, kEmptyTile);
        int square = 0;
        m_faults.place = [&] {
            const Cell cell = cellOfSquare(square);
            return Tr::tr("%1, square %2 (cell %3, %4)")
                .arg(where, QString::number(square), QString::number(cell.column), QString::number(cell.row));
        };
        for (TileReader cells(layer.cells); square < kSquareCount; ++square) {
            const Gid gid = cells.at(cellOfSquare(square));
            if (withoutFlags(gid) != 0 && gid != withoutFlags(gid))
                m_faults.add(Tr::tr("a MAP cannot hold a flipped or turned tile"));
            else if (withoutFlags(gid) > kTileIds)
                m_faults.add(Tr::tr("tile id %1 is over 4095").arg(gid - 1));
            else if (withoutFlags(gid) != 0)
                values[square] = static_cast<quint16>(gid - 1);
        }
        m_faults.place = [where] { return where; };
        for (int bit = 0; bit < 4; ++bit)
            addCellFlag(layer, bit, values);

        if (std::ranges::count(values, kEmptyTile) == kSquareCount)
            return;
        if (!squares.empty())
            m_faults.add(Tr::tr("a MAP holds only one floor and one roof on each elevation"));
        squares = std::move(values);
    }

    void addCellFlag(const Layer &layer, int bit, std::vector<quint16> &values)
    {
        const QString &name = names().cellFlags[bit];
        const std::optional<SquareSet> flagged = parseSquareSet(textProperty(layer.properties, name));
        if (!flagged)
            return m_faults.add(Tr::tr("%1 must list square numbers, as in \"5,17-20\"").arg(name));
        if (flagged->none())
            return;
        for (int square = 0; square < kSquareCount; ++square)
            values[square] |= static_cast<quint16>((*flagged)[square] ? kTileIds << bit : 0);
    }

    void addObject(const Object &object, const QString &where, int elevation)
    {
        const HexPlaces::Place place = m_places.placeAt(object.position);
        m_faults.place = [&] {
            const QString id = QString::number(object.id);
            return place.hex < 0 ? Tr::tr("%1, object %2").arg(where, id)
                                 : Tr::tr("%1, object %2 on hex %3").arg(where, id, QString::number(place.hex));
        };
        const Properties properties =
            object.source ? object.properties + object.source->object.properties : object.properties;
        const bool spatial = object.className == names().spatialClass;
        if (place.hex < 0 && (spatial || wordOf(properties, names().hex) != -1))
            return m_faults.add(Tr::tr("it is off the map"));
        if (spatial)
            return m_scripts.addSpatial(properties, place.hex, elevation);

        ObjectRecord record = recordOf(properties, 0);
        auto &words = record.words;
        words[ObjectWord::Hex] = place.hex;
        words[ObjectWord::Elevation] = elevation;
        words[ObjectWord::Flags] |= object.visible ? 0 : kHiddenFlag;
        words[ObjectWord::ShiftX] = static_cast<Word>(qint64{words[ObjectWord::ShiftX]} + place.residue.x());
        words[ObjectWord::ShiftY] = static_cast<Word>(qint64{words[ObjectWord::ShiftY]} + place.residue.y());
        m_record.elevations[elevation].objects.push_back(std::move(record));
    }

    ObjectRecord recordOf(const Properties &properties, int depth)
    {
        ObjectRecord record;
        auto &words = record.words;
        m_faults.readFields(properties, objectFields(), words);
        const Word pid = words[ObjectWord::Pid];
        if (!isPid(pid) && (pid != kJunkPid || depth > 0)) {
            m_faults.add(pid != 0        ? Tr::tr("%1 is not a pid").arg(pid)
                             : depth > 0 ? Tr::tr("an item in its inventory has no pid")
                                         : Tr::tr("it has no pid, so the game would not know what it is"));
            return record;
        }
        if (!named(properties, names().fid))
            m_faults.add(Tr::tr("pid %1 has no fid, so the game would not know its art").arg(pid));
        if (pid != kJunkPid)
            m_faults.number(named(properties, names().orientation), 0, 0, 5);
        addTail(properties, record);
        m_scripts.addOwned(properties, record);
        addInventory(properties, record, depth);
        std::array<Word, 3> junk{};
        if (const Property *leftovers = named(properties, names().leftovers))
            fillLeftovers(leftovers->text(), junk);
        std::tie(words[ObjectWord::ScreenX], words[ObjectWord::ScreenY], words[ObjectWord::Pointer]) =
            std::tuple_cat(junk);
        return record;
    }

    void addInventory(const Properties &properties, ObjectRecord &record, int depth)
    {
        for (const Property &entry : membersOf(properties, names().inventory)) {
            if (depth == kMaxNesting)
                return m_faults.add(Tr::tr("its inventory is nested more than %1 deep").arg(kMaxNesting));
            ObjectRecord &item = record.inventory.emplace_back(recordOf(entry.members, depth + 1));
            item.quantity = m_faults.number(named(entry.members, names().quantity), 1);
            m_faults.readFields(entry.members, heldFields(), item.words);
            m_faults.number(named(entry.members, names().hex), -1, -1, kHexCount - 1);
        }
        const auto entries = static_cast<Word>(record.inventory.size());
        const Word capacity = m_faults.number(named(properties, names().capacity), usualCapacity(entries));
        record.words[ObjectWord::InventoryCount] = entries;
        record.words[ObjectWord::Capacity] = entries > std::max(capacity, 0) ? usualCapacity(entries) : capacity;
    }

    void addTail(const Properties &properties, ObjectRecord &record)
    {
        const Word pid = record.words[ObjectWord::Pid];
        const TailLayout *layout = tailIn(properties, version());
        const TailLayout *fixed = topByte(pid) == ObjectType::Critter ? tailOfLength(topByte(pid), 10, -1, version())
            : isExitGrid(pid)                                         ? tailOfLength(topByte(pid), 4, -1, version())
                                                                      : nullptr;
        if (layout && (hasSubtype(pid) ? layout->type != topByte(pid) : layout != fixed))
            return m_faults.add(Tr::tr("pid %1 cannot have the property \"%2\"").arg(pid).arg(layout->name));
        if (layout && layout->version != 0 && layout->version != version()) {
            return m_faults.add(Tr::tr("\"%1\" is stored otherwise in version %2; open the map with the game's PRO "
                                       "files to convert it")
                                    .arg(layout->name)
                                    .arg(version()));
        }
        layout = layout ? layout : fixed;
        if (layout) {
            record.tail.resize(layout->fields.size());
            m_faults.readFields(membersOf(properties, layout->name), layout->fields, record.tail);
        }
        if (hasSubtype(pid))
            checkTailLength(pid, static_cast<int>(record.tail.size()));
    }

    /// With a wrong length, the game misreads every object that follows.
    void checkTailLength(Word pid, int length)
    {
        if (const int before = m_tailLengths.value(pid, -1); before >= 0) {
            if (before != length)
                m_faults.add(Tr::tr("it has other fields than the rest of the objects with pid %1").arg(pid));
            return;
        }
        m_tailLengths.insert(pid, length);
        if (m_game && !m_game->allowsTail(pid, length, version()))
            m_faults.add(Tr::tr("its fields are not those of the prototype with pid %1").arg(pid));
    }

    void finishElevation(int index, const Properties &properties)
    {
        ElevationRecord &elevation = m_record.elevations[index];
        const Property *told = named(properties, names().storeSquares);
        const bool usual =
            usuallyStoresSquares(!elevation.objects.empty(), index == m_record.header[HeaderWord::StartElevation]);
        if (!elevation.floor.empty() || !elevation.roof.empty() || (told ? told->toBool() : usual)) {
            elevation.floor.resize(kSquareCount, kEmptyTile);
            elevation.roof.resize(kSquareCount, kEmptyTile);
        } else {
            m_record.header[HeaderWord::Flags] |= noSquaresFlag(index);
        }
        if (!boolProperty(properties, names().keepOrder))
            sortByHex(elevation.objects);
    }

    const Map &m_map;
    const FalloutGame *m_game;
    Faults &m_faults;
    ScriptGathering m_scripts;
    HexPlaces m_places;
    QHash<Word, int> m_tailLengths;
    MapRecord m_record;
};

} // namespace

const TailLayout *tailIn(const Properties &properties, int version)
{
    const TailLayout *found = nullptr;
    for (const Property &property : properties) {
        if (property.type != PropertyType::Class)
            continue;
        for (const TailLayout &layout : tailLayouts()) {
            if (layout.name == property.name && (!found || (found->name == layout.name && layout.version == version)))
                found = &layout;
        }
    }
    return found;
}

MapRecord recordsFromMap(const Map &map, const QString &path, Faults &faults)
{
    if (!hasFalloutGrid(map)) {
        faults.add(Tr::tr("a MAP holds only Fallout's grid of 100 by 100 squares, and this map has another"));
        return {};
    }
    return RecordGatherer(map, faults).gather(path);
}

} // namespace lozenge::fallout
