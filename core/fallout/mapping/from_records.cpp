#include "core/fallout/game/game_data.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/mapping/scripts.h"
#include "core/fallout/mapping/square_sets.h"

namespace lozenge::fallout {
namespace {

class ObjectDescriber {
public:
    ObjectDescriber(int version, const GameData &game, ScriptHandout &scripts)
        : m_version(version), m_game(game), m_scripts(scripts)
    {
    }

    Object objectOf(const ObjectRecord &record)
    {
        Object object;
        object.shape = ObjectShape::Point;
        object.className = onlyBlocks(record) ? blockerClass() : classOf(record.words[ObjectWord::Pid]);
        object.position = m_places.positionOf(record.words[ObjectWord::Hex]);
        object.visible = !(record.words[ObjectWord::Flags] & kHiddenFlag);
        auto words = record.words;
        words[ObjectWord::Flags] &= ~kHiddenFlag;
        object.properties.reserve(5);
        appendFields(object.properties, objectFields(), words);
        if (words[ObjectWord::Hex] == -1)
            object.properties.append(Property::ofInt(names().hex, -1));
        appendRest(record, object.properties);
        return object;
    }

private:
    /// Scenery and walls that lie flat, block, and have nothing to show. The game calls all their art "block.frm".
    /// Without its lists, what can be used or gives light is taken to be seen.
    bool onlyBlocks(const ObjectRecord &record)
    {
        const Word flags = record.words[ObjectWord::Flags];
        const Word fid = record.words[ObjectWord::Fid];
        const int type = topByte(record.words[ObjectWord::Pid]);
        if ((type != ObjectType::Scenery && type != ObjectType::Wall) || !record.tail.empty()
            || (flags & (kFlatFlag | kNoBlockFlag)) != kFlatFlag)
            return false;
        if (!m_artPaths.contains(fid))
            m_artPaths.insert(fid, m_game.artPath(fid));
        const QString &art = m_artPaths[fid];
        constexpr Word kNeverSeeThrough = 0x8000;
        return art.isEmpty() ? record.words[ObjectWord::LightStrength] <= 0 && !(flags & kNeverSeeThrough)
                             : art.endsWith(u"/block.frm");
    }

    Property entryOf(const ObjectRecord &record)
    {
        Properties members{Property::ofInt(names().quantity, record.quantity)};
        appendFields(members, objectFields(), record.words);
        appendFields(members, heldFields(), record.words);
        appendRest(record, members);
        return Property::ofClass({}, names().itemClass, std::move(members));
    }

    void appendTail(const ObjectRecord &record, Properties &properties)
    {
        const Word pid = record.words[ObjectWord::Pid];
        const std::optional<Prototype> prototype = hasSubtype(pid) ? m_game.prototype(pid) : std::nullopt;
        const TailLayout &layout = *tailOfLength(topByte(pid), static_cast<int>(record.tail.size()),
                                                 prototype ? prototype->subtype : -1, m_version);
        Properties members;
        appendFields(members, layout.fields, record.tail);
        properties.append(Property::ofClass(layout.name, layout.className(), std::move(members)));
    }

    void appendRest(const ObjectRecord &record, Properties &properties)
    {
        const auto &words = record.words;
        if (!record.tail.empty())
            appendTail(record, properties);
        m_scripts.describe(record, properties);
        if (!record.inventory.empty()) {
            Properties entries;
            for (const ObjectRecord &item : record.inventory)
                entries.append(entryOf(item));
            properties.append(Property::ofList(names().inventory, std::move(entries)));
        }
        if (words[ObjectWord::Capacity] != usualCapacity(words[ObjectWord::InventoryCount]))
            properties.append(Property::ofInt(names().capacity, words[ObjectWord::Capacity]));
        const std::array junk{words[ObjectWord::ScreenX], words[ObjectWord::ScreenY], words[ObjectWord::Pointer]};
        if (junk != decltype(junk){})
            properties.append(Property::ofText(names().leftovers, leftoverText(junk)));
    }

    int m_version;
    const GameData &m_game;
    ScriptHandout &m_scripts;
    HexPlaces m_places;
    QHash<Word, QString> m_artPaths;
};

/// Returns whether any square is not plainly empty.
bool fillTileLayer(Layer &layer, const std::vector<quint16> &squares)
{
    std::vector<Gid> gids(kSquareCount);
    std::array<SquareSet, 4> flagged;
    for (int square = 0; square < std::ssize(squares); ++square) {
        const Cell cell = cellOfSquare(square);
        const int id = squares[square] % kTileIds;
        gids[cell.row * kFalloutSquares + cell.column] = id == kEmptyTile ? 0 : id + 1;
        for (int bit = 0; bit < 4 && squares[square] >= kTileIds; ++bit)
            flagged[bit][square] = squares[square] & kTileIds << bit;
    }
    layer.cells.write({0, 0, kFalloutSquares, kFalloutSquares}, gids);
    for (int bit = 0; bit < 4; ++bit) {
        if (flagged[bit].any())
            layer.properties.append(Property::ofText(names().cellFlags[bit], squaresText(flagged[bit])));
    }
    return std::ranges::any_of(squares, [](quint16 square) { return square != kEmptyTile; });
}

void addNumbered(Map &map, Layer &layer, Object object)
{
    object.id = map.nextObjectId++;
    layer.objects.append(std::move(object));
}

} // namespace

Object objectFromRecord(const ObjectRecord &record, int version, const GameData &game)
{
    const MapRecord empty;
    ScriptHandout none(empty);
    return ObjectDescriber(version, game, none).objectOf(record);
}

Map mapFromRecords(const MapRecord &record, const QString &path, const GameData &game)
{
    Map map = emptyLayout();
    map.tilesets.push_back({1, Cow(gameTileset()), {}});
    ScriptHandout scripts(record);
    ObjectDescriber describer(record.header[HeaderWord::Version], game, scripts);
    for (int index = 0; index < kElevations; ++index) {
        const ElevationRecord &elevation = record.elevations[index];
        Layer &group = map.layers[index];
        const bool hasFloor = fillTileLayer(group.children[0], elevation.floor);
        const bool hasRoof = fillTileLayer(group.children[2], elevation.roof);
        const bool usual = hasFloor || hasRoof
            || usuallyStoresSquares(!elevation.objects.empty(), index == record.header[HeaderWord::StartElevation]);
        if (usual == elevation.floor.empty())
            group.properties.append(Property::ofBool(names().storeSquares, !usual));

        for (const ObjectRecord &object : elevation.objects)
            addNumbered(map, group.children[1], describer.objectOf(object));
        const auto hexOf = [](const ObjectRecord &object) { return object.words[ObjectWord::Hex]; };
        if (!std::ranges::is_sorted(elevation.objects, {}, hexOf))
            group.properties.append(Property::ofBool(names().keepOrder, true));

        if (std::vector<Object> spatial = scripts.takeSpatial(index); !spatial.empty()) {
            Layer layer = makeHexLayer(map, QStringLiteral("scripts"));
            for (Object &script : spatial)
                addNumbered(map, layer, std::move(script));
            group.children.insert(group.children.begin() + 1, std::move(layer));
        }
    }

    Properties leftovers = scripts.leftovers();
    describeHeader(record, path, map.properties, leftovers);
    if (Properties loose = scripts.loose(); !loose.isEmpty())
        map.properties.append(Property::ofList(names().looseScripts, std::move(loose)));
    if (!leftovers.isEmpty())
        map.properties.append(Property::ofClass(names().leftovers, names().leftoversClass, leftovers));
    return map;
}

} // namespace lozenge::fallout
