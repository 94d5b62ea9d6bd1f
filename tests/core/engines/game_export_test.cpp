#include "core/exports/engines/game_export.h"
#include "core/map/conventions.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lozenge::test {

/// What an export does to its folder, and what it carries besides the picture.
class GameExportTest : public QObject {
    Q_OBJECT

    /// The names of the files that were written.
    static QStringList run(const MapFolder &folder, const QStringList &sources = {"map.tmx"},
                           Engine engine = Engine::Godot, OnConflict onConflict = OnConflict::Keep)
    {
        GameExport request{.engine = engine, .folder = folder.path("out")};
        for (const QString &source : sources)
            request.sources.append(folder.path(source));
        const Result<ExportPlan> plan = planExport(request);
        const Result<int> written =
            plan.and_then([&](const ExportPlan &made) { return writeExport(made, onConflict); });
        if (!written)
            return {written.error().message()};
        QStringList names = plan->files.keys();
        names.removeIf(
            [&](const QString &name) { return bytesOnDisk(folder.path("out/" + name)) != plan->files[name]; });
        return names;
    }

    static ExportPlan planOf(const Map &map, Engine engine = Engine::Godot, int elevation = 0)
    {
        const QTemporaryDir scratch;
        const QString source = scratch.filePath("m.tmx");
        return planExport({.sources = {source},
                           .engine = engine,
                           .folder = scratch.filePath("out"),
                           .elevation = elevation,
                           .openMaps = {{source, map}}})
            .value();
    }

    static QByteArray fileOf(const ExportPlan &plan, const char *suffix)
    {
        return plan.files.value(plan.files.keys().filter(suffix).value(0));
    }

    static QJsonObject layerOf(const ExportPlan &plan, const QString &name)
    {
        for (const QJsonValue layer : QJsonDocument::fromJson(plan.files["m.tmj"])["layers"].toArray()) {
            if (layer["name"] == name)
                return layer.toObject();
        }
        return {};
    }

    static void copyMap(const MapFolder &folder, const QString &name)
    {
        QDir().mkpath(QFileInfo(folder.path(name)).path());
        LOZENGE_VERIFY_OK(saveMap(folder.load(), folder.path(name)));
    }

private slots:
    void onlyWhatChangedIsWrittenAgain()
    {
        const MapFolder folder;
        QVERIFY(run(folder).contains("map.tscn"));
        QCOMPARE(run(folder), QStringList());
        folder.writeMap(5);
        QCOMPARE(run(folder), QStringList{"map.tscn"});

        QImage art(folder.path("tiles.png"));
        art.setPixel(0, 0, qRgb(1, 2, 3));
        QVERIFY(art.save(folder.path("tiles.png")));
        const QStringList repainted = run(folder);
        QCOMPARE(repainted.size(), 1);
        QCOMPARE(QImage(folder.path("out/" + repainted[0])).pixel(0, 0), qRgb(1, 2, 3));
        QVERIFY(QFile::remove(folder.path("out/" + repainted[0])));
        QCOMPARE(run(folder), repainted);
    }

    void sharedArtFollowsItsSourceBack()
    {
        const MapFolder folder;
        copyMap(folder, "other.tmx");
        const QByteArray original = bytesOnDisk(folder.path("tiles.png"));
        run(folder, {"map.tmx", "other.tmx"});
        QVERIFY(
            QImage(folder.path("tiles.png")).convertToFormat(QImage::Format_Grayscale8).save(folder.path("tiles.png")));
        const QStringList art = run(folder);
        replaceOnDisk(folder.path("tiles.png"), original);
        QCOMPARE(art.size(), 1);
        QCOMPARE(run(folder, {"other.tmx"}), art);
    }

    void othersFilesAndEditsAreKept()
    {
        const MapFolder folder;
        QDir().mkpath(folder.path("out"));
        const QString scene = folder.path("out/map.tscn");
        for (const QByteArray mine : {"not from an export", "edited"}) {
            replaceOnDisk(scene, mine);
            for (int again = 0; again < 2; ++again)
                QVERIFY(!run(folder).contains("map.tscn"));
            QCOMPARE(bytesOnDisk(scene), mine);
            QCOMPARE(run(folder, {"map.tmx"}, Engine::Godot, OnConflict::Replace), QStringList{"map.tscn"});
        }
        const ExportPlan late =
            planExport({.sources = {folder.path()}, .folder = folder.path("out"), .turn = 1}).value();
        replaceOnDisk(scene, "edited meanwhile");
        QVERIFY(!writeExport(late, OnConflict::Keep));
        QCOMPARE(bytesOnDisk(scene), "edited meanwhile");
    }

    void aSourceIsNeverReplaced()
    {
        const MapFolder folder;
        copyMap(folder, "out/a.tmj");
        QVERIFY(run(folder, {"out/a.tmj"}, Engine::Phaser, OnConflict::Replace)
                    .value(0)
                    .contains("would replace this map"));
        copyMap(folder, "map.tmj");
        QVERIFY(run(folder, {"map.tmx", "map.tmj"}).value(0).contains("would both be map.tscn"));
    }

    void onlyOurOwnUnneededFilesAreRemoved()
    {
        const MapFolder folder;
        copyMap(folder, "other.tmx");
        const QString first = folder.path("out/" + run(folder, {"map.tmx", "other.tmx"}).filter(".tres").join(u'+'));
        folder.writeTileset("renamed");
        run(folder);
        QVERIFY2(QFile::exists(first), "the other map still needs it");
        // A ledger has no say outside its folder.
        const QString ledger = folder.path("out/.lozenge-export.json");
        QJsonObject json = QJsonDocument::fromJson(bytesOnDisk(ledger)).object();
        QJsonObject files = json["files"].toObject();
        files.insert("../tiles.png",
                     json["maps"].toObject()["map.tscn"].toObject()["inputs"].toObject()["../tiles.png"]);
        json["files"] = files;
        replaceOnDisk(ledger, QJsonDocument(json).toJson());
        run(folder, {"other.tmx"});
        QVERIFY(!QFile::exists(first));
        QVERIFY(QFile::exists(folder.path("tiles.png")));
    }

    void aMissingTilesetOrImageWritesNothing()
    {
        const MapFolder folder;
        folder.writeMap(1);
        for (const QString name : {"tiles.png", "tiles.tsx"}) {
            QVERIFY(QFile::remove(folder.path(name)));
            QVERIFY(run(folder).value(0).contains(name + " could not be read"));
            QVERIFY(!QFile::exists(folder.path("out")));
        }
    }

    void worldsAndProjectsKeepTheirFolders()
    {
        const MapFolder folder;
        copyMap(folder, "caves/deep.tmx");
        Map rules = folder.load();
        rules.layers = {rules.makeLayer(LayerKind::Tiles, "input_a"), rules.makeLayer(LayerKind::Tiles, "output_a")};
        LOZENGE_VERIFY_OK(saveMap(rules, folder.path("rules.tmx")));
        replaceOnDisk(
            folder.path("all.world"),
            "{\"maps\": [{\"fileName\": \"caves/deep.tmx\", \"x\": 64, \"y\": -32}, {\"fileName\": \"gone.tmx\"}]}");
        replaceOnDisk(folder.path("game.tiled-project"), "{\"folders\": [\".\"]}");
        QCOMPARE(run(folder, {"game.tiled-project"}, Engine::Phaser).filter(".tmj"),
                 QStringList({"caves/deep.tmj", "map.tmj"}));
        QCOMPARE(run(folder, {"game.tiled-project"}, Engine::Phaser), QStringList());
        QVERIFY(bytesOnDisk(folder.path("out/caves/deep.tmj")).contains("\"..\\/art\\/"));
        QCOMPARE(run(folder, {"caves/deep.tmx"}, Engine::Phaser), QStringList());
        run(folder, {"all.world"});
        const QByteArray world = bytesOnDisk(folder.path("out/all.world.tscn"));
        QVERIFY(world.contains("path=\"caves/deep.tscn\"") && world.contains("position = Vector2(64, -32)"));
    }

    void objectsGetTheDefaultsOfTheirClass()
    {
        const MapFolder folder;
        replaceOnDisk(folder.path("game.tiled-project"),
                      "{\"propertyTypes\": [{\"name\": \"Bat\", \"type\": \"class\", \"members\": ["
                      "{\"name\": \"health\", \"type\": \"int\", \"value\": 3}, {\"name\": \"godot.scene\", \"type\": "
                      "\"string\", \"value\": \"res://bat.tscn\"}]}]}");
        Map map = folder.load();
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "things"));
        map.layers.back().objects.append(Object{.id = 1,
                                                .className = "Bat",
                                                .position = {8, 9},
                                                .shape = ObjectShape::Point,
                                                .properties = {Property::ofFloat("godot.speed", 2)}});
        LOZENGE_VERIFY_OK(saveMap(map, folder.path()));
        run(folder);
        const QByteArray scene = bytesOnDisk(folder.path("out/map.tscn"));
        for (const char *line : {"type=\"PackedScene\" path=\"res://bat.tscn\"", "instance=ExtResource",
                                 "\nspeed = 2.0\n", "metadata/health = 3\n", "Vector2(8, 9)"})
            QVERIFY2(scene.contains(line), line);
    }

    void namesStayText()
    {
        const QString odd = QStringLiteral("../a\"]\n[node name=\"x\\");
        Map map = makeTestMap({}, 2, 2);
        map.layers[0].name = map.layers[1].name = odd;
        map.tilesets[0].tileset.edit().name = odd;
        map.properties = {Property::ofText(odd, odd)};
        const ExportPlan plan = planOf(map);
        for (const QString &name : plan.files.keys())
            QVERIFY2(!name.contains("..") && name.count(u'/') <= 1 && !name.contains(u'"'), qPrintable(name));
        // The root, three layers, the node for walkers and the blocked cells.
        QCOMPARE(plan.files["m.tscn"].count("\n[node"), 6);
        QVERIFY(plan.files["m.tscn"].contains("= \"../a\\\"]\\u000a[node name=\\\"x\\\\\""));
        QVERIFY(!layerOf(planOf(map, Engine::Phaser), odd + "_2").isEmpty());
    }

    void tilesCarryCollisionTerrainDataAndAnimation()
    {
        Map map = makeTestMap({}, 2, 1);
        Tileset &tileset = map.tilesets[0].tileset.edit();
        Tile &tile = tileset.editTile(1);
        tile.collision.append(Object{.position = {8, 0},
                                     .size = {16, 4},
                                     .rotation = 90,
                                     .properties = {Property::ofBool("godot.one_way", true)}});
        tile.properties = {Property::ofInt("cost", 3)};
        tileset.editTile(2).animation = {{2, 100}, {7, 0}, {9, 250}};
        tileset.terrainSets = {
            {.terrains = {{.name = "grass"}, {.name = "sand"}}, .marks = {{1, {0, 2, 0, 1, 0, 1, 0, 1}}}}};
        map.layers[0].cells.set({1, 0}, 2 | kFlipHorizontal);
        const ExportPlan plan = planOf(map);
        const QByteArray tileSet = fileOf(plan, ".tres");
        for (const char *line :
             {"1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -16, -8, 0, -12, 0, -12, -16)",
              "polygon_0/one_way = true", "1:0/0/custom_data_0 = 3", "custom_data_layer_0/name = \"cost\"",
              "1:0/0/terrain = 0", "top_right_corner = 1", "top_left_corner = 0",
              "terrain_set_0/terrain_1/name = \"sand\"", "animation_frame_0/duration = 0.1\n",
              "animation_frame_1/duration = 0.25\n"})
            QVERIFY2(tileSet.contains(line), line);
        // Cell 1,0 has tile 1,0 of source 0, with Godot's own flip.
        QVERIFY(plan.files["m.tscn"].contains(QByteArray::fromHex("0000 0100 0000 0000 0100 0000 0010").toBase64()));
        QCOMPARE(layerOf(planOf(map, Engine::Phaser), "Blocked")["data"].toArray(), QJsonArray({0, 17}));
    }

    void oneElevationIsExportedAndSortedByDepth()
    {
        Map map = makeTestMap({}, 2, 2);
        QImage tree(32, 64, QImage::Format_ARGB32_Premultiplied);
        tree.fill(Qt::darkGreen);
        const Gid tall =
            map.addTileset(Cow(Tileset{.tileSize = tree.size(), .image = {.pixels = tree, .unsavedName = "tree.png"}}));
        Layer props = map.layers[1];
        props.offset = {0, -10};
        props.cells.set({0, 0}, 1);
        props.cells.set({1, 1}, tall);
        map.layers[1] = props;
        // With no group that sorts, walkers go among the tallest art.
        QVERIFY(planOf(map).files["m.tscn"].contains(
            "parent=\"top\"]\nunique_name_in_owner = true\ny_sort_enabled = true"));
        map.layers = {{.id = 8,
                       .kind = LayerKind::Group,
                       .name = "cellar",
                       .className = kElevationClass,
                       .children = {map.layers[0]}},
                      {.id = 9,
                       .kind = LayerKind::Group,
                       .name = "yard",
                       .className = kElevationClass,
                       .properties = {Property::ofBool(kDepthSortProperty, true)},
                       .children = {props}}};
        const QByteArray scene = planOf(map, Engine::Godot, 1).files["m.tscn"];
        QVERIFY(!scene.contains("cellar"));
        QVERIFY(scene.contains("[node name=\"top ground\" type=\"TileMapLayer\" parent=\"yard\"]"));
        QVERIFY(scene.contains(
            "parent=\"yard/Sorted\"]\ny_sort_enabled = true\nposition = Vector2(0, -10)\ny_sort_origin = 10\n"));
        // The art's top is at 32 - 32 - 10, and its cell's centre at 48.
        const QJsonObject standing = layerOf(planOf(map, Engine::Phaser, 1), "yard/top");
        QCOMPARE(standing["offsety"].toDouble(), -42.0);
        QVERIFY(standing["properties"].toArray().contains(
            QJsonObject{{"name", "lozenge.depth"}, {"type", "float"}, {"value", 58}}));
    }

    void whatCannotBeShownIsSaid()
    {
        Map map = makeTestMap(falloutFloorSpec(), 2, 2);
        map.layers[0].cells.set({1, 1}, 1);
        map.layers[0].cells.set({0, 1}, 99);
        map.layers[1].blend = BlendMode::Overlay;
        const ExportPlan plan = planOf(map);
        for (const char *words : {"oblique", "in no tileset", "blend mode of “top”"})
            QVERIFY2(plan.notes.filter(words).size() == 1, words);
        QCOMPARE(plan.files["m.tscn"].count("Sprite2D"), 1);
    }
};

LOZENGE_TEST(GameExportTest)

} // namespace lozenge::test

#include "game_export_test.moc"
