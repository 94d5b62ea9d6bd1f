#include "core/fallout/rules/lighting.h"

#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"

#include <bitset>

namespace lozenge::fallout {
namespace {

/// What a hex has with no lamp in reach.
constexpr int kLeastLight = 655;

/// The lines from a lamp to each hex in its reach, without the lamp's own hex; nearest first.
const std::vector<std::vector<Axial>> &lightRays()
{
    static const std::vector<std::vector<Axial>> rays = [] {
        const Grid grid = falloutHexGrid();
        std::vector<std::vector<Axial>> all;
        for (int radius = 1; radius <= kMaxLightRadius; ++radius) {
            for (const Axial end : grid.ring({}, radius)) {
                const std::vector<Axial> line = grid.line({}, end);
                all.emplace_back(line.begin() + 1, line.end());
            }
        }
        return all;
    }();
    return rays;
}

class LightCaster {
public:
    explicit LightCaster(std::span<const ObjectOnHex> objects)
    {
        for (const ObjectOnHex &each : objects)
            m_opaque[each.hex] = m_opaque[each.hex] || !(each.flags & kLightPassesFlag);
    }

    void addLamp(int hex, int strength, int radius)
    {
        const Cell lamp = cellOfHex(hex);
        const Axial middle = m_grid.toAxial(lamp);
        const int fall = (strength - kLeastLight) / (radius + 1);
        m_light[hex] += strength;
        for (const std::vector<Axial> &ray : lightRays()) {
            const int distance = static_cast<int>(ray.size());
            if (distance > radius)
                break;
            const Cell end = m_grid.toCell(middle + ray.back());
            const bool shaded = std::ranges::any_of(std::span(ray).first(ray.size() - 1),
                                                    [&](Axial step) { return isOpaque(m_grid.toCell(middle + step)); });
            if (hexNumbers(end).index >= 0 && !shaded && (!isOpaque(end) || faces(end, lamp)))
                m_light[hexNumbers(end).index] += strength - fall * distance;
        }
    }

    QImage levels() const
    {
        QImage image(kFalloutHexes, kFalloutHexes, QImage::Format_Grayscale8);
        for (int row = 0; row < kFalloutHexes; ++row) {
            std::ranges::transform(std::span(m_light).subspan(std::size_t{kFalloutHexes} * row, kFalloutHexes),
                                   image.scanLine(row), [](qint64 light) {
                                       return static_cast<uchar>(std::clamp<qint64>(light, 0, kFullLight) * 255
                                                                 / kFullLight);
                                   });
        }
        return image;
    }

private:
    bool isOpaque(Cell hex) const { return hexNumbers(hex).index >= 0 && m_opaque[hexNumbers(hex).index]; }

    /// Only the side towards the viewer is drawn, so light from behind does not show. Neighbours tell how a wall runs.
    bool faces(Cell hex, Cell lamp) const
    {
        const auto runs = [&](int columns, int rows) {
            return isOpaque({hex.column + columns, hex.row + rows}) && isOpaque({hex.column - columns, hex.row - rows});
        };
        if (runs(1, 0) != runs(0, 1))
            return runs(1, 0) ? lamp.row > hex.row : lamp.column > hex.column;
        return m_grid.centre(lamp).y >= m_grid.centre(hex).y;
    }

    Grid m_grid = falloutHexGrid();
    std::bitset<kHexCount> m_opaque;
    std::vector<qint64> m_light = std::vector<qint64>(kHexCount, kLeastLight);
};

} // namespace

LightMap castLight(const Map &map, int elevation)
{
    const std::vector<ObjectOnHex> objects = objectsOn(map, elevation);
    LightCaster caster(objects);
    for (const ObjectOnHex &each : objects) {
        const Properties &properties = each.object->properties;
        if (const Word strength = each.flags & kLightFlag ? wordOf(properties, names().lightStrength) : 0;
            strength > 0) {
            caster.addLamp(each.hex, std::min(strength, kFullLight),
                           std::clamp(wordOf(properties, names().lightRadius), 0, kMaxLightRadius));
        }
    }
    // Odd and even columns zigzag about a straight line, which this follows.
    const Grid grid = falloutHexGrid();
    const WorldPoint first = grid.centre(Cell{0, 0});
    const Vec alongColumns = (grid.centre(Cell{2, 0}) - first) / 2;
    const Vec zigzag = grid.centre(Cell{1, 0}) - first - alongColumns;
    return {caster.levels(), {alongColumns, grid.centre(Cell{0, 1}) - first, first - WorldPoint{} + zigzag / 2}};
}

} // namespace lozenge::fallout
