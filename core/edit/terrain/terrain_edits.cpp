#include "core/edit/terrain/terrain_edits.h"

#include "core/base/tr.h"
#include "core/edit/terrain/blob_ink.h"
#include "core/map/conventions.h"

#include <numeric>

namespace lozenge {
namespace {

std::vector<int> risingMasks(int count)
{
    std::vector<int> masks(count);
    std::iota(masks.begin(), masks.end(), 0);
    return masks;
}

TerrainMarks marksOfMask(TerrainForm form, int mask, int terrain, int around)
{
    const std::vector<int> indices = form.indices();
    TerrainMarks marks{};
    for (std::size_t bit = 0; bit < indices.size(); ++bit)
        marks[indices[bit]] = static_cast<std::uint8_t>((mask >> bit & 1) != 0 ? terrain : around);
    return marks;
}

std::vector<int> blobMasks()
{
    std::vector<int> masks = risingMasks(256);
    std::erase_if(masks, [](int mask) { return !isBlobShape(marksOfMask({TerrainSetType::Mixed}, mask, 1, 0)); });
    return masks;
}

template <class Change>
void changeEveryMark(TerrainSet &set, Change change)
{
    for (const int tile : set.marks.keys()) {
        TerrainMarks marks = set.marks[tile];
        for (int index = 0; index < std::ssize(marks); ++index)
            marks[index] = static_cast<std::uint8_t>(change(index, marks[index]));
        setTerrainMarks(set, tile, marks);
    }
}

} // namespace

TerrainForm TerrainForm::of(const TerrainSet &set) { return {set.type, isSixSided(set) ? 6 : 4}; }

std::vector<int> TerrainForm::indices() const
{
    if (sides == 6 || type == TerrainSetType::Mixed)
        return risingMasks(sides == 6 ? 6 : 8);
    return type == TerrainSetType::Edge ? std::vector{0, 2, 4, 6} : std::vector{1, 3, 5, 7};
}

TerrainSet newTerrainSet(const QString &name, TerrainForm form)
{
    TerrainSet set{.name = name};
    setTerrainForm(set, form);
    addTerrain(set);
    return set;
}

void setTerrainForm(TerrainSet &set, TerrainForm form)
{
    const std::vector<int> kept = form.indices();
    const bool comparable = form == TerrainForm::of(set) || (form.sides == 4 && !isSixSided(set));
    changeEveryMark(set,
                    [&](int index, int mark) { return comparable && std::ranges::count(kept, index) > 0 ? mark : 0; });
    set.type = form.type;
    if (form.sides == 6)
        setProperty(set.properties, Property::ofInt(kSidesProperty, 6));
    else
        removeProperty(set.properties, kSidesProperty);
}

void addTerrain(TerrainSet &set)
{
    constexpr int kGoldenAngle = 137;
    const auto count = static_cast<int>(set.terrains.size());
    if (count < 254) {
        set.terrains.append({.name = Tr::tr("Terrain %1").arg(count + 1),
                             .color = QColor(QColor::fromHsv((330 + count * kGoldenAngle) % 360, 200, 245).rgb())});
    }
}

void removeTerrain(TerrainSet &set, int terrain)
{
    set.terrains.removeAt(terrain - 1);
    changeEveryMark(set, [terrain](int, int mark) { return mark == terrain ? 0 : mark > terrain ? mark - 1 : mark; });
}

void setTerrainMarks(TerrainSet &set, int tile, const TerrainMarks &marks)
{
    if (marks == TerrainMarks{})
        set.marks.remove(tile);
    else
        set.marks[tile] = marks;
}

std::vector<TerrainTemplate> terrainTemplates()
{
    using enum TerrainSetType;
    // clang-format off
    return {
        {Tr::tr("16 corner tiles, 4 × 4"), {Corner}, 4, { 4, 3, 14,  6,
                                                         10, 7, 15, 13,
                                                          1, 9, 11, 12,
                                                          0, 2,  5,  8}},
        {Tr::tr("13 corner tiles, 3 × 3 with inner corners beside"), {Corner}, 5, {2,  6,  4, 13, 11,
                                                                                   3, 15, 12, 14,  7,
                                                                                   1,  9,  8, -1, -1}},
        {Tr::tr("13 corner tiles, 3 × 3 with inner corners below"), {Corner}, 3, { 2,  6,  4,
                                                                                   3, 15, 12,
                                                                                   1,  9,  8,
                                                                                  13, 11, -1,
                                                                                  14,  7, -1}},
        {Tr::tr("16 corner tiles, in binary order"), {Corner}, 0, risingMasks(16)},
        {Tr::tr("16 edge tiles, 4 × 4"), {Edge}, 4, {4, 6, 14, 12,
                                                     5, 7, 15, 13,
                                                     1, 3, 11,  9,
                                                     0, 2, 10,  8}},
        {Tr::tr("16 edge tiles, 4 × 4, block first"), {Edge}, 4, {6, 14, 12, 4,
                                                                  7, 15, 13, 5,
                                                                  3, 11,  9, 1,
                                                                  2, 10,  8, 0}},
        {Tr::tr("16 edge tiles, in binary order"), {Edge}, 0, risingMasks(16)},
        {Tr::tr("47 blob tiles, 12 × 4"), {Mixed}, 12, {16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
                                                        17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  -1, 245,
                                                         1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
                                                         0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193}},
        {Tr::tr("47 blob tiles, 7 × 7"), {Mixed}, 7, { 0,   4,  92, 124, 116,  80,   0,
                                                      16,  20,  87, 223, 241,  21,  64,
                                                      29, 117,  85,  71, 221, 125, 112,
                                                      31, 253, 113,  28, 127, 247, 209,
                                                      23, 199, 213,  95, 255, 245,  81,
                                                       5,  84,  93, 119, 215, 193,  17,
                                                       0,   1,   7, 197,  69,  68,  65}},
        {Tr::tr("47 blob tiles, in binary order"), {Mixed}, 0, blobMasks()},
        {Tr::tr("64 six-sided corner tiles, in binary order"), {Corner, 6}, 0, risingMasks(64)},
        {Tr::tr("64 six-sided edge tiles, in binary order"), {Edge, 6}, 0, risingMasks(64)},
    };
    // clang-format on
}

QMap<int, TerrainMarks> templateMarks(const TerrainTemplate &pattern, const Tileset &tileset, int firstTile,
                                      int terrain, int around)
{
    const bool asBlock = pattern.columns > 0 && tileset.columns() > 0 && tileset.isAtlas();
    if (asBlock && firstTile % tileset.columns() + pattern.columns > tileset.columns())
        return {};
    QMap<int, TerrainMarks> found;
    for (int i = 0; i < std::ssize(pattern.masks); ++i) {
        const int tile = firstTile + (asBlock ? i / pattern.columns * tileset.columns() + i % pattern.columns : i);
        if (pattern.masks[i] < 0)
            continue;
        if (!tileset.hasTile(tile))
            return {};
        found[tile] = marksOfMask(pattern.form, pattern.masks[i], terrain, around);
    }
    return found;
}

void applyTemplateMarks(TerrainSet &set, const QMap<int, TerrainMarks> &marks, int terrain)
{
    for (const auto [tile, each] : marks.asKeyValueRange())
        setTerrainMarks(set, tile, each);
    if (isBlobSet(set))
        set.terrains[terrain - 1].tile = marks.key({}, -1);
}

} // namespace lozenge
