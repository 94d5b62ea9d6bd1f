#include "core/base/tr.h"
#include "core/formats/tiled/parts.h"

namespace lozenge::tiled {
namespace {

constexpr ListName kTerrainSetList{"wangsets", "wangset", true};
constexpr ListName kTerrainList{"colors", "wangcolor"};
constexpr ListName kMarksList{"wangtiles", "wangtile"};
constexpr int kMostTerrains = 255;

/// The numbers in "1,,3" or "[1, 2]". One that is left out is `blank`.
std::vector<int> numbersIn(std::string_view text, int blank)
{
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    std::vector<int> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        decode(trimmed(text.substr(start, end - start)), numbers.emplace_back(blank));
        start = end + 1;
    }
    return numbers;
}

std::uint8_t markFor(int value, qsizetype terrains)
{
    return value > 0 && value <= terrains ? static_cast<std::uint8_t>(value) : 0;
}

std::string marksText(const TerrainMarks &marks, bool json)
{
    std::string text;
    for (const int mark : marks)
        text += (text.empty() ? "" : json ? ", " : ",") + std::to_string(mark);
    return json ? '[' + text + ']' : text;
}

template <class Io, class Ground>
void terrainFields(Io &io, Ground &terrain)
{
    io.field("name", terrain.name, {}, When::Always);
    io.field("class", terrain.className);
    io.field("color", terrain.color);
    io.field("tile", terrain.tile, -1, When::Always);
    io.field("probability", terrain.probability, 1, When::Always);
}

template <class Io, class Set>
void terrainSetFields(Io &io, Set &set)
{
    io.field("name", set.name, {}, When::Always);
    io.field("class", set.className);
    io.choice("type", set.type, kTerrainSetTypes, TerrainSetType::Mixed, When::Always);
    io.field("tile", set.tile, -1, When::Always);
}

bool readTerrains(Element &parent, const ListName &list, QList<Terrain> &terrains)
{
    return parent.list(list, [&](Element &element) {
        if (terrains.size() == kMostTerrains)
            element.refuse(Tr::tr("a terrain set has more terrains than the limit of %1").arg(kMostTerrains));
        Terrain &terrain = terrains.emplace_back();
        terrainFields(element, terrain);
        readProperties(element, terrain.properties);
        terrain.foreign = element.form();
    });
}

/// Before Tiled 1.5, edges and corners had terrains of their own: the first `edges` of the set are the edges'.
void readMarks(Element &element, TerrainSet &set, std::optional<qsizetype> edges)
{
    int tile = 0;
    element.field("tileid", tile, 0, When::Always);
    const Node *node = element.peek("wangid");
    const std::string_view text = node ? node->text : std::string_view();
    std::vector<int> values = numbersIn(text, 0);
    TerrainMarks marks{};
    if (values.size() == 1) {
        const uint digits = QByteArrayView(text).toUInt(nullptr, 0);
        values.clear();
        for (std::size_t index = 0; index < marks.size(); ++index)
            values.push_back(static_cast<int>(digits >> (4 * index) & 15));
    }
    values.resize(marks.size());
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const bool isOldCorner = edges && index % 2 == 1 && values[index] > 0;
        marks[index] = markFor(values[index] + (isOldCorner ? static_cast<int>(*edges) : 0), set.terrains.size());
    }
    element.respell("wangid", marksText(marks, element.json()));
    const bool flipped = std::ranges::any_of(std::array{"hflip", "vflip", "dflip"}, [&](const char *name) {
        bool on = false;
        return decode(element.peekText(name), on) && on;
    });
    if (!flipped && tile >= 0)
        set.marks.insert(tile, marks);
}

/// True for the dialect before Tiled 1.5.
bool readTerrainSet(Element &element, TerrainSet &set)
{
    terrainSetFields(element, set);
    bool old = readTerrains(element, {"edgecolors", "wangedgecolor"}, set.terrains);
    const qsizetype edges = set.terrains.size();
    old = readTerrains(element, {"cornercolors", "wangcornercolor"}, set.terrains) || old;
    if (old && (edges == 0 || edges == set.terrains.size()))
        set.type = edges == 0 ? TerrainSetType::Corner : TerrainSetType::Edge;
    readTerrains(element, kTerrainList, set.terrains);
    element.list(kMarksList, [&](Element &marks) { readMarks(marks, set, old ? std::optional(edges) : std::nullopt); });
    readProperties(element, set.properties);
    set.foreign = old ? nullptr : element.form();
    return old;
}

void writeTerrainSet(Draft &draft, const TerrainSet &set)
{
    draft.keep(set.foreign);
    terrainSetFields(draft, set);
    const auto writeTerrain = [&set](Draft &terrain, int index) {
        terrain.keep(set.terrains[index].foreign);
        terrainFields(terrain, set.terrains[index]);
        writeProperties(terrain, set.terrains[index].properties);
    };
    const auto writeMarks = [&set, tiles = set.marks.keys()](Draft &marks, int index) {
        marks.field("tileid", tiles[index], 0, When::Always);
        marks.text("wangid", Kind::Array, marksText(set.marks[tiles[index]], marks.json()));
    };
    draft.list(kTerrainList, set.terrains.size(), writeTerrain, When::Always);
    draft.list(kMarksList, set.marks.size(), writeMarks, When::Always);
    writeProperties(draft, set.properties);
}

} // namespace

void readOldTerrainMarks(Element &tile, int id, OldTerrainMarks &marks)
{
    const Node *node = tile.peek("terrain");
    if (!node)
        return;
    constexpr std::size_t kPlaces[] = {7, 1, 5, 3}; // Top left, top right, bottom left, bottom right.
    std::vector<int> corners = numbersIn(node->text, -1);
    corners.resize(std::size(kPlaces), -1);
    for (std::size_t index = 0; index < corners.size(); ++index)
        marks[id][kPlaces[index]] = markFor(corners[index] + 1, kMostTerrains);
    tile.legacy("terrain");
}

bool readTerrainSets(Element &tileset, const OldTerrainMarks &oldMarks, QList<TerrainSet> &sets)
{
    TerrainSet corners;
    const ListName oldList =
        tileset.json() ? ListName{"terrains", "terrain"} : ListName{"terraintypes", "terrain", true};
    bool old = readTerrains(tileset, oldList, corners.terrains) || !oldMarks.isEmpty();
    if (!corners.terrains.isEmpty()) {
        corners.name = QStringLiteral("Terrains");
        corners.marks = oldMarks;
        for (TerrainMarks &marks : corners.marks) {
            for (std::uint8_t &mark : marks)
                mark = markFor(mark, corners.terrains.size());
        }
        constexpr int kGoldenAngle = 137; // Neighbours in the list get hues far apart.
        for (int index = 0; index < corners.terrains.size(); ++index) {
            corners.terrains[index].color = QColor(QColor::fromHsv(index * kGoldenAngle % 360, 200, 230).rgb());
            corners.terrains[index].foreign = nullptr;
        }
        sets.append(corners);
    }
    tileset.list(kTerrainSetList, [&](Element &element) { old = readTerrainSet(element, sets.emplace_back()) || old; });
    if (old) {
        tileset.legacy(oldList.plural);
        tileset.legacy(kTerrainSetList.plural);
    }
    return old;
}

void writeTerrainSets(Draft &tileset, const QList<TerrainSet> &sets)
{
    tileset.list(kTerrainSetList, sets.size(),
                 [&sets](Draft &draft, int index) { writeTerrainSet(draft, sets[index]); });
}

} // namespace lozenge::tiled
