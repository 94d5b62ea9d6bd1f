#include "core/exports/export_map.h"
#include "core/formats/file_io.h"
#include "core/formats/map_file.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace lozenge::test {

class TextExportTest : public QObject {
    Q_OBJECT

    static QString awkwardText()
    {
        return QString::fromUtf8("\"]] .. os.exit(3) .. [[\\\n\r\t'--é漢😀\x01") + QChar(u'\0') + "7 ../";
    }

    QString at(const QString &name) const { return m_folder->filePath(name); }
    QByteArray contentOf(const QString &name) const { return readFile(at(name)).value_or("missing"); }
    QStringList filesIn(const QString &name) const { return QDir(at(name)).entryList(QDir::Files | QDir::Hidden); }

    /// What Lua prints for `script`, with the exported map in `map`.
    QByteArray askLua(const Map &map, const QString &script) const
    {
        if (const Result<> written = exportMap(map, {at("out/map.lua")}); !written)
            return written.error().message().toUtf8();
        QProcess lua;
        lua.setProcessChannelMode(QProcess::MergedChannels);
        lua.setWorkingDirectory(at("out"));
        lua.start("lua5.4", {"-e", "local map = dofile('map.lua') " + script});
        lua.waitForFinished();
        return lua.readAll();
    }

    /// An external tileset, and an instance of a template that overrides one of its two properties.
    Map mapWithReferences() const
    {
        QImage art(32, 16, QImage::Format_ARGB32);
        art.fill(Qt::red);
        art.save(at("art.png"));
        std::ignore = writeFile(at("set.tsx"), R"(<tileset name="set" tilewidth="16" tileheight="16" tilecount="1">
            <image source="art.png" width="16"/></tileset>)");
        std::ignore = writeFile(at("chest.tx"), R"(<template><tileset firstgid="1" source="set.tsx"/>
            <object name="chest" type="loot" gid="2" width="16" height="24"><properties>
            <property name="gold" type="int" value="5"/><property name="art" type="file" value="art.png"/>
            </properties></object></template>)");
        std::ignore = writeFile(at("map.tmx"),
                                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="11" source="set.tsx"/>
            <layer id="1" name="a" width="1" height="1"><data encoding="base64" compression="zlib">eJzjZmBgAAAAMAAM</data>
            </layer><objectgroup id="2" name="b"><object id="1" template="chest.tx" x="3" y="4"><properties>
            <property name="gold" type="int" value="9"/></properties></object><object id="2" gid="11"/>
            </objectgroup></map>)");
        return loadMap(at("map.tmx")).value();
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        QDir().mkdir(at("out"));
        if (QByteArrayView(QTest::currentTestFunction()).startsWith("lua"))
            needProgram("lua5.4");
    }

    void csvNumbersTiles()
    {
        Map map = makeTestMap({}, 3, 2);
        map.addTileset(map.tilesets[0].tileset);
        map.layers[0].cells.write({0, 0, 3, 2},
                                  std::array<Gid, 6>{1, 0, 16, 17, 3 | kFlipHorizontal, 18 | kFlipVertical});
        LOZENGE_VERIFY_OK(exportMap(map, {at("out/m.csv")}));
        QCOMPARE(filesIn("out"), QStringList({"m_ground.csv", "m_top.csv"}));
        QCOMPARE(contentOf("out/m_ground.csv"), "0,-1,15\n16,-2147483646,1073741841\n");
        QCOMPARE(contentOf("out/m_top.csv"), "-1,-1,-1\n-1,-1,-1\n");

        map.layers.resize(1);
        LOZENGE_VERIFY_OK(exportMap(map, {.path = at("m.CSV"), .options = {.values = {{"local-ids", true}}}}));
        QCOMPARE(contentOf("m.CSV"), "0,-1,15\n0,-2147483646,1073741825\n");
    }

    void csvLayersOfAnInfiniteMapLineUp()
    {
        Map map = makeTestMap({});
        map.infinite = true;
        map.layers[0].cells.set({-2, -1}, 1);
        map.layers[1].cells.set({0, 0}, 2);
        LOZENGE_VERIFY_OK(exportMap(map, {at("m.csv")}));
        QCOMPARE(contentOf("m_ground.csv"), "0,-1,-1\n-1,-1,-1\n");
        QCOMPARE(contentOf("m_top.csv"), "-1,-1,-1\n-1,-1,1\n");
        QVERIFY(exportCaveats(map, {"m.csv"}).value(0).contains("-2,-1"));

        map.layers[1].cells.set({1'000'000, 1'000'000}, 2);
        QVERIFY(exportMap(map, {at("m.csv")}).error().cause.contains("too far apart"));
    }

    void csvLosesNoLayerAndStaysInItsFolder()
    {
        QStringList names{"a", "A", "a", "a-2", "a/", "a\\", "../../up", "", "", "..", awkwardText(), "C:\\x"};
        names << QString(400, u'é') << QString(400, u'é') + u'é' << QStringList(120, "many");
        Map map = makeTestMap({}, 1, 1);
        map.layers.clear();
        for (const QString &name : names) {
            map.layers.push_back(map.makeLayer(LayerKind::Tiles, name));
            map.layers.back().cells.set({}, static_cast<Gid>(map.layers.size()));
        }
        LOZENGE_VERIFY_OK(exportMap(map, {at("out/m.csv")}));
        QSet<QString> distinctNames;
        QSet<QByteArray> contents;
        for (const QString &file : filesIn("out")) {
            distinctNames.insert(file.toLower());
            contents.insert(contentOf("out/" + file));
        }
        QCOMPARE(distinctNames.size(), names.size());
        QCOMPARE(contents.size(), names.size());
        QCOMPARE(filesIn("."), QStringList());
    }

    void csvReplacesNoLayerWhenOneFails()
    {
        LOZENGE_VERIFY_OK(writeFile(at("m_ground.csv"), "old"));
        QDir().mkdir(at("m_top.csv"));
        QVERIFY(!exportMap(makeTestMap({}), {at("m.csv")}));
        QCOMPARE(contentOf("m_ground.csv"), "old");
    }

    void cancellingKeepsTheOldFile()
    {
        const Map map = mapWithReferences();
        for (const char *name : {"out/m.csv", "out/m.lua", "out/m.png", "out/m.tmj", "out/m.tmx"}) {
            LOZENGE_VERIFY_OK(writeFile(at(name), "old"));
            Progress progress{.cancelled = true};
            QVERIFY2(!exportMap(map, {at(name)}, &progress), name);
            QCOMPARE(contentOf(name), "old");
        }
        QCOMPARE(filesIn("out").size(), 5);
    }

    void luaKeepsTextAsText()
    {
        const QString text = awkwardText();
        Map map = makeTestMap({});
        map.layers[0].name = text;
        map.properties = {Property::ofClass(text, "c", {Property::ofList("end", {Property::ofText({}, text)})})};
        map.layers[2].objects.append(Object{.id = 1, .className = text});
        QCOMPARE(askLua(map,
                        "local key, value = next(map.properties) "
                        "io.write(map.layers[1].name, key, value['end'][1], map.layers[3].objects[1].type)"),
                 text.repeated(4).toUtf8());
    }

    void luaHoldsCellsAndShapes()
    {
        Map map = makeTestMap({Orientation::Hexagonal, 30, 20, 8, StaggerAxis::X}, 2, 2);
        map.layers[0].cells.write({0, 0, 2, 2}, std::array<Gid, 4>{1, 0, 2 | kFlipHorizontal, 4});
        map.layers[2].objects.append(
            Object{.id = 7, .position = {0.1, -1e-9}, .shape = ObjectShape::Polyline, .points = {{0, 0}, {2.5, 3}}});
        QCOMPARE(
            askLua(map,
                   "local o = map.layers[3].objects[1] "
                   "print(map.orientation, map.hexsidelength, map.staggeraxis, table.concat(map.layers[1].data, ' '))"
                   "print(o.id, o.x == 0.1, o.y == -1e-9, o.shape, o.polyline[2].x)"),
            "hexagonal\t8\tx\t1 0 2147483650 4\n7\ttrue\ttrue\tpolyline\t2.5\n");
    }

    void luaClosesGapsBetweenTilesets()
    {
        Map map = makeTestMap({}, 4, 1);
        const Cow<Tileset> sixteen = map.tilesets[0].tileset;
        map.tilesets = {{5, sixteen}, {100, sixteen}, {110, sixteen}};
        // The second is past its tileset's end, and must not turn into a tile of the next.
        map.layers[0].cells.write({0, 0, 4, 1}, std::array<Gid, 4>{5, 22, 109 | kFlipVertical, 110});
        map.layers[2].objects.append(Object{.id = 1, .gid = 111});
        QCOMPARE(askLua(map,
                        "print(map.tilesets[2].firstgid, map.tilesets[3].firstgid, "
                        "table.concat(map.layers[1].data, ' '), map.layers[3].objects[1].gid)"),
                 "19\t35\t1 18 1073741852 35\t36\n");
    }

    void luaSkipsEmptyChunks()
    {
        Map map = makeTestMap({});
        map.infinite = true;
        map.layers[0].cells.set({-1, -16}, 5);
        map.layers[0].cells.set({100'000, 17}, 6);
        QCOMPARE(askLua(map, "for _, c in ipairs(map.layers[1].chunks) do print(c.x, c.y, c.data[16], c.data[17]) end"),
                 "-16\t-16\t5\t0\n100000\t16\t0\t6\n");
    }

    void luaGetsArtThatHadNoFile()
    {
        LOZENGE_VERIFY_OK(exportMap(makeTestMap({}), {at("out/first.lua")}));
        const QString image = askLua(makeTestMap({}), "io.write(map.tilesets[1].image)");
        QCOMPARE(QImage(at("out/" + image)).size(), makeTestMap({}).tilesets[0].tileset->image.pixels.size());
        QCOMPARE(filesIn("out").size(), 3);
    }

    void luaStandsAlone()
    {
        QCOMPARE(askLua(mapWithReferences(),
                        "local set, o = map.tilesets[1], map.layers[2].objects[1] "
                        "print(set.filename, set.image, o.name, o.gid, o.height, o.properties.gold, o.properties.art)"),
                 "nil\t../art.png\tchest\t2\t24\t9\t../art.png\n");
    }

    void tmjStandsAloneWithPlainCells()
    {
        LOZENGE_VERIFY_OK(exportMap(mapWithReferences(), {at("out/m.tmj")}));
        const QJsonDocument map = QJsonDocument::fromJson(contentOf("out/m.tmj"));
        QVERIFY(map["tilesets"][0]["source"].isUndefined());
        QCOMPARE(map["tilesets"][0]["image"].toString(), "../art.png");
        QCOMPARE(map["tilesets"][0]["imagewidth"].toInt(), 32);
        QCOMPARE(map["tilesets"][0]["imageheight"].toInt(), 16);
        QCOMPARE(map["layers"][1]["objects"][1]["width"].toInt(), 16);
        QCOMPARE(map["layers"][0]["data"].toArray(), QJsonArray{1});
        const QJsonValue object = map["layers"][1]["objects"][0];
        QVERIFY(object["template"].isUndefined());
        QCOMPARE(object["type"].toString(), "loot");
        QCOMPARE(object["gid"].toInt(), 2);
        QCOMPARE(object["visible"].toBool(), true);
        QCOMPARE(object["properties"].toArray().size(), 2);
    }

    void tmxStandsAlone()
    {
        const Map original = mapWithReferences();
        const QByteArray tileset = contentOf("set.tsx");
        LOZENGE_VERIFY_OK(exportMap(original, {at("out/m.tmx")}));
        QCOMPARE(contentOf("set.tsx"), tileset);
        QVERIFY(contentOf("out/m.tmx").contains(R"(tilecount="2" columns="2")"));
        QVERIFY(QFile::remove(at("set.tsx")) && QFile::remove(at("chest.tx")));
        const Result<Map> map = loadMap(at("out/m.tmx"));
        LOZENGE_VERIFY_OK(map);
        const Object &object = map->layers[1].objects[0];
        QCOMPARE(object.name, "chest");
        QCOMPARE(object.size.y, 24.0);
        QCOMPARE(intProperty(object.properties, "gold"), 9);
        QCOMPARE(map->picture(object.gid).rect, QRect(16, 0, 16, 16));
    }

    void knowsTheMapsOwnFiles()
    {
        const Map map = mapWithReferences();
        QVERIFY(QFile::link(at("art.png"), at("out/link.png")));
        LOZENGE_VERIFY_OK(writeFile(at("other.png"), "x"));
        const QStringList own{at("out/../map.tmx"), at("set.tsx"), at("chest.tx"), at("art.png"), at("out/link.png")};
        QCOMPARE(ownFilesAmong(own + QStringList{at("other.png"), at("new.png")}, map, at("map.tmx")), own);
    }
};

LOZENGE_TEST(TextExportTest)

} // namespace lozenge::test

#include "text_export_test.moc"
