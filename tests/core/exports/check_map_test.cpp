#include "core/exports/map_references.h"
#include "core/fallout/fallout_file.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

namespace lozenge::test {

class CheckMapTest : public QObject {
    Q_OBJECT

    static QStringList linesFor(const Map &map)
    {
        QStringList lines;
        for (const Problem &problem : checkMap(map))
            lines.append(problem.text);
        return lines;
    }

private slots:
    void soundMapsPass()
    {
        Map map = makeTestMap({});
        map.layers[0].cells.set({1, 1}, 16 | kFlipDiagonal);
        map.layers[2].objects.append(
            Object{.id = 1, .gid = 1, .properties = {{"self", PropertyType::Object, qint64{1}}}});
        map.properties = {{"none", PropertyType::Object, qint64{0}},
                          {"blank", PropertyType::File, FileRef{}},
                          {"here", PropertyType::File, FileRef{sourcePath("README.md")}},
                          {"address", PropertyType::File, FileRef{"https://example.org/a", "https://example.org/a"}}};
        QCOMPARE(linesFor(map), QStringList());
        QCOMPARE(linesFor(fallout::blankMap()), QStringList());
    }

    void cellsWithNoTileAreCounted()
    {
        Map map = makeTestMap({}, 80, 80);
        for (const Cell cell : {Cell{2, 9}, {70, 3}, {40, 40}})
            map.layers[1].cells.set(cell, 17 | kFlipVertical);
        QCOMPARE(linesFor(map), QStringList{"layer “top”, cell 70,3: no tileset has a tile for gid 17 (3 cells)"});
        QCOMPARE(checkMap(map)[0].layerId, 2);
        QCOMPARE(*checkMap(map)[0].cell, (Cell{70, 3}));
    }

    void aMissingTilesetIsOneProblem()
    {
        Map map = makeTestMap({});
        map.tilesets.push_back({100, Cow(Tileset{.source = {"/gone.tsx", "gone.tsx"}, .loadError = "no such file"})});
        map.layers[0].cells.set({}, 105);
        QCOMPARE(linesFor(map), QStringList{"tileset “gone.tsx”: no such file"});
    }

    void everyKindOfReferenceIsFollowed()
    {
        Map map = makeTestMap({});
        Tileset &tileset = map.tilesets[0].tileset.edit();
        tileset.name = "set";
        tileset.editTile(2).animation = {{3, 100}, {16, 100}};
        map.properties = {Property::ofList("music", {{{}, PropertyType::File, FileRef{"/gone.ogg", "gone.ogg"}}})};
        map.layers[0].image.file = {"/gone.png", "gone.png"};
        const auto source = std::make_shared<ObjectTemplate>(ObjectTemplate{{"/gone.tx", "gone.tx"}, "no such file"});
        map.layers[2].objects.append(Object{.id = 1, .gid = 99});
        map.layers[2].objects.append(Object{.id = 2, .properties = {{"door", PropertyType::Object, qint64{8}}}});
        map.layers[2].objects.append(Object{.id = 3, .source = source});
        map.layers[2].objects.append(Object{.id = 3, .source = source});
        QCOMPARE(linesFor(map),
                 QStringList({"the map: property “music.0” names the missing file gone.ogg",
                              "tileset “set”, tile 2: its animation shows tile 16, which is not there",
                              "layer “ground”: the image gone.png is missing",
                              "layer “things”, object 1: no tileset has a tile for gid 99",
                              "layer “things”, object 2: property “door” refers to object 8, which is not in the map",
                              "layer “things”, object 3: template gone.tx: no such file",
                              "layer “things”, object 3: 2 objects have this id"}));
    }
};

LOZENGE_TEST(CheckMapTest)

} // namespace lozenge::test

#include "check_map_test.moc"
