#include "core/exports/export_map.h"
#include "core/exports/map_references.h"
#include "tests/core/formats/case_folder.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lozenge::test {

/// What a save or an export makes of paths and typed members.
class ReferencesTest : public QObject {
    Q_OBJECT

    static QByteArray exported(const CaseFolder &folder, const Map &map, const QString &name)
    {
        QDir().mkpath(QFileInfo(folder.path(name)).path());
        const Result<> written = exportMap(map, {folder.path(name)});
        return written ? folder.read(name).replace("\\/", "/") : written.error().message().toUtf8();
    }

    static QString problemsOf(const Map &map)
    {
        QStringList texts;
        for (const Problem &problem : checkMap(map))
            texts.append(problem.text);
        return texts.join(u'\n');
    }

    static QByteArray mapWithImage(const QByteArray &source)
    {
        return tmxAround(R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source=")" + source
                         + R"("/></tileset>)");
    }

private slots:
    void theProjectSaysWhichJsonMembersAreFilesAndObjects()
    {
        const CaseFolder folder("json-class-members");
        const Map map = folder.open("map.tmj");
        QCOMPARE(problemsOf(map), "the map: property “door.to” refers to object 99, which is not in the map");
        QVERIFY(exported(folder, map, "game/m.tmj").contains(R"("../creak.wav")"));
        const QByteArray lua = exported(folder, map, "game/m.lua");
        QVERIFY(lua.contains(R"("../creak.wav")") && lua.contains("id = 99"));
        QVERIFY(folder.saved(map, "game/m.tmx").contains(R"(name="sound" type="file" value="../creak.wav")"));
        folder.write("game/untyped.tmx", folder.read("game/m.tmx").replace(R"( type="file")", ""));
        QVERIFY(folder.saved(folder.open("game/untyped.tmx"), "m.tmx").contains(R"(type="file" value="creak.wav")"));
        QCOMPARE(lossesOnSaving(map, folder.path("game/m.tmj")), QStringList());
        QCOMPARE(lossesOnSaving(map, CaseFolder().path("m.tmj")).size(), 1);
    }

    void theOpenedProjectServesAMapOutsideItAndADamagedOneIsNamed()
    {
        const CaseFolder folder("json-class-members");
        const CaseFolder outside;
        const QString path = outside.write("m.tmj", folder.read("map.tmj"));
        std::vector<Error> warnings;
        const LoadOptions options{.warnings = &warnings, .project = folder.path("p.tiled-project")};
        QVERIFY(loadMap(path, options)->properties[0].members[0].type == PropertyType::File);
        QVERIFY(warnings.empty());
        folder.write("p.tiled-project", "{,}");
        LOZENGE_VERIFY_OK(loadMap(path, options));
        QCOMPARE(warnings.at(0).file, options.project);
    }

    void aTilesetOutsideTheProjectTakesTheMapsTypes()
    {
        const CaseFolder folder;
        folder.write("game/p.tiled-project", R"({"propertyTypes": [{"name": "C", "type": "class", "members": [
            {"name": "f", "type": "file"}, {"name": "x", "type": "float"}, {"name": "n", "type": "object"}]}]})");
        const QByteArray bytes =
            R"({"type":"tileset","name":"t","tilewidth":8,"tileheight":8,"properties":[)"
            R"({"name":"c","type":"class","propertytype":"C","value":{"f":"a.wav","x":3,"n":"no"}}]})";
        folder.write("t.tsj", bytes);
        folder.write("game/m.tmx", tmxAround(R"(<tileset firstgid="1" source="../t.tsj"/>)"));
        const Tileset tileset = *folder.open("game/m.tmx").tilesets.at(0).tileset;
        const Properties &members = tileset.properties[0].members;
        QCOMPARE(std::get<FileRef>(members[0].value).path, folder.path("a.wav"));
        QCOMPARE(std::get<double>(members[1].value), 3.0);
        QVERIFY(members[2].type == PropertyType::String);
        LOZENGE_VERIFY_OK(saveTileset(tileset, folder.path("t.tsj")));
        QCOMPARE(folder.read("t.tsj"), bytes);
    }

    void aTemplateThatTwoFoldersNameFollowsTheMap()
    {
        const CaseFolder folder("template-path-not-rewritten");
        QDir().mkdir(folder.path("out"));
        folder.write(
            "first.tmx",
            folder.read("map.tmx").replace(R"(template="box.tx" x="0" y="0"/>)",
                                           R"(template="art/../box.tx"/><object id="2" template="./box.tx"/>)"));
        QVERIFY(folder.saved(folder.open("map.tmx"), "out/map.tmx").contains(R"(template="../box.tx")"));
        const Map twice = folder.open("first.tmx");
        QCOMPARE(folder.saved(twice, "out/map.tmx").count(R"(template="../box.tx")"), 2);
        const QByteArray inPlace = folder.saved(twice, "first.tmx");
        QVERIFY(inPlace.contains(R"("art/../box.tx")") && inPlace.contains(R"("./box.tx")"));
    }

    void theExportTargetMovesAndAnAddressStays()
    {
        const CaseFolder folder("moved-values");
        QDir().mkdir(folder.path("out"));
        const Map map = folder.open("map.tmx");
        const QByteArray xml = folder.saved(map, "out/map.tmx");
        QVERIFY(xml.contains(R"(<export target="../game.lua" format="lua"/>)"));
        QVERIFY(xml.contains(R"(value="atlas:hero")"));
        QVERIFY(folder.saved(map, "out/map.tmj").contains(R"("target":"..\/game.lua")"));
        QVERIFY(folder.saved(folder.open("out/map.tmj"), "map.tmx").contains(R"(target="game.lua")"));
        QCOMPARE(problemsOf(map), QString());
    }

    void propertiesOfACollisionLayerAreTheTiles()
    {
        const CaseFolder folder("collision-layer-props");
        const Map map = folder.open("map.tmx");
        const QJsonObject tile =
            QJsonDocument::fromJson(exported(folder, map, "out/m.tmj"))["tilesets"][0]["tiles"][0].toObject();
        QCOMPARE(tile["properties"][0]["name"], "sensor");
        QCOMPARE(tile["properties"][1]["value"], "../hit.wav");
        QVERIFY(exported(folder, map, "out/m.lua").contains("../hit.wav"));
        QVERIFY(exported(folder, map, "out/m.tmx").contains("../hit.wav"));
        LOZENGE_VERIFY_OK(saveTileset(*map.tilesets[0].tileset, folder.path("t.tsx")));
        QVERIFY(folder.read("t.tsx").contains("offsetx=\"4\">\n   <properties>\n    <property name=\"sensor\""));
        QCOMPARE(folder.read("t.tsx").count("sensor"), 1);
    }

    void anExportSpellsPathsAsTheDiskDoes_data()
    {
        QTest::addColumn<QByteArray>("written");
        QTest::newRow("backslash") << QByteArray("art\\g.png");
#ifdef Q_OS_LINUX
        QTest::newRow("name") << QByteArray("art/G.PNG");
        QTest::newRow("folder") << QByteArray("./Art/g.png");
#endif
    }
    void anExportSpellsPathsAsTheDiskDoes()
    {
        QFETCH(QByteArray, written);
        const CaseFolder folder;
        folder.write("art/g.png", folder.read("tiles.png"));
        folder.write("m.tmx", mapWithImage(written));
        const Map map = folder.open("m.tmx");
        QVERIFY2(problemsOf(map).contains(written + " is spelled art/g.png"), qPrintable(problemsOf(map)));
        for (const char *name : {"out.tmx", "out.tmj", "out.lua"})
            QVERIFY2(exported(folder, map, name).contains(R"("art/g.png")"), name);
        QCOMPARE(problemsOf(folder.open("out.tmx")), QString());
    }

#ifdef Q_OS_UNIX
    void pathsHoldThroughSymbolicLinks()
    {
        const CaseFolder folder;
        folder.write("real/game/art/t.png", folder.read("tiles.png"));
        folder.write("real/game/maps/m.tmx", mapWithImage("../art/t.png"));
        QDir().mkpath(folder.path("real/game/out/deep"));
        QVERIFY(QFile::link(folder.path("real/game"), folder.path("game")));
        QVERIFY(QFile::link(folder.path("real/game/maps"), folder.path("maps")));
        QVERIFY(QFile::link(folder.path("real/game/out/deep"), folder.path("real/game/build")));
        for (const char *source : {"real/game/maps/m.tmx", "game/maps/m.tmx", "maps/m.tmx"}) {
            const Map map = folder.open(source);
            QCOMPARE(problemsOf(map), QString());
            for (const char *target : {"real/game/out/m.tmx", "game/out/m.tmx", "maps/e.tmx"})
                QVERIFY2(exported(folder, map, target).contains(R"("../art/t.png")"), target);
            QVERIFY(exported(folder, map, "real/game/build/m.tmx").contains(R"("../../art/t.png")"));
            QCOMPARE(problemsOf(folder.open("real/game/build/m.tmx")), QString());
        }
    }

    void aFilesNameMayHoldAColon()
    {
        const CaseFolder folder;
        folder.write("a:b.png", folder.read("tiles.png"));
        folder.write("m.tmx", mapWithImage("a:b.png"));
        QVERIFY(exported(folder, folder.open("m.tmx"), "out/m.tmx").contains(R"("../a:b.png")"));
    }
#endif
};

LOZENGE_TEST(ReferencesTest)

} // namespace lozenge::test

#include "references_test.moc"
