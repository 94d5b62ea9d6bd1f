#include "core/edit/objects/object_store.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/scripts.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/enrolment.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/inventory.h"
#include "core/fallout/rules/reach.h"
#include "core/fallout/rules/switches.h"
#include "core/fallout_tools/named_fields.h"
#include "core/fallout_tools/tools.h"
#include "core/formats/file_io.h"
#include "tests/support/fallout_maps.h"
#include "tests/support/fallout_town.h"
#include "tests/support/tool_driver.h"

#include <QTemporaryDir>

#include <random>

namespace lozenge::test {

/// Switches, inventories, building, and what the game would show and reach.
class FalloutRulesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_game;

    Map town(const FalloutMapFile &file = {}) const { return opened(file, {m_game.path()}); }

    /// By the engine's formula.
    static WorldPoint centreOf(int column, int row)
    {
        const int pair = column / 2;
        return {4816.0 - 32 * column + 16 * pair + 16 * row, -1178.0 + 12 * pair + 12 * row};
    }

    static QMap<int, qint64> pidsByHex(Map map)
    {
        QMap<int, qint64> pids;
        for (const Object &object : layerOf(map, 0, "objects").objects)
            pids.insert(fallout::HexPlaces().placeAt(object.position).hex, intProperty(object.properties, "pid"));
        return pids;
    }

    static void build(ToolDriver &driver, fallout::Pattern pattern, qint32 pid, Cell from, Cell to)
    {
        driver.document.setBrush({.object = fallout::newObject(driver.document.map(), pid)});
        const Affine turn = driver.document.map().grid().turned(driver.look.view.turn).turnAffine();
        driver.drag(*fallout::makeBuildTool(std::make_shared<fallout::BuildOptions>(pattern)),
                    {turn(centreOf(from.column, from.row)), turn(centreOf(to.column, to.row))});
    }

    /// Walls around columns 90 to 110 and rows 90 to 110, sorted by hex.
    static std::vector<FalloutObject> yard()
    {
        std::vector<FalloutObject> walls;
        for (int hex = 0; hex < 40000; ++hex) {
            if (std::max(std::abs(hex % 200 - 100), std::abs(hex / 200 - 100)) == 10)
                walls.push_back({town::kColumnWall, hex});
        }
        return walls;
    }

private slots:
    void initTestCase() { writeFiles(m_game.path(), townGame()); }

    void switchesSetEveryField()
    {
        using enum fallout::Switch;
        FalloutMapFile file;
        file.objects[0] = {{town::kDoor, 100, {0}, {{8, 0x02000000}}},
                           {town::kChest, 200, {}, {{8, 0}}},
                           {town::kGuard, 300, {0, 0, 8, 0, 7, 3, -1, 40, 0, 0}, {{8, 0x01000000}}}};
        Map map = town(file);
        const auto set = [&](int index, fallout::Switch which, bool on) {
            setSwitch(fallout::gameDataOf(map), fieldsOf(map, index), which, on);
        };
        FalloutMapFile expected = file;
        set(0, Locked, true);
        set(1, Locked, true);
        set(1, Lit, true);
        set(2, Dead, true);
        expected.objects[0][0].tail = {0x02000000};
        expected.objects[0][1].words.insert({{21, 0x02000000}, {9, 0x20}, {13, 4}, {14, 65536}});
        expected.objects[0][2] = {town::kGuard, 300, {0, 0, 8, 128, 7, 3, -1, 0, 0, 0}, {{8, 0x01300000}, {9, 0x18}}};
        QCOMPARE(written(map), expected.bytes());
        set(0, Open, true);
        expected.objects[0][0].tail = {1};
        expected.objects[0][0].words.insert({{2, 4}, {3, -2}, {6, 2}, {9, static_cast<qint32>(0xA0000010)}});
        QCOMPARE(written(map), expected.bytes());
        set(0, Open, false);
        set(1, Locked, false);
        set(1, Lit, false);
        set(2, Dead, false);
        QCOMPARE(written(map), file.bytes());
    }

    void destinationsAreStoredAsEachKindNeeds()
    {
        using enum fallout::Passage;
        constexpr qint32 kPacked = 1 << 29 | 2 << 26 | 15000;
        FalloutMapFile file;
        file.objects[0] = {{0x02000010, 100, {20100, -1}},
                           {0x02000011, 200, {5, 20100}},
                           {0x0200050D, 300, {3, 1}},
                           {0x02000012, 400, {-1, -1}}};
        Map map = opened(file);
        QCOMPARE(fallout::passagesAmong(map, {4}), QSet<int>());
        QCOMPARE(describeDestination(map, *fallout::destinationOf(fieldsOf(map, 0), 20)), "Elevation 0, hex 20100");
        fallout::setDestination(map, {1, 2, 3}, {Stairs, 9, {15000, 1, 2}});
        fallout::setDestination(map, {1, 2, 3}, {Ladder, fallout::kThisMap, {15000, 1, 2}});
        fallout::setDestination(map, {1, 2, 3}, {Elevator, 18, {-1, 2}});
        file.objects[0][0].tail = {kPacked, 9};
        file.objects[0][1].tail = {0, kPacked};
        file.objects[0][2].tail = {18, 2};
        QCOMPARE(written(map), file.bytes());
    }

    void whatIsWieldedLeavesItsStackAndArmsTheCritter()
    {
        FalloutMapFile file;
        file.objects[0] = {{town::kGuard, 300, {0, 0, 8, 0, 7, 3, -1, 40, 0, 0}, {{0, 1}, {8, 0x01000000}}}};
        Map map = town(file);
        const fallout::GameData &game = fallout::gameDataOf(map);
        fallout::FreshIds fresh(map);
        Properties &guard = fieldsOf(map, 0);
        for (const qint32 pid : {town::kPistol, town::kJacket, town::kPistol, town::kPistol})
            addItem(guard, fallout::newObject(map, pid)->properties, fresh);
        setHeld(game, guard, 1, fallout::Held::Worn, fresh);
        setHeld(game, guard, 0, fallout::Held::RightHand, fresh);
        FalloutObject &expected = file.objects[0][0];
        expected.words[8] = 0x01005000;
        expected.inventory = {{town::kPistol, -1, {12, 29}, {{0, 2}, {8, 0}, {9, 0x02000008}}},
                              {town::kPistol, -1, {12, 29}, {{0, 4}, {8, 0}, {9, 8}}, 2},
                              {town::kJacket, -1, {}, {{0, 3}, {8, 0}, {9, 0x04000008}}}};
        QCOMPARE(written(map), file.bytes());
        QCOMPARE(searchObjects(map, "jacket").size(), 1U);
        setQuantity(game, guard, 0, 0);
        QCOMPARE(intProperty(guard, "fid"), 0x01000000);
    }

    void scriptsAreChosenByNameOrCountedFromOne()
    {
        FalloutMapFile file;
        file.objects[0] = {{town::kGuard, 300, {0, 0, 8, 0, 7, 3, -1, 40, 0, 0}}};
        const auto fieldOf = [](const Map &map, const char *label) {
            Fields fields;
            fallout::nameFields(fields, map, {1}, {});
            return *std::ranges::find(fields, QString(label), &Field::label);
        };
        Map map = town(file);
        QCOMPARE(fieldOf(map, "Guard (critter)").kind, FieldKind::Heading);
        QCOMPARE(fieldOf(map, "Script").choices,
                 QStringList({"None", "mill · The mill's map (1)", "sentry · On watch (2)", "miller · Old Hob (3)"}));
        QCOMPARE(fieldOf(map, "AI packet").choices, QStringList({"Watchman (7)", "Coward (12)"}));
        QCOMPARE(fieldOf(map, "Team").choices, QStringList({"The player's party", "With Guard (3)", "A new team (4)"}));
        fieldOf(map, "Script").set(map, 3);
        QCOMPARE(intProperty(fieldsOf(map, 0), "script"), 2);
        QCOMPARE(searchObjects(map, "hob").size(), 1U);
        Map bare = opened(file);
        fieldOf(bare, "Script").set(bare, 124);
        QCOMPARE(intProperty(fieldsOf(bare, 0), "script"), 123);
    }

    void wallsFollowTheHexesInAnyView()
    {
        QMap<int, qint64> expected;
        for (int row = 100; row <= 106; ++row)
            expected.insert({{row * 200 + 100, town::kColumnWall}, {row * 200 + 108, town::kColumnWall}});
        for (int column = 101; column <= 108; ++column) {
            for (const int row : {100, 106})
                expected.insert(row * 200 + column, column % 2 == 0 ? town::kWideWall : town::kNarrowWall);
        }
        expected[100 * 200 + 108] = town::kNarrowWall;
        for (int turn = 0; turn < 4; ++turn) {
            ToolDriver driver(town());
            driver.look.view.turn = turn;
            build(driver, fallout::Pattern::Outline, town::kNarrowWall, {109, 100}, {101, 106});
            QCOMPARE(pidsByHex(driver.document.map()), expected);
            build(driver, fallout::Pattern::Line, town::kWideWall, {100, 100}, {101, 107});
            QCOMPARE(pidsByHex(driver.document.map()).size(), expected.size() + 1);
            QCOMPARE(driver.document.selection().objects.size(), 1);
            build(driver, fallout::Pattern::Trail, town::kDoor, {104, 106}, {104, 106});
            QCOMPARE(findObjects(driver.document.map(), driver.document.selection().objects).front().index,
                     expected.size());
            for (int step = 0; step < 3; ++step)
                driver.document.undoStack().undo();
            QCOMPARE(written(driver.document.map()), FalloutMapFile().bytes());
        }
    }

    void exitsFaceAwayFromTheStart()
    {
        const QList<std::tuple<Cell, Cell, qint32>> edges{
            {{130, 90}, {130, 110}, 0x05000014},  {{70, 110}, {70, 90}, 0x05000015},
            {{90, 130}, {110, 130}, 0x05000016},  {{90, 70}, {110, 70}, 0x05000017},
            {{130, 120}, {110, 130}, 0x05000012}, {{70, 80}, {90, 70}, 0x05000013}};
        for (const auto &[from, to, pid] : edges) {
            ToolDriver driver(town());
            build(driver, fallout::Pattern::ExitEdge, 0, from, to);
            QCOMPARE(pidsByHex(driver.document.map()).values(), QList<qint64>(21, pid));
        }
    }

    /// Scrolls as the engine does: by pixels, to whichever hex is there.
    void noScrollingLeavesAFence()
    {
        std::mt19937 random(17);
        const auto some = [&](int lowest) { return lowest + static_cast<int>(random() % 15); };
        for (int round = 0; round < 4; ++round) {
            const Cell from{some(110), some(110)};
            const Cell to{some(60), some(80)};
            ToolDriver driver(town());
            build(driver, fallout::Pattern::ScrollFence, 0, from, to);
            const QMap<int, qint64> fence = pidsByHex(driver.document.map());
            const WorldRect box = WorldRect::of(centreOf(from.column, from.row))
                                      .united(WorldRect::of(centreOf(to.column, to.row)))
                                      .grown(1);
            int inside = 0;
            for (int hex = 0; hex < 40000; ++hex) {
                const WorldPoint centre = centreOf(hex % 200, hex / 200);
                inside += box.contains(centre) ? 1 : 0;
                for (int way = 0; way < 9 && box.contains(centre); ++way) {
                    const int down = way / 3;
                    const WorldPoint next = centre + Vec{32.0 * (way % 3 - 1), 24.0 * (down - 1)};
                    const Cell cell = falloutHexGrid().pick(next).cell;
                    QCOMPARE(fence.value(cell.row * 200 + cell.column), box.contains(next) ? 0 : 0x0500000C);
                }
            }
            const CellSet centres =
                fallout::scrollReach(driver.document.map(), 0, std::array{falloutHexGrid().pick(box.centre()).cell});
            QCOMPARE(centres.count(), inside);
            const std::vector<std::vector<WorldPoint>> seen = fallout::seenFrom(centres);
            QCOMPARE(seen.size(), 1U);
            QCOMPARE(std::ranges::min(seen.front(), {}, &WorldPoint::y).y, box.top + 1 - 190);
        }
    }

    void thePlayerWalksThroughDoorsAndDownLadders()
    {
        FalloutMapFile file;
        file.flags = 0;
        file.objects[0] = file.objects[1] = yard();
        file.objects[0].push_back({town::kLadder, 19095, {0, 1 << 29 | 20100}, {{9, 8}}});
        const fallout::Reach shut = fallout::playerReach(town(file));
        QCOMPARE(shut.walked[0].count(), 19 * 19 - 1);
        QCOMPARE(shut.walked[1].count(), 19 * 19);
        QCOMPARE(shut.walked[2].count(), 0);
        file.objects[0][5] = {town::kDoor, 18095, {0x02000000}};
        QCOMPARE(fallout::playerReach(town(file)).walked[0].count(), 40000 - 80);
        file.objects[0].push_back({0x05000010, 18095, {-2, -1, 0, 0}});
        QCOMPARE(fallout::playerReach(town(file)).walked[0].count(), 19 * 19);
    }

    void lampsFadeAsInTheEngineAndWallsCastShadows()
    {
        FalloutMapFile file;
        file.objects[0] = yard();
        file.objects[0].push_back({town::kFirePit, 106 * 200 + 100, {}, {{9, 0x20000028}, {13, 8}, {14, 65536}}});
        for (int square = 0; square < 10000; ++square)
            file.floor[0][square] = 2;
        const Map map = town(file);
        const QImage levels = map.game->light(map, 0)->levels;
        const auto engines = [](int distance) {
            return std::min(655 + 65536 - distance * (65536 - 655) / 9, 65536) * 255 / 65536;
        };
        for (int distance = 0; distance <= 8; ++distance)
            QCOMPARE(qGray(levels.pixel(100, 106 - distance)), engines(distance));
        for (const int dark : {97, 110, 111}) // Out of reach, a wall lit from behind, and its shadow.
            QCOMPARE(qGray(levels.pixel(100, dark)), 2);

        for (const int turn : {0, 1}) {
            const auto red = [&](double ambient, int column, int row) {
                const WorldPoint at = map.grid().turned(turn).turnAffine()(centreOf(column, row));
                QImage pixel(1, 1, QImage::Format_RGB32);
                Scene(map).draw(pixel, pixel.rect(), {1, std::llround(at.x), std::llround(at.y)},
                                {.view = {.turn = turn}, .hiddenClasses = {"wall"}, .ambientLight = ambient});
                return qRed(pixel.pixel(0, 0));
            };
            QCOMPARE(red(1, 100, 80), 248);
            QVERIFY(std::abs(red(0.25, 100, 80) - 62) <= 1);
            QVERIFY(std::abs(red(0.25, 100, 103) - 248 * engines(3) / 255) <= 12);
        }
    }

    void fireFlickersFansTurnAndGlassIsSeenThrough()
    {
        FalloutMapFile file;
        file.scripts[3] = {{0x03000001, 0, 0}};
        file.objects[0] = {{town::kFirePit, 100 * 200 + 100, {}, {{8, 0x02000002}}},
                           {town::kFan, 110 * 200 + 100, {}, {{8, 0x02000004}, {16, 0x03000001}, {17, 0}}},
                           {town::kFan, 120 * 200 + 100, {}, {{8, 0x02000004}}},
                           {town::kFan, 130 * 200 + 100, {}, {{6, 2}, {8, 0x02000004}, {9, 0x40000}}}};
        Scene scene(town(file));
        const auto shown = [&](int row, qint64 milliseconds) {
            QImage pixel(1, 1, QImage::Format_RGB32);
            pixel.fill(Qt::black);
            scene.draw(pixel, pixel.rect(),
                       {1, std::llround(centreOf(100, row).x), std::llround(centreOf(100, row).y - 4)},
                       {.milliseconds = milliseconds});
            return pixel.pixel(0, 0);
        };
        QCOMPARE(shown(100, 50), qRgb(255, 0, 0));
        QCOMPARE(shown(100, 250), qRgb(255, 59, 0));
        QCOMPARE(shown(100, 1050), qRgb(255, 0, 0));
        QCOMPARE(shown(110, 150), qRgb(224, 120, 28));
        QCOMPARE(shown(120, 150), qRgb(240, 60, 28));
        // Entry 180 is (208, 180, 28), which is 5 of 7 in brightness.
        QVERIFY(std::abs(qBlue(shown(130, 0)) - 248 * 5 / 7) <= 1);
    }

    void aMapIsAddedToTheListWithoutTouchingTheRest()
    {
        const QTemporaryDir mod;
        const QString path = mod.filePath("Maps/Mill.map");
        writeFiles(mod.path(), {{"Maps/Mill.map", {}}});
        const Map map = town({.globals = {0, 7}});
        for (const char *name : {"", "ford", "a;b", "Мельница"})
            QVERIFY2(!fallout::planEnrolment(map, path, {name}), name);
        QVERIFY(!fallout::planEnrolment(map, mod.filePath("mill.map"), {"Mill"}));
        const Result<Map> misnamed = fallout::readMap(FalloutMapFile().bytes(), path, {.gameFolders = {m_game.path()}});
        QVERIFY(fallout::planEnrolment(*misnamed, path, {"Mill"}).error().cause.contains("run as TEST.MAP"));
        LOZENGE_VERIFY_OK(fallout::planEnrolment(map, path, {"Café", {}, "river"}).and_then(fallout::enrol));
        QCOMPARE(*readFile(mod.filePath("data/maps.txt")),
                 townGame()["data/maps.txt"]
                     + "\r\n\r\n[Map 003]\r\nlookup_name=Caf\xE9\r\nmap_name=mill\r\nmusic=river\r\nsaved=Yes\r\n");
        QVERIFY(readFile(mod.filePath("Maps/mill.gam"))
                    ->endsWith("\r\nMAP_GLOBAL_VARS:\r\nMVAR_0 := 0;\r\nMVAR_1 := 7;\r\n"));
        const Result<fallout::Enrolment> again = fallout::planEnrolment(map, path, {"Mill"});
        QVERIFY(again && again->number == 3 && !again->list && !again->variables);
    }
};

LOZENGE_TEST(FalloutRulesTest)

} // namespace lozenge::test

#include "game_rules_test.moc"
