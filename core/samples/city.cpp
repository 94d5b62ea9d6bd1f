#include "core/edit/new_map.h"
#include "core/play/walkers.h"
#include "core/samples/city_art.h"
#include "core/samples/showcases.h"
#include "core/starter/noise.h"
#include "core/starter/starter_art.h"

namespace lozenge {
namespace {

constexpr int kBlockPitch = 7; ///< A street of two cells, and a block of five.

/// Lays out the town on the lattice, where streets are straight. Zero is the corner of the square.
class TownPlanner {
public:
    explicit TownPlanner(Map &map) : m_map(map), m_grid(map.grid()), m_zero(m_grid.toAxial({11, 22})) {}

    Cell cellAt(Axial place) const { return m_grid.toCell(m_zero + place); }

    void lay(Cell cell)
    {
        m_cell = cell;
        const Axial place = m_grid.toAxial(cell) - m_zero;
        const Axial within{floorMod(place.q, kBlockPitch), floorMod(place.r, kBlockPitch)};
        const Axial block{(place.q - within.q) / kBlockPitch, (place.r - within.r) / kBlockPitch};
        if (block.r == 1 && within.r < 5) {
            layWaterfront(within);
        } else if (within.q >= 5 || within.r >= 5) {
            put(kFloor, "Stone");
            put(kPaving, "Cobbles");
        } else if (block == Axial{}) {
            laySquare(within);
        } else if (floorMod(block.q * 2 + block.r, 5) == 2) {
            layPark(within);
        } else {
            layHouses(within);
        }
    }

private:
    enum Level : std::uint8_t { kFloor, kPaving, kStanding };

    void put(Level level, const char *name, Gid facing = 0)
    {
        QList<Gid> &tiles = m_tiles[name];
        if (tiles.isEmpty())
            tiles = starter::tilesNamed(m_map, name);
        m_map.layers[level].cells.set(
            m_cell,
            tiles[starter::Dice(m_cell.column * 131 + m_cell.row).below(level == kFloor ? 2 : tiles.size())] + facing);
    }

    double luck() const { return starter::hashed(m_cell.column, m_cell.row, 7); }

    void layWaterfront(Axial within)
    {
        const bool crossing = within.q >= 5;
        if (within.r == 0 || within.r == 4) {
            put(kFloor, "Stone");
            if (crossing)
                put(kPaving, "Cobbles");
            else if (within.q % 2 == 0)
                put(kStanding, within.q != 2 ? "Lamp" : within.r == 0 ? "Maple" : "Bush");
            return;
        }
        put(kFloor, "Water");
        if (crossing)
            put(kPaving, "Bridge", within.q == 5 ? 0 : 2);
        else if (within.r != 2)
            put(kPaving, "Quay", within.r == 1 ? 0 : 2);
    }

    void laySquare(Axial within)
    {
        put(kFloor, "Stone");
        if (within == Axial{0, 0})
            put(kStanding, "Belfry");
        else if (within == Axial{2, 2})
            put(kStanding, "Fountain");
        else if (within.q * within.r == 0 && (within.q + within.r) % 2 == 0)
            put(kStanding, "Stall", within.q == 0 ? 3 : 0);
    }

    void layPark(Axial within)
    {
        const bool path = within.q == 2 || within.r == 2;
        put(kFloor, path ? "Sand" : "Grass");
        if (!path && luck() < 0.62)
            put(kStanding, luck() < 0.3 ? "Oak" : luck() < 0.4 ? "Maple" : "Bush");
    }

    /// A ring of houses that face the street, round a garden.
    void layHouses(Axial within)
    {
        const bool rim = within.q % 4 == 0 || within.r % 4 == 0;
        put(kFloor, rim ? "Stone" : "Grass");
        if (rim && luck() < 0.88)
            put(kStanding, "Townhouse", within.r == 4 ? 0 : within.q == 0 ? 1 : within.r == 0 ? 2 : 3);
        else if (!rim && luck() < 0.3)
            put(kStanding, "Oak");
    }

    Map &m_map;
    Grid m_grid;
    Axial m_zero;
    Cell m_cell;
    QHash<QByteArray, QList<Gid>> m_tiles;
};

} // namespace

Map makeCity()
{
    Map map = newMap(GridPreset::Staggered, {22, 60});
    map.addTileset(Cow(city::streetTiles(map.spec)));
    map.addTileset(Cow(city::buildingTiles(map.spec)));
    TownPlanner planner(map);
    for (int i = 0; i < map.width * map.height; ++i)
        planner.lay({i % map.width, i / map.width});
    for (const Axial place : {Axial{3, 4}, {6, 6}, {5, 9}, {-1, 5}, {9, 2}})
        addWalker(map, {}, 0, map.grid().centre(planner.cellAt(place)));
    return map;
}

} // namespace lozenge
