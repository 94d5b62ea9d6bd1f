#include "core/edit/new_map.h"
#include "tests/core/formats/case_folder.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

namespace lozenge::test {
namespace {

/// -1 when the two differ in length.
int changedLines(const QByteArray &before, const QByteArray &after)
{
    const QByteArrayList old = before.split('\n');
    const QByteArrayList now = after.split('\n');
    int changed = 0;
    for (qsizetype index = 0; index < std::min(old.size(), now.size()); ++index)
        changed += old[index] == now[index] ? 0 : 1;
    return old.size() == now.size() ? changed : -1;
}

Map throughRecovery(const CaseFolder &folder, const Map &map, const QStringList &edited = {})
{
    const QString copy = folder.write("recovery/1.tmx", {});
    const Result<> saved = saveMap(map, copy, {.selfContained = true, .editedTilesets = edited});
    return saved.and_then([&] { return loadMap(copy, {.selfContained = true}); }).value();
}

} // namespace

class TiledSavingTest : public QObject {
    Q_OBJECT

private slots:
    void anUneditedFileKeepsItsBytes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("lineEnd");
        for (const char *name : {"map.tmx", "infinite.tmj", "old.tmx", "old.json"}) {
            QTest::addRow("%s", name) << name << QByteArray("\n");
            QTest::addRow("%s, CR LF", name) << name << QByteArray("\r\n");
        }
    }

    void anUneditedFileKeepsItsBytes()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, lineEnd);
        const CaseFolder folder;
        const QByteArray bytes = folder.read(name).replace("\n", lineEnd);
        folder.write(name, bytes);
        const Map map = folder.open(name);
        QCOMPARE(folder.saved(map, name), bytes);
        QCOMPARE(folder.saved(throughRecovery(folder, map), name), bytes);
    }

    void tilesetsAndTemplatesKeepTheirBytes()
    {
        const CaseFolder folder;
        LOZENGE_VERIFY_OK(saveTileset(loadTileset(folder.path("atlas.tsx")).value(), folder.path("again.tsx")));
        QCOMPARE(folder.read("again.tsx"), folder.read("atlas.tsx"));
        LOZENGE_VERIFY_OK(saveTemplate(*loadTemplate(folder.path("barrel.tx")).value(), folder.path("again.tx")));
        QCOMPARE(folder.read("again.tx"), folder.read("barrel.tx"));
    }

    void oneCellIsOneLine()
    {
        const CaseFolder folder;
        for (const auto &[name, layer] :
             {std::pair("map.tmx", 0), {"map.tmx", 1}, {"map.tmx", 4}, {"old.tmx", 0}, {"old.json", 0}}) {
            Map map = folder.open(name);
            map.layers.at(static_cast<std::size_t>(layer)).cells.set({1, 0}, 3);
            QCOMPARE(changedLines(folder.read(name), folder.saved(map, "edited-" + QString(name))), 1);
        }
    }

    void randomCellsSurviveEveryEncoding()
    {
        const CaseFolder folder;
        std::mt19937 random(7);
        for (int round = 0; round < 24; ++round) {
            Map map;
            map.infinite = round % 2 == 1;
            map.width = 1 + static_cast<int>(random() % 70);
            map.height = 1 + static_cast<int>(random() % 70);
            Layer &layer = map.layers.emplace_back(map.makeLayer(LayerKind::Tiles, "cells"));
            layer.encoding = static_cast<CellEncoding>(round / 4);
            const int shift = map.infinite ? 37 : 0;
            for (int count = 0; count < 900; ++count) {
                const Cell cell{static_cast<int>(random() % 1000) % map.width - shift,
                                static_cast<int>(random() % 1000) % map.height - shift};
                const auto bits = static_cast<Gid>(random());
                layer.cells.set(cell, bits >> random() % 32);
            }
            const QString name = round % 4 < 2 ? "random.tmx" : "random.tmj";
            const QByteArray bytes = folder.saved(map, name);
            QVERIFY(name.endsWith(u'x') || QJsonDocument::fromJson(bytes).isObject());
            QVERIFY2(folder.open(name).layers.at(0).cells == layer.cells, qPrintable(QString::number(round)));
        }
    }

    void aSecondSaveChangesNothing()
    {
        const CaseFolder folder;
        for (const char *inside : {" <layer/>\n stray\n <note>\n  <b/>\n </note>",
                                   " <layer/><note>\n\t\t<b/>\n\t</note>", "stray<note>\n<b/></note>"}) {
            folder.write("untidy.tmx", tmxAround(inside));
            const QByteArray first = folder.saved(folder.open("untidy.tmx"), "untidy.tmx");
            QVERIFY(first.contains("<b/>"));
            QCOMPARE(folder.saved(folder.open("untidy.tmx"), "untidy.tmx"), first);
        }
    }

    void layersNeedNotFitTheMap()
    {
        const CaseFolder folder;
        folder.write("odd.tmx", tmxAround(R"(<layer><data encoding="csv"/></layer>
            <layer x="1" width="3" height="1"><data encoding="csv">1,2,3</data></layer>
            <layer><data encoding="csv"><chunk x="-1" y="4" width="1" height="1">7</chunk></data></layer>)"));
        for (const char *name : {"again.tmx", "again.tmj"}) {
            LOZENGE_VERIFY_OK(saveMap(folder.open("odd.tmx"), folder.path(name)));
            const Map map = folder.open(name);
            QVERIFY(map.layers.at(0).cells.usedCells().empty());
            QCOMPARE(cellsOf(map.layers.at(1), {0, 0, 4, 1}), (QList<Gid>{0, 1, 2, 3}));
            QCOMPARE(map.layers.at(2).cells.at({-1, 4}), 7U);
        }
    }

    void largeLayersSurvive()
    {
        const CaseFolder folder;
        // These sizes are unpacked whole with a shrinking buffer, and a band at a time.
        for (const int side : {600, 4100}) {
            Map map;
            map.width = side;
            map.height = side;
            Layer &layer = map.layers.emplace_back(map.makeLayer(LayerKind::Tiles, "large"));
            layer.encoding = CellEncoding::Zstd;
            for (int row = 0; row < side; row += 7)
                layer.cells.set({side - 1 - row, row}, static_cast<Gid>(row + 1));
            layer.cells.set({side - 1, side - 1}, 5);
            LOZENGE_VERIFY_OK(saveMap(map, folder.path("large.tmx")));
            QVERIFY(folder.open("large.tmx").layers.at(0).cells == layer.cells);
        }
    }

    void longListsKeepTheirOddMembers()
    {
        const CaseFolder folder;
        QByteArray group = " <objectgroup>\n";
        for (int id = 1; id <= 300; ++id) {
            group += "  <object id=\"" + QByteArray::number(id) + (id % 97 == 0 ? "\" odd=\"1\"/>\n" : "\"/>\n");
            if (id % 140 == 0)
                group += "  <note/>\n  <note>\n   <!-- nested -->\n   <b>bold</b>\n  </note>\n";
        }
        const QByteArray text = tmxAround(group + " </objectgroup>");
        folder.write("long.tmx", text);
        QCOMPARE(folder.open("long.tmx").layers.at(0).objects.size(), 300);
        QCOMPARE(folder.saved(folder.open("long.tmx"), "long.tmx"), text);
    }

    void oddFilesDoNotDriftFromSaveToSave()
    {
        const CaseFolder folder;
        const QByteArray negativeId = tmxAround(" <objectgroup>\n  <object id=\"-3\">\n   <properties>\n"
                                                "    <property name=\"a\" type=\"object\" value=\"1\"/>\n"
                                                "   </properties>\n  </object>\n </objectgroup>");
        folder.write("negative.tmx", negativeId);
        QCOMPARE(folder.saved(folder.open("negative.tmx"), "negative.tmx"), negativeId);

        const QByteArray start = R"({"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"tilesets":[])";
        const QByteArray type = R"(,"type":"map")";
        folder.write("repeats.tmj", start + type.repeated(3) + '}');
        QCOMPARE(folder.saved(folder.open("repeats.tmj"), "repeats.tmj"), start + type + '}');
    }

    void aMissingTilesetChangesNothing()
    {
        const CaseFolder folder("missing-tileset-save");
        const QJsonObject expected = caseExpectations("missing-tileset-save");
        for (const auto &[from, to] : {std::pair("map.tmx", "a.tmx"), {"map.tmj", "b.tmj"}, {"map.tmx", "c.tmj"}}) {
            LOZENGE_VERIFY_OK(saveMap(folder.open(from), folder.path(to)));
            const Map map = folder.open(to);
            QJsonArray firstGids;
            QJsonArray cells;
            for (const MapTileset &entry : map.tilesets)
                firstGids.append(qint64{entry.firstGid});
            for (const Gid gid : cellsOf(map.layers.at(0), map.extent()))
                cells.append(qint64{gid});
            QCOMPARE(firstGids, expected["firstgids"].toArray());
            QCOMPARE(cells, expected["cells"].toArray());
        }
    }

    void unknownDataSurvivesAnEdit()
    {
        const CaseFolder folder("unknown-data-save");
        Map map = folder.open("map.tmx");
        map.layers.at(0).cells.set({0, 0}, kFlipVertical | 1);
        const QByteArray text = folder.saved(map, "map.tmx");
        for (const char *part :
             {R"(region="north")", R"(footsteps="gravel")", R"(x="12345.678" y="1234567.5" hinge="left")",
              R"(<weather wind="3"><cloud kind="thin"/></weather>)", "<!-- keep the gate shut until dusk -->",
              "1073741825"})
            QVERIFY2(text.contains(part), part);
        QVERIFY(text.indexOf("zeta") < text.indexOf("alpha"));

        QVERIFY(lossesOnSaving(map, "map.tmx").isEmpty());
        const QString losses = lossesOnSaving(map, "map.tmj").join(u' ');
        QVERIFY2(losses.contains("comments") && losses.contains("weather") && !losses.contains("region"),
                 qPrintable(losses));
        QCOMPARE(QJsonDocument::fromJson(folder.saved(map, "map.tmj"))["region"].toString(), "north");
    }

    void anOldDialectIsReplacedOnceEdited()
    {
        const CaseFolder folder;
        for (const char *name : {"old.tmx", "old.json"}) {
            Map map = folder.open(name);
            map.tilesets.at(0).tileset.edit().terrainSets[0].marks[2] = {0, 1, 0, 1, 0, 1, 0, 1};
            lozenge::setProperty(map.properties, Property::ofInt("gold", 13));
            const QByteArray text = folder.saved(map, name);
            QVERIFY(!text.contains("terraintypes") && !text.contains("terrain=") && !text.contains("propertytypes"));
            const Map again = folder.open(name);
            QCOMPARE(again.tilesets.at(0).tileset->terrainSets.size(), 1);
            QVERIFY(again.tilesets[0].tileset->terrainSets[0].marks == map.tilesets[0].tileset->terrainSets[0].marks);
            QCOMPARE(intProperty(again.properties, "gold"), 13);
        }
    }

    void oldObjectsGetIdsOnceReferredTo()
    {
        const CaseFolder folder;
        Map map = folder.open("old.tmx");
        map.properties.append(Property{"target", PropertyType::Object, qint64{2}});
        const QByteArray text = folder.saved(map, "old.tmx");
        QVERIFY(text.contains(R"(<object id="2" name="b")") && text.contains(R"(nextobjectid="3")"));
    }

    void sharedIdsAreToldApartAndKept()
    {
        const CaseFolder folder;
        const QByteArray text = tmxAround(
            " <objectgroup id=\"4\">\n  <object id=\"7\"/>\n  <object id=\"7\"/>\n </objectgroup>\n <group id=\"4\"/>");
        folder.write("twins.tmx", text);
        const Map map = folder.open("twins.tmx");
        QVERIFY(map.layers.at(1).id == 5 && map.layers[0].objects[1].id == 8 && map.nextObjectId == 9);
        QCOMPARE(folder.saved(map, "twins.tmx"), text);
    }

    void aTemplatesTilesetIsListedOnlyWhenUsed()
    {
        const CaseFolder folder;
        folder.write("lone.tmx",
                     tmxAround(R"(<layer/><objectgroup><object id="1" template="barrel.tx"/></objectgroup>)"));
        Map map = folder.open("lone.tmx");
        QCOMPARE(map.picture(map.layers.at(1).objects[0].gid).rect, QRect(0, 16, 16, 16));
        QVERIFY(!folder.saved(map, "lone.tmx").contains("atlas.tsx"));
        map.layers[0].cells.set({0, 0}, 1);
        QVERIFY(folder.saved(map, "lone.tmx").contains("atlas.tsx"));
    }

    void saveAsRewritesPaths()
    {
        const CaseFolder folder;
        folder.write("deep/er/map.tmx", {});
        const QByteArray text = folder.saved(folder.open("map.tmx"), "deep/er/map.tmx");
        for (const char *path :
             {"\"../../atlas.tsx", "\"../../tiles.png", "\"../../barrel.tx", "\"../../sound/theme.ogg"})
            QVERIFY2(text.contains(path), path);
    }

    void aStrangersMapCannotNameFilesToWrite()
    {
        const CaseFolder folder;
        const Map onDisk = folder.open("map.tmx");
        Map map = onDisk;
        map.tilesets[0].tileset.edit().name = "renamed";
        throughRecovery(folder, map, {map.tilesets[0].tileset->source.path});
        QVERIFY(folder.open("recovery/1.tmx").tilesets.at(0).tileset->source.empty());
    }

    void starterArtOverwritesNothing()
    {
        const CaseFolder folder;
        const Map map = newMap(GridPreset::Square, {4, 4}, {8, 8});
        const ImageRef &art = map.tilesets.at(0).tileset->image;
        folder.write(art.unsavedName, "the user's own");
        const QByteArray text = folder.saved(map, "new.tmx");
        QCOMPARE(folder.read(art.unsavedName), "the user's own");
        QCOMPARE(folder.open("new.tmx").tilesets.at(0).tileset->image.pixels, art.pixels);

        const QStringList files = QDir(folder.path({})).entryList(QDir::Files);
        QCOMPARE(folder.saved(throughRecovery(folder, map), "new.tmx"), text);
        QCOMPARE(QDir(folder.path({})).entryList(QDir::Files), files);
    }

    void cancellingLeavesTheOldFile()
    {
        const CaseFolder folder;
        Progress progress;
        progress.cancelled = true;
        const QByteArray before = folder.read("old.tmx");
        QVERIFY(!saveMap(folder.open("map.tmx"), folder.path("old.tmx"), {.progress = &progress}));
        QCOMPARE(folder.read("old.tmx"), before);
        QVERIFY(!loadMap(folder.path("map.tmx"), {.progress = &progress}));
    }
};

LOZENGE_TEST(TiledSavingTest)

} // namespace lozenge::test

#include "tiled_saving_test.moc"
