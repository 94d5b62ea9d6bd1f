#include "core/formats/map_file.h"
#include "tests/core/edit/random_editor.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace lozenge::test {

class RandomEditsTest : public QObject {
    Q_OBJECT

    static QByteArray savedBytes(const Map &map, const QString &path)
    {
        QFile file(path);
        const Result<> saved = saveMap(map, path);
        if (!saved)
            qWarning().noquote() << saved.error().message();
        return saved && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// Without what only says how a file was spelled, or where it lay.
    static Map withoutSpelling(Map map)
    {
        const std::function<void(Properties &)> strip = [&](Properties &properties) {
            for (Property &property : properties) {
                property.foreign.reset();
                if (auto *file = std::get_if<FileRef>(&property.value); file && !file->path.isEmpty())
                    file->written.clear();
                strip(property.members);
            }
        };
        const auto stripThing = [&](auto &thing) {
            thing.foreign.reset();
            strip(thing.properties);
        };
        stripThing(map);
        for (Layer *layer : map.allLayers()) {
            stripThing(*layer);
            layer->image.foreign.reset();
            for (int i = 0; i < layer->objects.size(); ++i)
                stripThing(layer->objects.edit(i));
        }
        for (MapTileset &entry : map.tilesets) {
            Tileset &tileset = entry.tileset.edit();
            entry.foreign.reset();
            stripThing(tileset);
            tileset.image = {.file = {tileset.image.file.path, {}}};
            tileset.tileOrder.clear();
            for (Tile &tile : tileset.tiles) {
                stripThing(tile);
                for (Frame &frame : tile.animation)
                    frame.foreign.reset();
            }
            for (TerrainSet &set : tileset.terrainSets) {
                stripThing(set);
                std::ranges::for_each(set.terrains, stripThing);
            }
        }
        return map;
    }

private slots:
    void undoRestoresTheBytesAndRedoSurvivesASave_data() { addSpecRows(); }
    void undoRestoresTheBytesAndRedoSurvivesASave()
    {
        QFETCH(GridSpec, spec);
        constexpr int kEdits = 500;
        const QTemporaryDir folder;
        const QString path = folder.filePath(spec.cellWidth == 64 ? "map.tmj" : "map.tmx");
        Map start = makeTestMap(spec, 10, 10);
        addHouseRules(start);
        Tileset &tileset = start.tilesets.front().tileset.edit();
        tileset.terrainSets = {newTerrainSet("ground", {})};
        tileset.terrainSets.first().marks = templateMarks(terrainTemplates().front(), tileset, 0, 1, 0);
        tileset.terrainSets.first().marks.remove(12);
        const QByteArray original = savedBytes(start, path);
        const Result<Map> opened = loadMap(path);
        LOZENGE_VERIFY_OK(opened);

        TileDriver driver(*opened, 0);
        QUndoStack &history = driver.document.undoStack();
        RandomEditor editor(driver,
                            spec.cellWidth * 100 + spec.cellHeight + spec.hexSide
                                + qEnvironmentVariableIntValue("LOZENGE_SEED"));
        std::vector<Map> versions{driver.map()};
        const QMetaObject::Connection recording =
            connect(&history, &QUndoStack::indexChanged, this, [&] { versions.push_back(driver.map()); });
        while (history.count() < kEdits)
            editor.edit();
        disconnect(recording);

        while (history.canUndo()) {
            history.undo();
            QVERIFY(driver.map() == versions[history.index()]);
        }
        QVERIFY(!driver.document.isModified());
        QCOMPARE(savedBytes(driver.map(), path), original);

        while (history.canRedo()) {
            history.redo();
            if (history.index() % 100 != 0 && history.canRedo())
                continue;
            const QByteArray bytes = savedBytes(driver.map(), path);
            const Result<Map> loaded = loadMap(path);
            LOZENGE_VERIFY_OK(loaded);
            const Map expected = withoutSpelling(driver.map());
            const Map found = withoutSpelling(*loaded);
            QVERIFY(found.tilesets == expected.tilesets);
            QVERIFY(found.layers == expected.layers);
            QCOMPARE(found.nextObjectId, expected.nextObjectId);
            QCOMPARE(found.nextLayerId, expected.nextLayerId);
            QVERIFY(found.spec == expected.spec);
            QVERIFY(found.properties == expected.properties);
            QVERIFY(found == expected);
            QCOMPARE(savedBytes(*loaded, path), bytes);
        }
        QVERIFY(driver.map() == versions.back());
    }
};

LOZENGE_TEST(RandomEditsTest)

} // namespace lozenge::test

#include "random_edits_test.moc"
