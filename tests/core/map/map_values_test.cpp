#include "core/map/cell_set.h"
#include "core/map/conventions.h"
#include "core/map/view.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <map>
#include <random>
#include <set>
#include <thread>

namespace lozenge::test {

/// The parts of a map, against the standard containers.
class MapValuesTest : public QObject {
    Q_OBJECT

    static int between(std::mt19937 &random, int low, int high)
    {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    }

    /// Across zero and the edges of chunks and of pages.
    static CellRect randomArea(std::mt19937 &random)
    {
        const int left = between(random, -1, 1) * 256 + between(random, -40, 10);
        const int top = between(random, -40, 10);
        return {left, top, left + between(random, 0, 70), top + between(random, 0, 36)};
    }

    static std::vector<Cell> cellsIn(CellRect area)
    {
        std::vector<Cell> cells;
        for (int row = area.top; row < area.bottom; ++row) {
            for (int column = area.left; column < area.right; ++column)
                cells.push_back({column, row});
        }
        return cells;
    }

    static Layer groupOf(Map &map, std::vector<Layer> children, const QString &className = {})
    {
        Layer group = map.makeLayer(LayerKind::Group, "group");
        group.className = className;
        group.children = std::move(children);
        return group;
    }

private slots:
    void copiesShareUntilEdited()
    {
        Cow<QList<int>> first;
        QVERIFY(first.get() == nullptr && first->isEmpty());
        first.edit().append(1);
        const QList<int> *address = first.get();
        first.edit().append(2);
        QCOMPARE(first.get(), address);

        Cow<QList<int>> second = first;
        QVERIFY(second.sharesWith(first));
        second.edit().append(3);
        QCOMPARE(*first, QList({1, 2}));
        QCOMPARE(*second, QList({1, 2, 3}));
        second.edit().removeLast();
        QVERIFY(first == second && !first.sharesWith(second));
    }

    void snapshotsHoldStillWhileAnotherThreadEdits()
    {
        TileData cells;
        std::atomic<int> wrong = 0;
        std::vector<std::thread> readers;
        for (Gid round = 1; round <= 20; ++round) {
            for (int column = 0; column < 300; ++column)
                cells.set({column, 0}, round);
            readers.emplace_back([snapshot = cells, round, &wrong]() mutable {
                for (int column = 0; column < 300; ++column) {
                    wrong += snapshot.at({column, 0}) == round ? 0 : 1;
                    snapshot.set({column, 0}, 99);
                }
            });
        }
        std::ranges::for_each(readers, &std::thread::join);
        QCOMPARE(wrong.load(), 0);
        QCOMPARE(cells.at({299, 0}), 20U);
    }

    void tileDataIsAMapOfCells()
    {
        std::mt19937 random(1);
        TileData data;
        std::map<Cell, Gid> model;
        for (int round = 0; round < 40; ++round) {
            const TileData before = data;
            const std::map<Cell, Gid> modelBefore = model;
            const CellRect area = randomArea(random);
            std::vector<Gid> gids;
            for (const Cell cell : cellsIn(area)) {
                gids.push_back(round % 3 != 2 && random() % 8 == 0 ? static_cast<Gid>(random()) | 1 : 0);
                model.erase(cell);
                if (gids.back() != 0)
                    model[cell] = gids.back();
                if (round % 2 == 0)
                    data.set(cell, gids.back());
            }
            if (round % 2 == 1)
                data.write(area, gids);

            const CellRect probe = randomArea(random);
            std::vector<Gid> read(static_cast<std::size_t>(probe.area()), 7);
            data.read(probe, read);
            TileReader reader(data);
            auto next = read.begin();
            for (const Cell cell : cellsIn(probe)) {
                const Gid expected = model.contains(cell) ? model[cell] : 0;
                QVERIFY(*next++ == expected && data.at(cell) == expected && reader.at(cell) == expected);
            }
            CellRect used;
            const std::vector<ChunkKey> changed = data.changedSince(before);
            for (const auto &[cell, gid] : model) {
                used = used.united(CellRect::of(cell));
                QVERIFY(before.at(cell) == gid || std::ranges::count(changed, ChunkKey::of(cell)) == 1);
            }
            QVERIFY(data.usedCells() == used);
            QCOMPARE(data == before, model == modelBefore);
            for (const auto &[cell, gid] : modelBefore)
                QCOMPARE(before.at(cell), gid);
        }
    }

    void anErasedLayerEqualsAnEmptyOne()
    {
        TileData data;
        data.set({-1, 900}, 5);
        data.set({-1, 900}, 0);
        QVERIFY(data == TileData());
        QVERIFY(data.usedCells().empty());
    }

    void cellSetIsASet()
    {
        std::mt19937 random(2);
        CellSet set;
        std::set<Cell> model;
        for (int round = 0; round < 48; ++round) {
            CellSet other;
            std::set<Cell> otherModel;
            for (int i = 0; i < 3; ++i) {
                const CellRect area = randomArea(random);
                other.insert(area);
                std::ranges::copy(cellsIn(area), std::inserter(otherModel, otherModel.end()));
            }
            if (round % 4 < 2) {
                set.unite(other);
                model.merge(otherModel);
            } else {
                const bool keepCommon = round % 8 == 7;
                keepCommon ? set.intersect(other) : set.subtract(other);
                std::erase_if(model, [&](Cell cell) { return otherModel.contains(cell) != keepCommon; });
            }
            std::set<Cell> listed;
            set.forEach([&](Cell cell) { listed.insert(cell); });
            QVERIFY(listed == model);
            QCOMPARE(set.count(), static_cast<std::int64_t>(model.size()));
            QCOMPARE(set.empty(), model.empty());
            CellRect bounds;
            for (const Cell cell : model)
                bounds = bounds.united(CellRect::of(cell));
            QVERIFY(set.bounds() == bounds);
            for (const Cell cell : cellsIn(randomArea(random)))
                QCOMPARE(set.contains(cell), model.contains(cell));
        }
    }

    void objectListsNameWhatChanged()
    {
        ObjectList list;
        for (int id = 1; id <= 600; ++id)
            list.append(Object{.id = id});
        const ObjectList before = list;
        list.edit(255).name = "last of a block";
        list.edit(256).name = "first of the next";
        list.append(Object{.id = 601});
        QCOMPARE(list.changedSince(before), std::vector({255, 256, 600}));
        QVERIFY(before[255].name.isEmpty());
        QCOMPARE(list.indexOf(601), 600);
        QCOMPARE(before.indexOf(601), -1);
    }

    void propertiesKeepTheirOrderAndConvert()
    {
        Properties properties{Property::ofText("a", "12"), Property::ofFloat("b", 0.1), Property::ofText("c", "true")};
        QCOMPARE(intProperty(properties, "a"), 12);
        QCOMPARE(textProperty(properties, "b"), "0.1");
        QVERIFY(boolProperty(properties, "c"));
        QCOMPARE(intProperty(properties, "absent", -4), -4);

        lozenge::setProperty(properties, Property::ofInt("b", 9'007'199'254'740'993));
        lozenge::setProperty(properties, Property::ofFloat("d", 1e300));
        removeProperty(properties, "a");
        QCOMPARE(properties.size(), 3);
        QCOMPARE(properties[0].name + properties[1].name + properties[2].name, "bcd");
        QCOMPARE(textProperty(properties, "b"), "9007199254740993");
        QCOMPARE(intProperty(properties, "d"), 0);
    }

    void aNewTilesetGoesPastEveryGidInUse()
    {
        Map map = makeTestMap(testSpecs().front().spec);
        QCOMPARE(Map(map).addTileset({}), 17U);
        map.layers[1].cells.set({3, 3}, 40 | kFlipHorizontal);
        QCOMPARE(map.addTileset({}), 41U);
        QCOMPARE(map.tileRef(40).entry->firstGid, 1U);
        QCOMPARE(map.tileRef(43 | kFlipVertical).id, 2);
        QVERIFY(!map.tileRef(kFlipVertical));
    }

    void groupsPassOnTheirPlacement()
    {
        Map map = makeTestMap(testSpecs().front().spec);
        map.parallaxOrigin = {10, 20};
        Layer leaf = map.layers[0];
        leaf.offset = {1, 2};
        leaf.parallax = {0.5, 1};
        leaf.opacity = 0.5;
        Layer group = groupOf(map, {leaf});
        group.offset = {30, 40};
        group.parallax = {0.5, 2};
        group.opacity = 0.5;
        group.locked = true;
        group.visible = false;
        map.layers[0] = group;

        const std::vector<PlacedLayer> placed = placeLayers(map, {.parallaxCamera = WorldPoint{110, 220}});
        QCOMPARE(placed.size(), 3U);
        QCOMPARE(placed[0].layer->name, "ground");
        QVERIFY(placed[0].shift == Vec({31 + 0.75 * 100, 42 - 200}));
        QCOMPARE(placed[0].opacity, 0.25);
        QVERIFY(placed[0].locked && !placed[0].visible);
        QVERIFY(placed[1].shift == Vec{} && !placed[1].locked && placed[1].visible);
        QCOMPARE(placeLayer(map, {}, leaf.id).pick({31 + 64.5, 42 - 0.5}).cell, Cell({2, -1}));
    }

    void aViewShowsOneElevation()
    {
        Map map = makeTestMap(testSpecs().front().spec);
        map.layers.resize(1);
        for (int i = 0; i < 3; ++i) {
            Layer roof = map.makeLayer(LayerKind::Tiles, "roof");
            roof.className = kRoofClass;
            map.layers.push_back(groupOf(map, {map.makeLayer(LayerKind::Tiles, "floor"), roof}, kElevationClass));
        }
        const auto shown = [&](const View &view) {
            QString marks;
            for (const PlacedLayer &placed : placeLayers(map, view))
                marks += !placed.visible ? u'-' : placed.below ? u'b' : u'x';
            return marks;
        };
        QCOMPARE(shown({}), "xxx----");
        QCOMPARE(shown({.elevation = 2, .showRoofs = false}), "x----x-");
        QCOMPARE(shown({.elevation = 1, .showElevationBelow = true}), "xbbxx--");
    }
};

LOZENGE_TEST(MapValuesTest)

} // namespace lozenge::test

#include "map_values_test.moc"
