#include "core/edit/objects/object_store.h"
#include "core/exports/map_references.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/rules/entrances.h"
#include "core/formats/file_io.h"
#include "core/project/document.h"
#include "tests/support/fallout_maps.h"
#include "tests/support/fallout_town.h"

#include <QTemporaryDir>

namespace lozenge::test {

/// Valid files that the engine would misread or misplay.
class FalloutPlayingTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_game;

    Map town(const FalloutMapFile &file = {}) const { return opened(file, {m_game.path()}); }

    static Map edited(const Map &map, const std::function<void(Map &)> &change)
    {
        Document document(map);
        document.edit({}, std::cref(change));
        return document.map();
    }

    static QByteArray converted(const FalloutMapFile &file, const QStringList &names)
    {
        const QTemporaryDir folder;
        writeFiles(folder.path(), {{names.first(), file.bytes()}});
        for (qsizetype step = 1; step < names.size(); ++step) {
            const Result<> saved = loadMap(folder.filePath(names[step - 1])).and_then([&](const Map &map) {
                return saveMap(map, folder.filePath(names[step]));
            });
            if (!saved)
                return saved.error().message().toUtf8();
        }
        return readFile(folder.filePath(names.last())).value_or(QByteArray());
    }

    static Object kindIn(const Map &map, qint32 pid)
    {
        const std::vector<fallout::CatalogueEntry> entries = fallout::catalogue(map);
        return std::ranges::find(entries, pid,
                                 [](const auto &entry) { return intProperty(entry.object.properties, "pid"); })
            ->object;
    }

    static Map withPlaced(const Map &map, Object object)
    {
        object.position = fallout::HexPlaces().positionOf(30000);
        return edited(map, [&](Map &next) { addObject(next, layerOf(next, 0, "objects").id, object); });
    }

private slots:
    void initTestCase() { writeFiles(m_game.path(), townGame()); }

    void theHeaderFollowsTheFilesName_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *before, const char *files, const char *after) {
            QTest::addRow("%s: %s", before, files)
                << QByteArray(before) << QString(files).split(u' ') << QByteArray(after);
        };
        row("DEN.MAP", "den.map myden.map", "MYDEN.MAP");
        row("DEN.MAP", "den.map den.tmx myden.map", "MYDEN.MAP");
        row("DEN.MAP", "den.map myden.tmj myden.map", "MYDEN.MAP");
        row("den.map", "DEN.MAP other.tmx Den.map", "den.map");
        row("OLD.MAP", "den.map den.tmx den.map", "OLD.MAP");
        row("OLD.MAP", "den.map den.tmx new.map", "NEW.MAP");
        row("DEN.SAV", "den.sav den.tmx den.sav", "DEN.SAV");
        row("DEN.SAV", "den.sav den.map", "DEN.MAP");
        row("DEN.SAV", "den.sav den.tmx inn.map", "INN.MAP");
    }
    void theHeaderFollowsTheFilesName()
    {
        QFETCH(const QByteArray, before);
        QFETCH(const QStringList, files);
        QFETCH(const QByteArray, after);
        const auto file = [](const QByteArray &name) {
            return FalloutMapFile{.name = name, .flags = name.endsWith("SAV") ? 13 : 12};
        };
        QCOMPARE(converted(file(before), files), file(after).bytes());
    }

    void aRecoveryCopyKeepsTheName()
    {
        const QTemporaryDir folder;
        const FalloutMapFile file{.name = "DEN.MAP"};
        LOZENGE_VERIFY_OK(saveMap(opened(file), folder.filePath("copy.tmx"), {.selfContained = true}));
        const Result<Map> copy = loadMap(folder.filePath("copy.tmx"), {.selfContained = true});
        LOZENGE_VERIFY_OK(copy);
        QCOMPARE(written(*copy, "den.map"), file.bytes());
    }

    void aLadderStaysOnItsMap()
    {
        const auto giveHex = [](Map &map) {
            Property ladder = *findProperty(fieldsOf(map, 0), "ladder");
            lozenge::setProperty(ladder.members, Property::ofInt("hex", 15000));
            lozenge::setProperty(fieldsOf(map, 0), ladder);
        };
        FalloutMapFile expected;
        expected.objects[0] = {{town::kLadder, 30000, {0, 15000}, {{0, 1}, {8, 0x02000001}, {9, 8}}}};
        QCOMPARE(written(edited(withPlaced(town(), kindIn(town(), town::kLadder)), giveHex)), expected.bytes());
        FalloutMapFile unused = expected;
        unused.objects[0][0].tail = {-1, -1};
        QCOMPARE(written(edited(town(unused), giveHex)), expected.bytes());
    }

    void theLightsFlagFollowsItsStrength()
    {
        FalloutMapFile file;
        file.objects[0] = {{0x03000001, 20100, {}, {{9, 0x10}}}};
        const auto strength = [](int value) {
            return
                [value](Map &map) { lozenge::setProperty(fieldsOf(map, 0), Property::ofInt("lightStrength", value)); };
        };
        const Map lit = edited(opened(file), strength(30000));
        QCOMPARE(written(edited(lit, strength(0))), file.bytes());
        file.objects[0][0].words = {{9, 0x30}, {14, 30000}};
        QCOMPARE(written(lit), file.bytes());
    }

    void anotherScriptGetsAFreshSlot()
    {
        FalloutMapFile file;
        file.scripts[3] = {{0x03000001, 40, 1, {}, 0, 5}, {0x03000002, 41, 2, {}, 5, 2}};
        file.objects[0] = {{0x03000001, 100, {}, {{0, 1}, {16, 0x03000001}, {17, 40}}},
                           {0x03000001, 200, {}, {{0, 2}, {16, 0x03000002}, {17, 41}}}};
        const Map map = edited(
            opened(file), [](Map &next) { lozenge::setProperty(fieldsOf(next, 0), Property::ofInt("script", 7)); });
        file.scripts[3] = {file.scripts[3][1], {0x03000001, 7, 1}};
        file.objects[0][0].words = {{0, 1}, {16, 0x03000001}, {17, 7}};
        QCOMPARE(written(map), file.bytes());
    }

    void withoutPrototypesDoorsAreShutAndCrittersLive()
    {
        FalloutMapFile file;
        file.objects[0] = {{0x02000001, 100, {0x02000001}, {{6, 5}, {9, static_cast<qint32>(0xA0000010)}}},
                           {0x01000001, 200, {0, 0, 7, 128, 12, 1, -1, -4, 0, 0}, {{8, 0x01300003}, {9, 0x18}}},
                           {0x01000001, 300, {0, 0, 7, 0, 12, 1, -1, 55, 0, 0}, {{8, 0x01005003}}},
                           {0x01000002, 400, {0, 0, 7, 128, 12, 1, -1, 0, 0, 0}, {{8, 0x013F0004}, {9, 0x18}}}};
        const Map map = opened(file);
        for (const FalloutObject &clean :
             {FalloutObject{0x02000001, 30000, {0}, {{0, 1}}},
              FalloutObject{0x01000001, 30000, {0, 0, 7, 0, 12, 1, -1, 55, 0, 0}, {{0, 1}, {8, 0x01000003}}},
              FalloutObject{0x01000002, 30000, {0, 0, 7, 0, 12, 1, -1, 30, 0, 0}, {{0, 1}, {8, 0x01000004}}}}) {
            FalloutMapFile expected;
            expected.objects[0] = {clean};
            QCOMPARE(written(withPlaced(opened({}), kindIn(map, clean.pid))), expected.bytes());
        }
    }

    void anExitsLabelAndArtFollowItsMap()
    {
        FalloutMapFile file;
        file.objects[0] = {{0x05000012, 100, {0, -1, 0, 0}, {{8, 0x05000023}}}};
        Map map = town(file);
        const auto label = [](Map &shown) {
            return describeDestination(shown, *fallout::destinationOf(fieldsOf(shown, 0), 20));
        };
        QCOMPARE(label(map), "World map");
        QVERIFY(!destinationChoices(map, fallout::Passage::Exit).values().contains("Dunes"));
        for (const auto &[number, fid] : {std::pair{1, 0x05000013}, {-1, 0x05000023}}) {
            map = edited(map, [number](Map &next) {
                Property exit = *findProperty(fieldsOf(next, 0), "exit");
                lozenge::setProperty(exit.members, Property::ofInt("map", number));
                lozenge::setProperty(fieldsOf(next, 0), exit);
            });
            QCOMPARE(intProperty(fieldsOf(map, 0), "fid"), fid);
            QCOMPARE(label(map), number == 1 ? "Ford" : "Town map");
        }
    }

    void numbersBeyondTheListsAreReported()
    {
        FalloutMapFile file;
        file.header = {{36, 4}};
        file.scripts[3] = {{0x03000001, 4999, 1}, {0x03000002, 2, 1}};
        file.objects[0] = {
            {0x02001388, 100, {}, {{16, 0x03000001}, {17, 4999}}},
            {town::kChest, 200, {}, {{8, 0}, {16, 0x03000002}, {17, 2}}, 1, {{town::kJacket, -1, {}, {{8, 900}}}}},
            {0x05000010, 300, {3, -1, 0, 0}}};
        const QStringList expected{"the header has script 4, but scripts.lst has only 3",
                                   "object 1 has script 5000, but scripts.lst has only 3",
                                   "object 1 is scenery 5000, but the game lists only 5",
                                   "object 2 carries item 3, whose art (fid 900) the game does not have",
                                   "object 3 leads to map 3, but maps.txt ends at 2"};
        const Map map = town(file);
        QCOMPARE(map.game->problems(map), expected);
        QCOMPARE(checkMap(map).size(), 5U);
        QCOMPARE(lossesOnSaving(map, "test.map").filter(expected[2]).size(), 1);
        QCOMPARE(checkMap(opened(file)).size(), 0U);
    }

    void modsAreReadInTheEnginesOrder()
    {
        const QStringList places{"Data/",        "mods/Late.dat", "mods/early/", "patch001.dat",
                                 "patch000.dat", "f2_res.dat",    "critter.dat", "master.dat"};
        const QTemporaryDir game;
        writeFiles(game.path(),
                   {{"Mods/mods_order.txt",
                     "\xEF\xBB\xBF"
                     "early\r\n; off.dat\r\n\r\n LATE.dat # last\r\ngone.dat"}});
        // File n is in place n and in all that come after it.
        NamedFiles files;
        for (qsizetype index = 0; index < places.size(); ++index) {
            files.insert(QString::number(index), {});
            for (QByteArray &bytes : files)
                bytes = places[index].toLatin1();
            const QString place = QString(places[index]).replace("mods/", "Mods/");
            if (place.endsWith(u'/'))
                writeFiles(game.filePath(place), files);
            else
                writeFiles(game.path(), {{place, dat2Bytes(files, false)}});
        }
        writeFiles(game.path(), {{"Mods/off.dat", dat2Bytes({{"7", "off"}}, false)}});
        const fallout::GameFiles found({game.path()});
        for (qsizetype index = 0; index < places.size(); ++index)
            QCOMPARE(found.read(QString::number(index)).value_or("none"), places[index].toLatin1());
        QCOMPARE(found.faults().size(), 1U);
        QVERIFY(found.faults().front().file.endsWith("gone.dat"));
    }

    void namesAreInTheGamesLanguage()
    {
        const QTemporaryDir mod;
        writeFiles(mod.path(),
                   {{"fallout2.cfg", "[system]\r\nlanguage=Russian\r\n"},
                    {"text/russian/game/pro_item.msg", "{100}{}{\xCD\xEE\xE6}"},
                    {"text/russian/game/map.msg", "{203}{}{\xC1\xF0\xEE\xE4}"}});
        const fallout::GameData game({mod.path(), m_game.path()});
        QCOMPARE(game.nameOf(*game.prototype(town::kPistol)), "Нож");
        QCOMPARE(game.nameOf(*game.prototype(town::kGuard)), "Guard");
        QCOMPARE(game.listing(fallout::GameList::Maps)[1], "Брод · Ford");
    }

    void onlyWhatShowsNothingIsABlocker()
    {
        FalloutMapFile file;
        file.objects[0] = {{town::kLadder, 100, {0, -1}, {{8, 0x02000001}, {9, 8}}},
                           {town::kFirePit, 200, {}, {{8, 0x02000002}, {9, 0x28}, {14, 9000}}},
                           {town::kBlocker, 300, {}, {{8, 0x02000003}, {9, 8}}}};
        for (Map map : {town(file), opened(file)}) {
            QStringList classes;
            for (const Object &object : layerOf(map, 0, "objects").objects)
                classes.append(object.className);
            QCOMPARE(classes, QStringList({"scenery", "scenery", "blocker"}));
        }
    }

    void missingFilesAreNamed()
    {
        const QTemporaryDir game;
        NamedFiles files = townGame();
        files.remove("art/tiles/slate.frm");
        files["data/ai.txt"] = QByteArray("\xFF\xFE[\0A\0]\0", 8);
        writeFiles(game.path(), files);
        const Map map = opened({}, {game.path(), game.filePath("nowhere")});
        QVERIFY(!map.picture(5).isNull());
        QVERIFY(fallout::gameDataOf(map).listing(fallout::GameList::AiPackets).isEmpty());
        QStringList named;
        for (const Error &fault : map.game->fileFaults())
            named.append(fault.file);
        QCOMPARE(named, QStringList({game.filePath("nowhere"), "data/ai.txt", "art/tiles/slate.frm"}));
    }
};

LOZENGE_TEST(FalloutPlayingTest)

} // namespace lozenge::test

#include "playing_test.moc"
