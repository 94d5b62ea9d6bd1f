#include "core/edit/tiles/buildings.h"
#include "core/exports/map_references.h"
#include "core/map/conventions.h"
#include "core/render/scene.h"
#include "core/samples/samples.h"
#include "core/starter/starter_art.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <set>

namespace lozenge::test {

class StarterArtTest : public QObject {
    Q_OBJECT

    static int opaqueHeight(const Picture &picture)
    {
        QRect opaque;
        for (int y = picture.rect.top(); y <= picture.rect.bottom(); ++y) {
            for (int x = picture.rect.left(); x <= picture.rect.right(); ++x) {
                if (qAlpha(picture.image.pixel(x, y)) == 255)
                    opaque |= QRect(x, y, 1, 1);
            }
        }
        return opaque.height();
    }

private slots:
    void groundLeavesNoGaps_data() { addSpecRows(); }
    void groundLeavesNoGaps()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec, 5, 5);
        const Gid first = map.addTileset(Cow(starter::groundTileset(spec)));
        for (int i = 0; i < 25; ++i)
            map.findLayer(1)->cells.set({i % 5, i / 5}, first + i);
        const Grid grid = map.grid();
        const WorldRect box = grid.bounds({0, 0, 5, 5});
        QImage picture(qCeil(box.width()) + 1, qCeil(box.height()) + 1, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        const Raster raster{1, qFloor(box.left), qFloor(box.top)};
        Scene(map).draw(picture, picture.rect(), raster, {});
        int inner = 0;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const WorldPoint middle{qFloor(box.left) + x + 0.5, qFloor(box.top) + y + 0.5};
                if (CellRect{1, 1, 4, 4}.contains(grid.pick(middle).cell)) {
                    QCOMPARE(qAlpha(picture.pixel(x, y)), 255);
                    ++inner;
                }
            }
        }
        QVERIFY(inner > 0);
    }

    void newMapsHaveAllTheArt()
    {
        for (const PresetInfo &info : gridPresets()) {
            const Map map = newMap(info.preset);
            for (const char *name : {"Grass", "Sand", "Water", "Road", "Stone"})
                QVERIFY2(starter::tilesNamed(map, name).size() > 1, name);
            for (const char *name : {"Roof", "Slate", "Thatch"})
                QCOMPARE(starter::tilesNamed(map, name).size(), 1);
            for (const char *name : {"Oak", "Pine", "Tower", "House"}) {
                QVERIFY2(opaqueHeight(map.picture(starter::tilesNamed(map, name).value(0)))
                             > map.grid().cellBox().height(),
                         name);
            }
            // Two kinds of ground at n corners can meet in 2^n ways, and a road can cross n edges in 2^n - 1.
            const int ways = 1 << map.grid().sides();
            const QList<TerrainSet> &sets = map.tilesets.front().tileset->terrainSets;
            const auto distinct = [](const TerrainSet &set) { return std::set(set.marks.begin(), set.marks.end()); };
            QCOMPARE(std::ssize(distinct(sets.at(0))), 2 * ways - 1);
            QCOMPARE(std::ssize(distinct(sets.at(1))), ways - 1);
        }
    }

    void samplesCoverEveryGridAndKeepTheirOwnRules()
    {
        std::vector<GridSpec> specs;
        for (const Sample &sample : samples()) {
            const Map map = sample.make();
            specs.push_back(map.spec);
            QVERIFY2(checkMap(map).empty(), qPrintable(sample.id));
            const Buildings buildings(map);
            for (const Layer *layer : map.allLayers()) {
                CellSet covered;
                for (int i = 0; i < map.width * map.height; ++i) {
                    const Cell cell{i % map.width, i / map.width};
                    const Gid gid = layer->cells.at(cell);
                    if (gid == 0)
                        continue;
                    for (const Cell part : buildings.covered(cell, gid)) {
                        QVERIFY2(map.contains(part) && !covered.contains(part), qPrintable(sample.id));
                        covered.insert(part);
                    }
                }
            }
        }
        for (const PresetInfo &info : gridPresets())
            QVERIFY2(std::ranges::count(specs, presetSpec(info.preset)) > 0, qPrintable(info.id));
    }
};

LOZENGE_TEST(StarterArtTest)

} // namespace lozenge::test

#include "starter_art_test.moc"
