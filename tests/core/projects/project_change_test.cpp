#include "core/formats/json_file.h"
#include "core/formats/world_file.h"
#include "core/project/contents/project_change.h"
#include "core/project/contents/type_drafts.h"
#include "tests/support/game_folder.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace lozenge::test {

/// What each change should do is said by replacing text in the files as they were.
class ProjectChangeTest : public QObject {
    Q_OBJECT

    using Files = GameFolder::Files;

    static ProjectRoot rootOf(const GameFolder &game) { return *ProjectRoot::open(game.path("game.tiled-project")); }
    static Result<FileBatch> apply(const Planner &plan)
    {
        return plan(nullptr).and_then([](const ProjectChange &change) { return change.batch.commit({}); });
    }
    static Result<FileBatch> move(const GameFolder &game, const QString &from, const QString &to)
    {
        return apply(planMove(rootOf(game), game.path(from), game.path(to)));
    }
    static TypeDrafts draftsOf(const GameFolder &game)
    {
        return {readJsonFile(game.path("game.tiled-project"))->object, game.path("game.tiled-project")};
    }
    static Planner planOf(const GameFolder &game, const TypeDrafts &types)
    {
        return planTypeChange(rootOf(game), types.project().value(u"propertyTypes").toArray(), types.renames());
    }
    static Files renamed(Files files, const QString &from, const QString &to)
    {
        for (const QString &name : files.keys()) {
            if (isWithin(name, from))
                files.insert(to + name.sliced(from.size()), files.take(name));
        }
        return files;
    }

private slots:
    void aRenamedTilesetChangesOnlyItsReferences()
    {
        const GameFolder game;
        const Files before = game.files();
        Files expected = renamed(before, "art/land.tsx", "art/earth.tsx");
        for (const char *name : {"maps/town.tmx", "maps/cave.tmj", "art/gate.tx"})
            expected[name].replace("land.tsx", "earth.tsx");
        const Result<FileBatch> undo = move(game, "art/land.tsx", "art/earth.tsx");
        LOZENGE_VERIFY_OK(undo);
        LOZENGE_VERIFY_FILES(game, expected);
        LOZENGE_VERIFY_OK(undo->commit({}));
        LOZENGE_VERIFY_FILES(game, before);
    }

    void aMovedMapKeepsWhatItUsesAndWhatUsesIt()
    {
        const GameFolder game;
        Files expected = renamed(game.files(), "maps/town.tmx", "maps/west/old & new.tmx");
        expected["maps/west/old & new.tmx"].replace("../art", "../../art").replace("cave.tmj", "../cave.tmj");
        expected["maps/all.world"].replace("town.tmx", "west/old & new.tmx");
        LOZENGE_VERIFY_OK(move(game, "maps/town.tmx", "maps/west/old & new.tmx"));
        LOZENGE_VERIFY_FILES(game, expected);

        expected = renamed(expected, "maps/cave.tmj", "maps/pit.tmj");
        for (const char *name : {"maps/west/old & new.tmx", "maps/rules.txt"})
            expected[name].replace("cave.tmj", "pit.tmj");
        LOZENGE_VERIFY_OK(move(game, "maps/cave.tmj", "maps/pit.tmj"));
        LOZENGE_VERIFY_FILES(game, expected);
    }

    void aMovedFolderOrImageIsFollowed()
    {
        const GameFolder game;
        Files expected = renamed(game.files(), "art", "gfx");
        for (const char *name : {"maps/town.tmx", "maps/cave.tmj"})
            expected[name].replace("../art/", "../gfx/");
        expected["game.tiled-project"].replace("\"art\"", "\"gfx\"");
        LOZENGE_VERIFY_OK(move(game, "art", "gfx"));
        LOZENGE_VERIFY_FILES(game, expected);

        expected = renamed(expected, "gfx/sea.png", "pictures/Sea.png");
        expected["gfx/sea.tsx"].replace("sea.png", "../pictures/Sea.png");
        LOZENGE_VERIFY_OK(move(game, "gfx/sea.png", "pictures/Sea.png"));
        LOZENGE_VERIFY_FILES(game, expected);
    }

    void anyRunOfMovesKeepsEveryReference()
    {
        const GameFolder game;
        QStringList names{"art/land.tsx",  "art/land.png",  "art/gate.tx",
                          "maps/town.tmx", "maps/cave.tmj", "maps/all.world"};
        const QStringList folders{"", "maps/", "art/", "a/b/", "é ü/"};
        QRandomGenerator random(5);
        for (int step = 0; step < 25; ++step) {
            QString &name = names[random.bounded(names.size())];
            const QString to =
                folders[random.bounded(folders.size())] + QString::number(step) + u'.' + name.section(u'.', -1);
            LOZENGE_VERIFY_OK(move(game, std::exchange(name, to), to));
            const Result<Map> town = loadMap(game.path(names[3]));
            LOZENGE_VERIFY_OK(town);
            const ObjectList &things = town->layers[1].objects;
            QCOMPARE(town->tilesets[0].tileset->source.path, game.path(names[0]));
            QCOMPARE(town->tilesets[0].tileset->image.file.path, game.path(names[1]));
            QCOMPARE(things[1].source->file.path, game.path(names[2]));
            QCOMPARE(things[1].source->tileset->tileset->source.path, game.path(names[0]));
            QCOMPARE(std::get<FileRef>(findProperty(things[0].properties, "next")->value).path, game.path(names[4]));
            QCOMPARE(loadWorld(game.path(names[5]))->listed[0].file.path, game.path(names[3]));
        }
    }

    void aMapThatLeavesItsPatternKeepsItsPlace()
    {
        const GameFolder game;
        game.write("maps/c_2_1.tmj", game.read("maps/cave.tmj"));
        game.write("maps/grid.world",
                   R"json({"patterns": [{"regexp": "c_(\\d+)_(\\d+)", "multiplierX": 32, "multiplierY": 16}]})json");
        LOZENGE_VERIFY_OK(move(game, "maps/c_2_1.tmj", "maps/lake.tmj"));
        const QList<WorldMember> members = membersOf(*loadWorld(game.path("maps/grid.world")));
        QCOMPARE(members.size(), 1);
        QCOMPARE(members[0].file.written, "lake.tmj");
        QCOMPARE(members[0].position, QPoint(64, 16));
    }

    void aMoveThatCannotBeWholeChangesNothing()
    {
        const GameFolder game;
        game.write("maps/torn.tmx", game.read("maps/town.tmx").left(330));
        const Files before = game.files();
        for (const auto &[from, to, cause] : {std::tuple{"art/land.tsx", "art/sea.tsx", "already a file"},
                                              {"art/none.tsx", "art/x.tsx", "no such file"},
                                              {"art", "art/inner", "inside itself"},
                                              {"maps/cave.tmj", "maps/cave.tmx", "does not convert"},
                                              {"art/land.tsx", "art/earth.tsx", "torn.tmx"},
                                              {"art/sea.tsx", "art/land.png/sea.tsx", "could not be moved"}}) {
            const Result<FileBatch> done = move(game, from, to);
            QVERIFY2(!done && done.error().message().contains(cause), cause);
            LOZENGE_VERIFY_FILES(game, before);
        }

        const Result<ProjectChange> change =
            planMove(rootOf(game), game.path("art/sea.tsx"), game.path("art/bay.tsx"))(nullptr);
        QVERIFY(change->notes.join(u' ').contains("torn.tmx"));
        Files edited = before;
        game.write("maps/cave.tmj", edited["maps/cave.tmj"].append(' '));
        QVERIFY(!change->batch.commit({}));
        LOZENGE_VERIFY_FILES(game, edited);
    }

    void aReplacedTileKeepsItsFlips()
    {
        const GameFolder game;
        Files expected = game.files();
        const Cow sea(*loadTileset(game.path("art/sea.tsx")));
        LOZENGE_VERIFY_OK(apply(planTileReplacement(rootOf(game), {game.path("art/land.tsx"), 1}, sea, 2, {})));
        expected["maps/town.tmx"]
            .replace("1,1,2,\n3,2147483650", "1,1,7,\n3,2147483655")
            .replace(" <layer ", " <tileset firstgid=\"5\" source=\"../art/sea.tsx\"/>\n <layer ");
        expected["maps/cave.tmj"].replace("[2,5]", "[7,5]");
        expected["art/gate.tx"].replace("land.tsx", "sea.tsx").replace("gid=\"2\"", "gid=\"3\"");
        LOZENGE_VERIFY_FILES(game, expected);
    }

    void renamedTypesMembersAndValuesReachEveryFile()
    {
        const GameFolder game;
        const Files before = game.files();
        TypeDrafts types = draftsOf(game);
        QVERIFY(!types.isEdited());
        LOZENGE_VERIFY_OK(types.edit(0, [](TypeDraft &door) { door.name = "Hatch"; }));
        LOZENGE_VERIFY_OK(types.edit(0, [](TypeDraft &door) { door.name = "Portal"; }));
        LOZENGE_VERIFY_OK(types.edit(0, [](TypeDraft &door) { door.members[0].name = "goesTo"; }));
        LOZENGE_VERIFY_OK(types.edit(1, [](TypeDraft &state) { state.name = "Lock"; }));
        LOZENGE_VERIFY_OK(types.edit(1, [](TypeDraft &state) { state.values.values[1] = "Closed"; }));
        Files expected = before;
        for (QByteArray &bytes : expected) {
            bytes.replace("\"Door\"", "\"Portal\"")
                .replace("leadsTo", "goesTo")
                .replace("\"State\"", "\"Lock\"")
                .replace("Shut", "Closed");
            bytes.replace(R"("goesTo","type":"string","value":"not)", R"("leadsTo","type":"string","value":"not)");
        }
        const Result<ProjectChange> change = planOf(game, types)(nullptr);
        LOZENGE_VERIFY_OK(change);
        LOZENGE_VERIFY_OK(change->batch.commit({}));
        LOZENGE_VERIFY_FILES(game, expected);
        LOZENGE_VERIFY_OK(apply(change->planBack));
        LOZENGE_VERIFY_FILES(game, before);
    }

    void anEnumKeepsItsMeaningInEveryForm()
    {
        const QStringList values{"N", "E", "S", "W"};
        const auto stored = [](const EnumType &type, const QStringList &names) {
            qint64 number = 0;
            QStringList ordered;
            for (int place = 0; place < type.values.size(); ++place) {
                if (names.contains(type.values[place])) {
                    number += type.flags ? 1 << place : place;
                    ordered.append(type.values[place]);
                }
            }
            Property property =
                type.storedAsInt ? Property::ofInt("side", number) : Property::ofText("side", ordered.join(u','));
            property.customType = "Side";
            return Properties{property};
        };
        for (int form = 0; form < 16; ++form) {
            const EnumType before{values, (form & 1) != 0, (form & 2) != 0};
            const EnumType after{{"W", "N", "Up", "S", "E"}, (form & 4) != 0, (form & 8) != 0};
            TypeRenames renames{{.enums = {{"Side", before}}}};
            renames.enums.insert("Side", {after, {1, 4, 3, 0}});
            for (const QStringList &names : {QStringList{"N"}, {"W"}, {"E", "W"}}) {
                if (names.size() > 1 && !before.flags)
                    continue;
                QString fault;
                const Properties carried = renames.carried(stored(before, names), {}, &fault);
                QCOMPARE(fault.isEmpty(), names.size() == 1 || after.flags);
                QCOMPARE(carried, fault.isEmpty() ? stored(after, names) : stored(before, names));
            }
        }
    }

    void aChangeThatWouldLoseAValueIsRefused()
    {
        const GameFolder game;
        TypeDrafts types = draftsOf(game);
        QVERIFY(!types.edit(0, [](TypeDraft &door) { door.name = "State"; }));
        QVERIFY(!types.edit(0, [](TypeDraft &door) {
            door.setMembers(door.members + Properties{Property::ofClass("inner", "Door", {})});
        }));
        QVERIFY(!types.edit(1, [](TypeDraft &state) { state.addValue("Ajar"); }));
        QVERIFY(!types.isEdited());
        LOZENGE_VERIFY_OK(types.edit(0, [](TypeDraft &door) { door.members[0].name = "next"; }));
        const Result<ProjectChange> change = planOf(game, types)(nullptr);
        QVERIFY(!change);
        QCOMPARE(change.error().file, game.path("maps/town.tmx"));
        QVERIFY(change.error().cause.contains("both “leadsTo” and “next”"));
    }

    void aPlainFolderGetsAProjectFileForItsTypes()
    {
        const GameFolder game;
        QFile::remove(game.path("game.tiled-project"));
        const ProjectRoot root = *ProjectRoot::open(game.path("maps"));
        TypeDrafts types({}, typesFileOf(root));
        types.add(true);
        LOZENGE_VERIFY_OK(types.edit(0, [](TypeDraft &type) { type.setMembers({Property::ofFloat("weight", 1.5)}); }));
        LOZENGE_VERIFY_OK(
            apply(planTypeChange(root, types.project().value(u"propertyTypes").toArray(), types.renames())));
        const QJsonObject json = readJsonFile(game.path("maps/maps.tiled-project"))->object;
        QCOMPARE(json[u"folders"], QJsonValue(QJsonArray{"."}));
        QCOMPARE(json[u"propertyTypes"][0][u"id"].toInt(), 1);
        QCOMPARE(json[u"propertyTypes"][0][u"members"][0].toObject(),
                 (QJsonObject{{"name", "weight"}, {"type", "float"}, {"value", 1.5}}));
    }
};

LOZENGE_TEST(ProjectChangeTest)

} // namespace lozenge::test

#include "project_change_test.moc"
