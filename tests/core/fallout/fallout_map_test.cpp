#include "core/fallout/catalogue.h"
#include "core/fallout/numbering.h"
#include "core/fallout/records.h"
#include "core/formats/compression.h"
#include "core/formats/file_io.h"
#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/view.h"
#include "tests/support/fallout_maps.h"
#include "tests/support/grids.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace lozenge::test {

class FalloutMapTest : public QObject {
    Q_OBJECT

    static FalloutMapFile scriptedPair()
    {
        FalloutMapFile file;
        file.locals = {4, 5};
        file.scripts[3] = {{0x03000002, 41, 2}, {0x03000001, 40, 1, {}, 0, 2}};
        file.objects[0] = {{0x02000001, 20100, {0}, {{0, 1}, {16, 0x03000001}, {17, 40}}},
                           {0x02000003, 20104, {}, {{0, 2}, {16, 0x03000002}, {17, 41}}}};
        return file;
    }

    static int addCopy(Map &map, int index, int elevation)
    {
        Object copy = layerOf(map, 0, "objects").objects[index];
        copy.id = map.nextObjectId++;
        layerOf(map, elevation, "objects").objects.append(copy);
        return copy.id;
    }

private slots:
    void oddMapsComeBackByteForByte_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("version 19") << oddFalloutMap(19).bytes();
        QTest::newRow("version 20") << oddFalloutMap(20).bytes();
        FalloutMapFile file;
        QTest::newRow("smallest") << file.bytes();
        file.header = {{32, -5}, {48, -1}};
        file.flags = 0x4F;
        file.name = "SIXTEEN\xE9LETTERS.";
        QTest::newRow("negative counts, no squares, no end to the name") << file.bytes();
        file.name = "";
        QTest::newRow("no name") << file.bytes();
        file.name = "A\x01<&";
        QTest::newRow("control character") << file.bytes();
        file.header = {{20, 0}, {24, 3}, {28, -1}};
        QTest::newRow("a start that the game refuses") << file.bytes();
    }
    void oddMapsComeBackByteForByte()
    {
        QFETCH(const QByteArray, bytes);
        const Result<Map> map = fallout::readMap(bytes, {}, {});
        LOZENGE_VERIFY_OK(map);
        QCOMPARE(written(*map), bytes);
        QCOMPARE(fallout::losses(*map), QStringList());

        const QTemporaryDir folder;
        for (const char *name : {"map.tmx", "map.tmj"}) {
            LOZENGE_VERIFY_OK(saveMap(*map, folder.filePath(name)));
            const Result<Map> text = loadMap(folder.filePath(name));
            LOZENGE_VERIFY_OK(text);
            QCOMPARE(written(*text), bytes);
            QVERIFY(!text->picture(300).isNull());
        }
    }

    void fieldsAreWhereTheLayoutSays()
    {
        Map map = opened(oddFalloutMap());
        QVERIFY(fallout::isFalloutMap(map));
        QCOMPARE(textProperty(map.properties, "name"), "ODD.MAP");
        QCOMPARE(intProperty(map.properties, "mapScript"), 12);
        QCOMPARE(findProperty(map.properties, "globalVariables")->members[1].toInt(), -6);
        QCOMPARE(layerOf(map, 0, "floor").cells.at({30, 40}), 201U);
        QCOMPARE(layerOf(map, 0, "roof").cells.at({30, 40}), 4U);
        QCOMPARE(layerOf(map, 0, "roof").cells.at({29, 40}), 0U);
        QCOMPARE(textProperty(layerOf(map, 0, "roof").properties, "notDrawn"), "4069-4070");

        const Object critter = layerOf(map, 0, "objects").objects[0];
        QCOMPARE(critter.className, "critter");
        const WorldPoint centre{4800 - 32 * 102 + 16 * 51 + 16 * 100 + 16, -1186 + 12 * 51 + 12 * 100 + 8};
        QVERIFY(length(map.objectProjection()(WorldPoint{} + critter.position) - centre) < 1e-9);
        QCOMPARE(intProperty(critter.properties, kDirectionProperty), 3);
        QCOMPARE(intProperty(critter.properties, "script"), 60);
        QCOMPARE(memberOf(critter.properties, "critter", "hitPoints"), 36);
        const Properties weapon = findProperty(critter.properties, "inventory")->members[0].members;
        QCOMPARE(textProperty(weapon, "flags"), "Hidden,Flat,RightHand");
        QCOMPARE(memberOf(weapon, "weapon", "ammunitionPid"), 29);
        QVERIFY(!layerOf(map, 0, "objects").objects[3].visible);
        QCOMPARE(intProperty(layerOf(map, 2, "scripts").objects[0].properties, "radius"), 4);
        QCOMPARE(fallout::problems(map).size(), 1);
    }

    void everyHexKeepsItsNumber()
    {
        const fallout::HexPlaces places;
        for (int hex = -1; hex < 40000; ++hex) {
            const fallout::HexPlaces::Place place = places.placeAt(places.positionOf(hex));
            QVERIFY(place.hex == hex && place.residue.isNull());
        }
    }

    void cellsGetTheEnginesNumbers()
    {
        Map map = fallout::blankMap();
        const auto numberAt = [&](const char *name, WorldPoint point) {
            const PlacedLayer layer = placeLayer(map, {}, layerOf(map, 0, name).id);
            return fallout::engineNumbers(map, layer, layer.pick(point).cell)->index;
        };
        QCOMPARE(numberAt("floor", {4800, -1180}), 0);
        QCOMPARE(numberAt("floor", {10, 12}), 99);
        QCOMPARE(numberAt("roof", {7990, 1212 - 96}), 9900);
        QCOMPARE(numberAt("floor", {-1, 12}), -1);
        QCOMPARE(numberAt("objects", {32, 10}), 199);
        QCOMPARE(fallout::squareNumbers(fallout::squareOfHex({102, 101})).index, 5051);
        QVERIFY(!fallout::engineNumbers(makeTestMap({}), {}, {}));
    }

    void gzippedSavesStayGzipped()
    {
        FalloutMapFile file;
        file.flags = 13;
        const Result<Map> map = fallout::readMap(compress(file.bytes(), Compression::Gzip), "a.sav", {});
        LOZENGE_VERIFY_OK(map);
        QCOMPARE(decompress(written(*map, "a.SAV"), Compression::Gzip, 1 << 20).value_or(""), file.bytes());
        QCOMPARE(written(*map, "test.map"), FalloutMapFile().bytes());
    }

    void aNewMapIsTheSmallestThatTheGameLoads()
    {
        Map map = fallout::blankMap();
        QCOMPARE(written(map).size(), 40272);
        QCOMPARE(written(map), FalloutMapFile().bytes());
        layerOf(map, 2, "roof").cells.set({99, 0}, 8);
        FalloutMapFile expected;
        expected.name = "A VERY LONG.MAP";
        expected.flags = 4;
        expected.roof[2][0] = 7;
        QCOMPARE(written(map, "/maps/a very long name.map"), expected.bytes());
    }

    void movedObjectsAreSortedAndKeepTheirPixels()
    {
        Map map = opened(scriptedPair());
        const Affine toStored = map.objectProjection().inverted();
        Vec &position = layerOf(map, 0, "objects").objects.edit(0).position;
        position = position + toStored.linear({16 + 3, 12 - 2});
        FalloutMapFile expected = scriptedPair();
        expected.objects[0][0].hex += 200;
        expected.objects[0][0].words.insert({{2, 3}, {3, -2}});
        std::swap(expected.objects[0][0], expected.objects[0][1]);
        QCOMPARE(written(map), expected.bytes());
    }

    void deletingAnObjectRemovesItsSlot()
    {
        Map map = opened(scriptedPair());
        ObjectList rest;
        rest.append(layerOf(map, 0, "objects").objects[0]);
        layerOf(map, 0, "objects").objects = rest;
        FalloutMapFile expected = scriptedPair();
        expected.objects[0].pop_back();
        expected.scripts[3].removeFirst();
        QCOMPARE(written(map), expected.bytes());
    }

    void aCopyGetsItsOwnSlot_data()
    {
        QTest::addColumn<bool>("adopted");
        QTest::newRow("made here") << true;
        QTest::newRow("made in another editor") << false;
    }
    void aCopyGetsItsOwnSlot()
    {
        QFETCH(const bool, adopted);
        Map map = opened(scriptedPair());
        FalloutMapFile expected = scriptedPair();
        expected.flags = 8;
        for (int copy = 3; copy < 20; ++copy) {
            const Map before = map;
            addCopy(map, 0, 1);
            if (adopted)
                settleEdit(before, map);
            const int objectId = adopted ? copy : 1;
            expected.objects[1].push_back({0x02000001, 20100, {0}, {{0, objectId}, {16, 0x03000000 + copy}, {17, 40}}});
            expected.scripts[3].append({0x03000000 + copy, 40, objectId});
        }
        QCOMPARE(written(map), expected.bytes());
    }

    void settingTheScriptAttachesAndDetachesIt()
    {
        Map map = opened(scriptedPair());
        lozenge::setProperty(fieldsOf(map, 0), Property::ofInt("script", -1));
        removeProperty(fieldsOf(map, 1), "scriptSlot");
        lozenge::setProperty(fieldsOf(map, 1), Property::ofInt("script", 7));
        FalloutMapFile expected = scriptedPair();
        expected.objects[0][0].words = {{0, 1}};
        expected.objects[0][1].words[17] = 7;
        expected.scripts[3] = {{0x03000002, 7, 2}};
        QCOMPARE(written(map), expected.bytes());
    }

    void whatAMapCannotHoldIsRefused()
    {
        const auto set = [](const char *name, qint64 value) {
            return [=](Map &map) { lozenge::setProperty(fieldsOf(map, 0), Property::ofInt(name, value)); };
        };
        const std::vector<std::pair<const char *, std::function<void(Map &)>>> cases{
            {"has another", [](Map &map) { map.spec = {}; }},
            {"has another", [](Map &map) { map.width = 101; }},
            {"only three elevations", [](Map &map) { map.layers.push_back(map.layers[2]); }},
            {"object 1 on hex 20100: it has no pid", [](Map &map) { fieldsOf(map, 0).clear(); }},
            {"elevation 1, layer \"roof\", square 4069 (cell 30, 40): a MAP cannot hold a flipped",
             [](Map &map) { layerOf(map, 1, "roof").cells.set({30, 40}, 5 | kFlipHorizontal); }},
            {"tile id 4096", [](Map &map) { layerOf(map, 0, "floor").cells.set({0, 0}, 4097); }},
            {"column 43, row 100",
             [](Map &map) { lozenge::setProperty(map.properties, Property::ofInt("startHex", 20043)); }},
            {"row 155", [](Map &map) { lozenge::setProperty(map.properties, Property::ofInt("startHex", 31100)); }},
            {"at most 15",
             [](Map &map) { lozenge::setProperty(map.properties, Property::ofText("name", "0123456789AB.MAP")); }},
            {"off the map", [](Map &map) { layerOf(map, 0, "objects").objects.edit(0).position = {-99, -99}; }},
            {"image layer", [](Map &map) { map.layers.push_back(map.makeLayer(LayerKind::Image, "sky")); }},
            {"on no elevation", [](Map &map) { map.layers.push_back(Layer(layerOf(map, 0, "objects"))); }},
            {"only one floor",
             [](Map &map) {
                 layerOf(map, 0, "floor").cells.set({0, 0}, 7);
                 map.layers[0].children.push_back(Layer(layerOf(map, 0, "floor")));
             }},
            {"does not exist",
             [](Map &map) { lozenge::setProperty(fieldsOf(map, 0), Property::ofText("flags", "Flat,Round")); }},
            {"frame is \"two\"",
             [](Map &map) { lozenge::setProperty(fieldsOf(map, 0), Property::ofText("frame", "two")); }},
            {"from 0 to 5", set("orientation", 6)},
            {"frame is", set("frame", qint64{1} << 40)},
            {"not a pid", set("pid", 0x09000001)},
            {"cannot have the property \"door\"", set("pid", 0x03000001)},
            {"not those of the prototype", set("pid", 0x02000003)},
        };
        const Map original = opened(scriptedPair());
        for (const auto &[cause, change] : cases) {
            Map map = original;
            change(map);
            QVERIFY(!fallout::writeMap(map, "test.map"));
            QVERIFY2(written(map, "test.map").startsWith("test.map: ") && written(map).contains(cause), written(map));
            QVERIFY(!fallout::problems(map).isEmpty());
        }
    }

    void whatIsLeftOutIsSaid()
    {
        Map map = opened(scriptedPair());
        fieldsOf(map, 0).append(Property::ofText("remark", "x"));
        layerOf(map, 0, "objects").objects.edit(1).name = "gate";
        layerOf(map, 0, "floor").opacity = 0.5;
        const QStringList lost = fallout::losses(map);
        QCOMPARE(lost.size(), 3);
        QVERIFY(lost[0].endsWith(": remark.") && lost[1].endsWith(": floor.") && lost[2].endsWith(": 2."));
        QCOMPARE(written(map), scriptedPair().bytes());
    }

    void damagedFilesAreRefusedOrKept()
    {
        FalloutMapFile file = oddFalloutMap();
        file.flags = 14;
        const QByteArray whole = file.bytes();
        for (qsizetype size = 0; size < whole.size(); size += 13)
            QVERIFY(!fallout::parseRecords(whole.first(size)));
        QCOMPARE(fallout::readMap(whole + "more", "x.map", {}).error().file, "x.map");

        QRandomGenerator random(3);
        int kept = 0;
        for (int round = 0; round < 200; ++round) {
            QByteArray bytes = whole;
            for (int change = 0; change < 3; ++change)
                bytes[random.bounded(32, static_cast<int>(bytes.size()))] = static_cast<char>(random.bounded(256));
            if (const Result<Map> map = fallout::readMap(bytes, {}, {})) {
                QCOMPARE(written(*map), bytes);
                ++kept;
            }
        }
        QVERIFY(kept > 50);
    }

    void aBadStartIsKeptOnlyUntilItChanges()
    {
        FalloutMapFile file;
        file.header = {{20, 7}};
        Map map = opened(file);
        QCOMPARE(fallout::problems(map).size(), 1);
        lozenge::setProperty(map.properties, Property::ofInt("startHex", 8));
        QVERIFY(written(map).contains("start hex 8"));
    }

    void endlessKindsAreRefused()
    {
        FalloutMapFile file;
        for (int serial = 1; serial < 66'000; ++serial)
            file.objects[0].push_back({0x02000000 + serial});
        const Result<fallout::MapRecord> record = fallout::parseRecords(file.bytes());
        QVERIFY(!record && record.error().cause.contains("65536 kinds"));
    }

    void prototypesSettleWhatTheFileLeavesOpen()
    {
        // Read a word late, the second record is sound too: its combat id passes for a pid with a shorter tail.
        FalloutMapFile file;
        file.objects[1] = {{0x02000003, 100}, {0x00000001, -1, {0, 0}}};
        file.objects[1][1].words = {{8, 0}, {12, 0x0000001D}, {13, 0x03000001}};
        const Result<Map> alone = fallout::readMap(file.bytes(), {}, {});
        QVERIFY(!alone && alone.error().cause.contains("PRO files"));

        const QTemporaryDir game;
        writeFiles(game.path(), tinyGame());
        QCOMPARE(written(opened(file, {game.path()})), file.bytes());
    }

    void prototypesNameFieldsAndConvertVersions()
    {
        const QTemporaryDir game;
        writeFiles(game.path(), tinyGame());
        FalloutMapFile file = oddFalloutMap(19);
        Map blind = opened(file);
        lozenge::setProperty(blind.properties, Property::ofInt("mapVersion", 20));
        QVERIFY(written(blind).contains("PRO files"));

        Map map = opened(file, {game.path()});
        QCOMPARE(memberOf(fieldsOf(map, 2), "ladder", "hex"), 14900);
        QCOMPARE(memberOf(fieldsOf(map, 2), "ladder", "elevation"), 1);
        lozenge::setProperty(map.properties, Property::ofInt("mapVersion", 20));
        file.version = 20;
        file.objects[0][2].tail.prepend(-1);
        QCOMPARE(written(map), file.bytes());
    }

    void anotherGamesPrototypesDoNoHarm()
    {
        const QTemporaryDir game;
        writeFiles(game.path(), tinyGame());
        FalloutMapFile file;
        file.objects[0] = {{0x02000001, 100}, {0x02000003, 101, {7, 8}}};
        const Map map = opened(file, {game.path()});
        QCOMPARE(written(map), file.bytes());
        const std::vector<fallout::CatalogueEntry> entries = fallout::catalogue(map);
        const auto offered =
            std::ranges::find_if(entries, [](const auto &entry) { return fallout::matches(entry, "0x02000003"); });
        QCOMPARE(memberOf(offered->object.properties, "passage", "second"), 8);
    }
};

LOZENGE_TEST(FalloutMapTest)

} // namespace lozenge::test

#include "fallout_map_test.moc"
