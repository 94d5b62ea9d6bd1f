#include "core/edit/new_map.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/world/joined_map.h"
#include "core/map/qt_geometry.h"
#include "core/map/stack.h"
#include "core/project/world/world_maps.h"
#include "core/starter/starter_art.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <random>
#include <ranges>

namespace lozenge::test {

/// The oracle is one large map, of which the world's maps are pieces.
class JoinedMapTest : public QObject {
    Q_OBJECT

    static constexpr CellRect kMiddle{5, 3, 10, 8};
    static constexpr std::array kAround{CellRect{0, 0, 15, 3}, CellRect{0, 3, 5, 8}, CellRect{10, 3, 15, 8},
                                        CellRect{0, 8, 15, 12}};

    static Map pieceOf(const Map &whole, CellRect cells) { return resizedMap(whole, cells)->map; }
    static Plot plotOf(const Map &whole, CellRect cells)
    {
        const Map piece = pieceOf(whole, cells);
        return {MapShape::of(piece),
                toQt(whole.grid().centre(Cell{cells.left, cells.top}) - piece.grid().centre(Cell{})).toPoint()};
    }
    static JoinedMap joinedPieces(const Map &whole)
    {
        std::vector<JoinedMap::Neighbour> neighbours;
        neighbours.reserve(kAround.size());
        for (const CellRect cells : kAround)
            neighbours.push_back(
                {pieceOf(whole, cells), plotOf(whole, cells).position - plotOf(whole, kMiddle).position});
        return {pieceOf(whole, kMiddle), neighbours, {-99, -99, 99, 99}};
    }
    static Cell fromMiddle(Cell cell) { return {cell.column - kMiddle.left, cell.row - kMiddle.top}; }
    static bool arePiecesOf(const Map &after, const Map &before, const JoinedMap::Parts &parts)
    {
        auto maps = kAround | std::views::transform(std::bind_front(pieceOf, before)) | std::ranges::to<std::vector>();
        for (const auto &[index, map] : parts.neighbours)
            maps[index] = map;
        return parts.own == pieceOf(after, kMiddle)
            && std::ranges::equal(maps, kAround, {}, {}, std::bind_front(pieceOf, after));
    }
    static JoinedMap besideEachOther(const Map &own, const Map &other)
    {
        return {own, std::array{JoinedMap::Neighbour{other, {own.width * own.spec.cellWidth, 0}}}, {-99, -99, 99, 99}};
    }

private slots:
    void anEditIsThatOfOneLargeMap_data() { addSpecRows(); }
    void anEditIsThatOfOneLargeMap()
    {
        QFETCH(GridSpec, spec);
        std::mt19937 random(3);
        Map whole = makeTestMap(spec, 15, 12);
        cellsOf(whole.extent()).forEach([&](Cell cell) {
            whole.layers[0].cells.set(cell, static_cast<Gid>(random() % 17));
        });
        const JoinedMap joined = joinedPieces(whole);
        QCOMPARE(joined.cells().count(), 15 * 12);
        Map edited = joined.map();
        Map expected = whole;
        cellsOf(whole.extent()).forEach([&](Cell cell) {
            QCOMPARE(edited.layers[0].cells.at(fromMiddle(cell)), whole.layers[0].cells.at(cell));
            const std::size_t layer = random() % 2;
            const Gid gid = random() % 3 == 0 ? 0 : (1 + random() % 16) | kFlipHorizontal;
            edited.layers[layer].cells.set(fromMiddle(cell), gid);
            expected.layers[layer].cells.set(cell, gid);
        });
        edited.layers[0].cells.set({40, 40}, 1);
        QVERIFY(arePiecesOf(expected, whole, joined.split(edited)));
        QVERIFY(joined.split(joined.map()).neighbours.empty());
    }

    void terrainFitsAcrossTheBorder()
    {
        for (const GridPreset preset : {GridPreset::Square, GridPreset::Staggered, GridPreset::HexFlat}) {
            Map whole = newMap(preset, {15, 12}, {16, 16});
            paintTerrain(whole, 1, {1, 0, starter::Grass}, cellsOf(whole.extent()), 1);
            const JoinedMap joined = joinedPieces(whole);
            Map edited = joined.map();
            paintTerrain(edited, 1, {1, 0, starter::Sand}, cellsOf({4, 0, 5, 2}), 1);
            const JoinedMap::Parts parts = joined.split(edited);
            QVERIFY(parts.neighbours.size() >= 2);

            // Variants are chosen by the cell, so it is the marks that agree.
            paintTerrain(whole, 1, {1, 0, starter::Sand}, cellsOf({9, 3, 10, 5}), 1);
            const auto marksAt = [](const Map &map, Cell cell) {
                return map.tilesets[0].tileset->terrainSets[0].marks.value(
                    static_cast<int>(withoutFlags(map.layers[0].cells.at(cell))) - 1);
            };
            for (const auto &[index, map] : parts.neighbours) {
                const Map expected = pieceOf(whole, kAround[index]);
                cellsOf(map.extent()).forEach([&](Cell cell) {
                    QCOMPARE(marksAt(map, cell), marksAt(expected, cell));
                });
            }
        }
    }

    void aLayerMadeByRulesSparesItsHandPaintedNamesake()
    {
        Map own = makeTestMap({}, 4, 4);
        own.layers[1].properties = {Property::ofBool("lozenge.madeByRules", true)};
        for (const bool isMadeThere : {false, true}) {
            Map other = isMadeThere ? own : makeTestMap({}, 4, 4);
            other.layers[1].cells.set({0, 0}, 5);
            const JoinedMap joined = besideEachOther(own, other);
            Map edited = joined.map();
            edited.layers[1].cells.set({4, 0}, 0);
            QCOMPARE(joined.split(edited).neighbours.size(), isMadeThere ? 1U : 0U);
        }
    }

    void tilesKeepTheirArtInMapsThatNumberThemOtherwise()
    {
        const Map own = makeTestMap({}, 4, 4);
        Map other = makeTestMap({}, 4, 4);
        other.tilesets[0].tileset.edit().name = "theirs";
        other.layers[0].cells.set({0, 0}, 5);
        const JoinedMap joined = besideEachOther(own, other);
        Map edited = joined.map();
        QCOMPARE(edited.layers[0].cells.at({4, 0}), 21U);
        edited.layers[0].cells.set({5, 0}, 2 | kFlipVertical);
        QCOMPARE(joined.split(edited).own, own);
        const Map changed = joined.split(edited).neighbours.at(0).second;
        QCOMPARE(changed.tilesets.at(1).tileset, own.tilesets[0].tileset);
        QCOMPARE(changed.layers[0].cells.at({1, 0}), 18U | kFlipVertical);
        QCOMPARE(changed.layers[0].cells.at({0, 0}), 5U);

        edited.layers[0].cells.set({3, 0}, 21);
        const Map adopting = joined.split(edited).own;
        QCOMPARE(adopting.tileRef(adopting.layers[0].cells.at({3, 0})).tileset().name, "theirs");
    }

    void layersAreFoundByNameThenRankOrElseMade()
    {
        const Map own = makeTestMap({}, 4, 4);
        const auto paintedOnTop = [&](const Map &other) {
            const JoinedMap joined = besideEachOther(own, other);
            Map edited = joined.map();
            edited.layers[1].cells.set({4, 0}, 7);
            QStringList layers;
            for (const auto &[index, map] : joined.split(edited).neighbours) {
                for (const Layer &layer : map.layers)
                    layers.append(layer.name + (layer.cells.at({0, 0}) == 7 ? "*" : ""));
            }
            return layers.join(u' ');
        };
        Map other = own;
        other.layers[0].name = "TOP";
        other.layers[1].name = "roof";
        QCOMPARE(paintedOnTop(other), "TOP* roof things");
        other.layers[0].name = "floor";
        QCOMPARE(paintedOnTop(other), "floor roof* things");
        other.layers[1].locked = true;
        QCOMPARE(paintedOnTop(other), "");
        other.layers.erase(other.layers.begin() + 1);
        QCOMPARE(paintedOnTop(other), "floor top* things");
    }

    void stacksStayWithinTheirMaps()
    {
        Map map = makeTestMap({}, 4, 4);
        map.layers.push_back(makeStack(map, "Hills", 8));
        map.layers.back().children[0].cells.set({0, 0}, 3);
        const JoinedMap joined = besideEachOther(map, map);
        Map edited = joined.map();
        QCOMPARE(edited.layers.back().children[0].cells.at({4, 0}), 0U);
        edited.layers.back().children[0].cells.set({4, 0}, 5);
        QVERIFY(joined.split(edited).neighbours.empty());
    }

    void mapsOffTheLatticeAreNotJoined()
    {
        const Map map = makeTestMap({}, 4, 4);
        QVERIFY(!JoinedMap(map, std::array{JoinedMap::Neighbour{map, {130, 0}}}, {-9, -9, 9, 9}).crossesBorders());
    }

    void aTurnedWorldIsTheTurnedLargeMap_data() { addSpecRows(); }
    void aTurnedWorldIsTheTurnedLargeMap()
    {
        QFETCH(GridSpec, spec);
        const Map whole = makeTestMap(spec, 15, 12);
        const Plot current = plotOf(whole, kMiddle);
        for (int turn = 0; turn < whole.grid().sides(); ++turn) {
            const Grid turned = whole.grid().turned(turn);
            const Vec toView =
                current.shape.grid().turned(turn).centre(Cell{}) - turned.centre(Cell{kMiddle.left, kMiddle.top});
            for (const CellRect cells : kAround) {
                const SeenPlot seen = SeenPlot::of(plotOf(whole, cells), current, turn);
                cellsOf(whole.extent()).forEach([&](Cell cell) {
                    QCOMPARE(seen.contains(turned.centre(cell) + toView), cells.contains(cell));
                });
            }
        }
    }

    void placesAreOnTheLattice_data() { addSpecRows(); }
    void placesAreOnTheLattice()
    {
        QFETCH(GridSpec, spec);
        const Map whole = makeTestMap(spec, 15, 15);
        const Plot middle = plotOf(whole, {5, 5, 10, 10});
        const std::array beside{CellRect{10, 5, 15, 10}, CellRect{5, 10, 10, 15}, CellRect{0, 5, 5, 10},
                                CellRect{5, 0, 10, 5}};
        for (const auto [side, cells] : std::views::zip(kAllSides, beside)) {
            const Plot expected = plotOf(whole, cells);
            const Plot made = plotBeside(middle, side);
            QCOMPARE(made.shape, expected.shape);
            QCOMPARE(made.position, expected.position);
            QVERIFY(fitTogether(middle, made));
            QCOMPARE(snappedPosition({made.shape, made.position + QPoint(2, -1)}, {999, 999}, std::span(&middle, 1)),
                     expected.position);
            QCOMPARE(freeSides(middle, std::span(&made, 1)).size(), 3U);
            QVERIFY(!std::ranges::contains(freeSides(middle, std::span(&made, 1)), side));
        }
        QVERIFY(!fitTogether(middle, plotOf(whole, {9, 9, 12, 12})));
        QCOMPARE(snappedPosition({middle.shape, {-70, 100}}, {}, {}, {64, 48}), QPoint(-64, 96));
    }

    void anUndoLeavesOtherChangesAlone()
    {
        const auto at = [](const char *name, int x) { return WorldMember{{name, name}, {x, 0}}; };
        const World before{.listed = {at("a", 0), at("b", 10), at("c", 20)}};
        const World after{.listed = {at("a", 5), at("c", 20), at("d", 30)}, .onlyAdjacent = true};
        QCOMPARE(withChange(before, before, after), after);
        const World since{
            .listed = {at("a", 105), at("c", 21), at("d", 30), at("e", 40)}, .onlyAdjacent = true, .grid = {8, 8}};
        const World undone{.listed = {at("a", 100), at("b", 10), at("c", 21), at("e", 40)}, .grid = {8, 8}};
        QCOMPARE(withChange(since, after, before), undone);
    }
};

LOZENGE_TEST(JoinedMapTest)

} // namespace lozenge::test

#include "joined_map_test.moc"
