#include "core/fallout/catalogue.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/game/game_data.h"
#include "core/fallout/game/schematic.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/inventory.h"
#include "core/map/game.h"
#include "core/render/scene.h"
#include "tests/support/fallout_maps.h"

#include <QTemporaryDir>

namespace lozenge::test {

class GameDataTest : public QObject {
    Q_OBJECT

    static QRgb paletteColour(int index) { return qRgb(index % 64 * 4, index / 4 * 4, 28); }

    QTemporaryDir m_game;

private slots:
    void initTestCase() { writeFiles(m_game.path(), tinyGame()); }

    void archivesGiveTheirFiles_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("DAT1 stored") << dat1Bytes(tinyGame(), 0x20);
        QTest::newRow("DAT1 stream") << dat1Bytes(tinyGame(), 0x10);
        QTest::newRow("DAT1 blocks") << dat1Bytes(tinyGame(), 0x40);
        QTest::newRow("DAT2 stored") << dat2Bytes(tinyGame(), false);
        QTest::newRow("DAT2 zlib, after other data") << "a stub" + dat2Bytes(tinyGame(), true);
    }
    void archivesGiveTheirFiles()
    {
        QFETCH(const QByteArray, bytes);
        const NamedFiles files = tinyGame();
        const auto archive = fallout::DatArchive::fromBytes(bytes);
        LOZENGE_VERIFY_OK(archive);
        QCOMPARE(archive->paths().size(), files.size());
        for (const auto [path, plain] : files.asKeyValueRange())
            QCOMPARE(archive->read(path.toLower()).value_or(""), plain);

        const auto cut = fallout::DatArchive::fromBytes(bytes.chopped(3));
        QVERIFY(!cut || !cut->read("text/english/game/pro_item.msg"));
        QVERIFY(!fallout::DatArchive::fromBytes(bytes.first(40)));
    }

    void lzssCopiesFromItsRing()
    {
        // "ab", five bytes from where they went in, then three of the ring's first spaces.
        const QByteArray stream = QByteArray::fromHex("03 6162 eef2 0000");
        const auto archiveOf = [&](int size) {
            return fallout::DatArchive::fromBytes(bigWords({1, 1, 0, 0}) + "\1." + bigWords({1, 1, 16, 0}) + "\1X"
                                                  + bigWords({0x10, 52, size, 7}) + stream);
        };
        QCOMPARE(archiveOf(10)->read("x").value_or(""), "abababa   ");
        QVERIFY(!archiveOf(11)->read("x"));
        QVERIFY(!archiveOf(1 << 30)->read("x"));
    }

    void framesAreFoundAndBounded()
    {
        const fallout::Palette palette = *fallout::parsePalette(paletteBytes());
        QCOMPARE(palette[229], qRgb(0, 108, 0));
        const QByteArray bytes = frmBytes({5, 4}, 100, {2, -3}, 3);
        const auto frame = fallout::parseFrm(bytes, palette, 5, 2);
        LOZENGE_VERIFY_OK(frame);
        QCOMPARE(frame->shift, QPoint(2, -3));
        QCOMPARE(frame->image.size(), QSize(5, 4));
        QCOMPARE(frame->image.pixel(0, 0), 0U);
        QCOMPARE(frame->image.pixel(4, 3), paletteColour(117));
        for (qsizetype size = 0; size < bytes.size(); ++size)
            QVERIFY(!fallout::parseFrm(bytes.first(size), palette, 5, 2));
        QVERIFY(!fallout::parseFrm(QByteArray(bytes).replace(62, 4, "\xFF\xFF\xFF\xFF"), palette));
        QVERIFY(!fallout::parsePalette("short"));
    }

    void fidsNameTheirFiles()
    {
        const fallout::GameData game({m_game.path()});
        QCOMPARE(game.artPath(0x04000002), "art/tiles/sand.frm");
        QCOMPARE(game.artPath(0x04000004), "");
        QCOMPARE(game.artCount(4), 5);
        const QMap<int, QString> critters{
            {0x01000001, "hmjmpsaa.frm"}, {0x01015001, "hmjmpshb.frm"}, {0x010D0001, "hmjmpsan.frm"},
            {0x010D2001, "hmjmpsee.frm"}, {0x01124001, "hmjmpsgm.frm"}, {0x01122001, "hmjmpsas.frm"},
            {0x11150001, "hmjmpsbb.fr4"}, {0x011B0001, "hmwarrbh.frm"}, {0x01250001, "hmjmpscj.frm"},
            {0x01271001, "hmjmpsdd.frm"}, {0x01310001, "hmjmpsrb.frm"}, {0x01400001, "hmwarrna.frm"}};
        for (const auto [fid, file] : critters.asKeyValueRange())
            QCOMPARE(game.artPath(fid, 4), "art/critters/" + file);
    }

    void foldersAreSearchedInOrder()
    {
        const QTemporaryDir root;
        const auto holding = [](const char *text, const QString &paths) {
            NamedFiles files;
            for (const QChar path : paths)
                files.insert(path, text);
            return files;
        };
        writeFiles(root.filePath("mod"), holding("mod", "A"));
        writeFiles(root.filePath("game/Data"), holding("data", "ab"));
        writeFiles(root.filePath("game"),
                   {{"patch001.dat", dat2Bytes(holding("late", "abc"), true)},
                    {"PATCH000.DAT", dat2Bytes(holding("early", "abcd"), true)},
                    {"MASTER.DAT", dat1Bytes(holding("master", "abcde"), 0x40)},
                    {"notes.dat", "no archive"}});
        const fallout::GameFiles files({root.filePath("mod"), root.filePath("game")});
        QByteArrayList found;
        for (const char *path : {"a", "B", "c", "d", "e", "f", "../game/notes.dat"})
            found.append(files.read(path).value_or("-"));
        QCOMPARE(found.join(' '), "mod data late early master - -");

        const QString map = root.filePath("game/Data/maps/x.map");
        writeFiles(root.path(), {{"game/Data/maps/x.map", ""}});
        QCOMPARE(fallout::GameFiles(fallout::searchFolders({}, map)).read("e").value_or(""), "master");
        const QStringList both{root.filePath("mod"), root.filePath("game")};
        QCOMPARE(fallout::GameFiles(fallout::searchFolders(both, map)).read("a").value_or(""), "mod");
        QCOMPARE(fallout::GameFiles(fallout::searchFolders(both.mid(0, 1), map)).read("a").value_or(""), "data");
    }

    void artIsDrawnWhereTheEngineDrawsIt()
    {
        FalloutMapFile file;
        file.floor[0] = {{5050, 2}};
        file.roof[0] = {{5052, 3}};
        file.objects[0] = {{0x03000001, 20900, {}, {{2, 4}, {3, 1}, {6, 1}, {7, 2}}}};
        Scene scene(opened(file, {m_game.path()}));
        QImage image(400, 400, QImage::Format_ARGB32_Premultiplied);
        image.fill(0);
        const QPoint origin(3750, 400);
        scene.draw(image, image.rect(), {1, origin.x(), origin.y()}, {});
        const auto boxOf = [&](int index) {
            QRect box;
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x)
                    box |= image.pixel(x, y) == paletteColour(index) ? QRect(x, y, 1, 1) : QRect();
            }
            return box.translated(origin);
        };
        QCOMPARE(boxOf(10), QRect(4752 - 48 * 50 + 32 * 50, -1188 + 12 * 50 + 24 * 50, 80, 36));
        QCOMPARE(boxOf(20), QRect(4752 - 48 * 52 + 32 * 50, -1188 + 12 * 52 + 24 * 50 - 96, 80, 40));
        const QPoint anchor(4800 - 3200 + 800 + 16 * 104 + 16 + 2 + 4, -1186 + 600 + 12 * 104 + 8 - 3 + 1);
        QCOMPARE(boxOf(30 + 6 + 2), QRect(anchor.x() - 7, anchor.y() - 39, 15, 40));
    }

    void theSchematicFillsExactlyItsSquareAndShowsEveryObject()
    {
        const QImage tile = fallout::schematicTile(7);
        for (int y = 0; y < 36; ++y) {
            for (int x = 0; x < 80; ++x)
                QCOMPARE(qAlpha(tile.pixel(x, y)) == 255, (falloutFloorGrid().pick({x * 1.0, y * 1.0}).cell == Cell{}));
        }
        FalloutMapFile file = oddFalloutMap();
        file.objects[0][3].words[9] = 0x8;
        file.objects[0].push_back({0x03000002, 5});
        for (const QStringList &folders : {QStringList(), QStringList{m_game.path()}}) {
            Map map = opened(file, folders);
            QSet<qint64> pictures;
            for (const Object &object : layerOf(map, 0, "objects").objects) {
                const Picture picture = map.game->object(object, 0)->picture;
                QVERIFY(picture.rect.width() > 8);
                QCOMPARE(map.game->object(object, 0)->picture.image.cacheKey(), picture.image.cacheKey());
                pictures.insert(picture.image.cacheKey());
            }
            QCOMPARE(pictures.size(), folders.isEmpty() ? 7 : 8);
        }
    }

    void aHalfTurnShowsTheOppositeDirection()
    {
        for (int direction = 0; direction < 6; ++direction) {
            QCOMPARE(fallout::directionShown(direction, 0), direction);
            QCOMPARE(fallout::directionShown(direction, 2), (direction + 3) % 6);
        }
    }

    void theCatalogueMakesObjectsThatSave()
    {
        Map map = opened(oddFalloutMap(), {m_game.path()});
        const std::vector<fallout::CatalogueEntry> entries = fallout::catalogue(map);
        const auto find = [&](const char *query) {
            return *std::ranges::find_if(entries, [&](const auto &entry) { return fallout::matches(entry, query); });
        };
        QCOMPARE(find("gun ZIP").uses, 1);
        QCOMPARE(find("brick").uses, 2);

        Map target = fallout::blankMap();
        for (const char *query : {"0x02000003", "critter", "0x05000017"}) {
            const Map before = target;
            Object object = find(query).object;
            object.id = target.nextObjectId++;
            object.position = fallout::HexPlaces().positionOf(20100);
            layerOf(target, 0, "objects").objects.append(object);
            settleEdit(before, target);
        }
        for (int count = 0; count < 2; ++count)
            QCOMPARE(fallout::addToInventories(target, {1, 2}, find("zip").object), 1);

        FalloutMapFile expected;
        expected.objects[0] = {
            {0x02000003, 20100, {}, {{0, 1}, {9, 0x8008}}},
            {0x01000001,
             20100,
             {0, 0, 7, 0, 12, 1, -1, 36, 0, 0},
             {{0, 2}},
             1,
             {{1, -1, {6, 29}, {{0, 4}, {8, 4}, {9, 8}}, 2}}},
            {0x05000017, 20100, {-2, -1, 0, 0}, {{0, 3}, {8, 0x05000028}, {9, static_cast<qint32>(0xA0008018)}}}};
        QCOMPARE(written(target), expected.bytes());
    }

    void damagedGameFilesAreNamedAndDrawnAsTheSchematic()
    {
        const QTemporaryDir mod;
        writeFiles(mod.path(),
                   {{"art/tiles/sand.frm", frmBytes({80, 36}, 10).first(100)},
                    {"patch000.dat", dat2Bytes(tinyGame(), true).chopped(3)},
                    {"unins000.dat", "another program's"}});
        const Map map = opened({}, {mod.path(), m_game.path()});
        QCOMPARE(map.picture(3).image, fallout::schematicTile(2));
        const std::vector<Error> faults = map.game->fileFaults();
        QCOMPARE(faults.size(), 2U);
        QCOMPARE(faults[0].file, mod.filePath("patch000.dat"));
        QCOMPARE(faults[1].message(), "art/tiles/sand.frm: its frames are cut short");
    }

    void picturesOfTheGameLeaveOutWhatItDoesNotShow()
    {
        FalloutMapFile file;
        file.objects[0] = {{0x0500000C, 1}, {0x03000002, 2, {}, {{8, 0x03000002}, {9, 8}}}, {0x02000003, 3}};
        const auto shown = [](Map map) {
            QList<bool> found;
            for (const Object &object : layerOf(map, 0, "objects").objects)
                found.append(!map.game->object(object, 0).value_or(ObjectArt{}).picture.isNull());
            return found;
        };
        Map inGame = opened(file, {m_game.path()});
        inGame.game = inGame.game->withoutMarkers(inGame);
        QCOMPARE(shown(inGame), QList<bool>({false, false, true}));
        QCOMPARE(shown(opened(file, {m_game.path()})), QList<bool>({true, true, true}));
        QVERIFY(!opened(file).game->withoutMarkers(inGame));
        QCOMPARE(shown(opened(file)), QList<bool>({true, true, true}));
    }

    void mapsAndScriptsHaveNames()
    {
        const QTemporaryDir mod;
        writeFiles(mod.path(),
                   {{"DATA/Data/MAPS.TXT", "[Map 000]\r\nlookup_name=Old Mill ; ours\r\n;[Map 8]\r\nmap_name=mill\r\n"},
                    {"scripts/scripts.lst", "dude.int ; The player\r\nmill.int\r\n"}});
        const fallout::GameData game({mod.path()});
        QCOMPARE(game.listing(fallout::GameList::Maps), (QMap<int, QString>{{0, "Old Mill"}}));
        QCOMPARE(game.listing(fallout::GameList::ScriptFiles).values(), QStringList({"dude", "mill"}));
    }

    void exitsThatLieTogetherAndLeadAlikeAreOnePatch()
    {
        FalloutMapFile file;
        for (const int hex : {1000, 1200, 1600, 9000})
            file.objects[0].push_back({0x05000010, hex, {4, 20100, 1, 2}});
        file.objects[0].push_back({0x05000010, 9200, {-2, -1, 0, 0}});
        file.objects[1].push_back({0x05000010, 30000, {-1, -1, 0, 0}});
        QList<std::pair<int, int>> found;
        for (const fallout::ExitPatch &patch : fallout::exitPatches(opened(file), 0))
            found.append({patch.destination.map, patch.middle().row * 200 + patch.middle().column});
        QCOMPARE(found, (QList<std::pair<int, int>>{{-2, 9200}, {4, 1200}, {4, 9000}}));
    }

    void blockedHexesFollowTheFlags()
    {
        FalloutMapFile file;
        file.objects[0] = {{0x03000001, 1000},
                           {0x02000003, 2000, {}, {{9, 0x10}}},
                           {0x02000003, 3000, {}, {{9, 0x1}}},
                           {0x0000002E, 4000},
                           {0x02000003, 20100, {}, {{9, 0x800}}}};
        file.objects[1] = {{0x03000001, 5000}};
        QList<int> hexes;
        fallout::blockedHexes(opened(file), 0).forEach([&](Cell cell) { hexes.append(cell.row * 200 + cell.column); });
        std::ranges::sort(hexes);
        QCOMPARE(hexes, QList<int>({1000, 19900, 20099, 20100, 20101, 20299, 20300, 20301}));
    }

    void aRoofIsJoinedByEdgesOnly()
    {
        FalloutMapFile file;
        file.roof[0] = {{505, 3}, {506, 4}, {606, 3}, {707, 3}, {504, 0x2003}, {503, 3}};
        Map map = opened(file);
        QCOMPARE(fallout::connectedRoof(layerOf(map, 0, "roof"), fallout::cellOfSquare(505)).count(), 3);
        QVERIFY(fallout::connectedRoof(layerOf(map, 0, "roof"), {-1, 0}).empty());
    }
};

LOZENGE_TEST(GameDataTest)

} // namespace lozenge::test

#include "game_data_test.moc"
