#include "core/exports/export_map.h"
#include "core/formats/file_io.h"
#include "core/map/file_references.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <QTemporaryDir>

namespace lozenge::test {

class FormatTableTest : public QObject {
    Q_OBJECT

private slots:
    void anUnknownSuffixIsRefused()
    {
        const QTemporaryDir folder;
        const Map map = makeTestMap({});
        QVERIFY(saveMap(map, folder.filePath("a.doc")).error().cause.contains(".tmj"));
        QVERIFY(saveTileset(*map.tilesets[0].tileset, folder.filePath("a.tmx")).error().cause.contains(".tsx"));
        QVERIFY(saveTemplate({}, folder.filePath("a")).error().cause.contains(".tx"));
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void aMapUnderAnOddNameKeepsItsSyntax()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.bytes");
        LOZENGE_VERIFY_OK(saveMap(makeTestMap({}), folder.filePath("level.tmj")));
        QVERIFY(QFile::rename(folder.filePath("level.tmj"), path));
        const QByteArray before = readFile(path).value();
        LOZENGE_VERIFY_OK(saveMap(loadMap(path).value(), path));
        QCOMPARE(readFile(path).value(), before);
    }

    void oneEntryAddsAFormat()
    {
        const QTemporaryDir folder;
        addFormat({.id = "width",
                   .suffixes = {"w", "json"},
                   .recognises = [](const QString &path) { return readFile(path)->toInt() > 0; },
                   .read = [](const QString &path,
                              const LoadOptions &) { return makeTestMap({}, readFile(path)->toInt(), 1); },
                   .write = [](const Map &map, const QString &path,
                               const SaveOptions &) { return writeFile(path, QByteArray::number(map.width)); },
                   .losses = [](const Map &, const QString &) { return QStringList{"All else."}; }});
        const auto remove = qScopeGuard([] { removeFormat("width"); });
        const Map map = makeTestMap({}, 7, 3);
        QCOMPARE(lossesOnSaving(map, "a.W"), QStringList{"All else."});
        LOZENGE_VERIFY_OK(saveMap(map, folder.filePath("a.W")));
        LOZENGE_VERIFY_OK(saveMap(map, folder.filePath("mine.json"), {.format = "width"}));
        LOZENGE_VERIFY_OK(saveMap(map, folder.filePath("tiled.json")));
        QCOMPARE(readFile(folder.filePath("a.W")).value(), "7");
        QCOMPARE(loadMap(folder.filePath("mine.json"))->height, 1);
        QCOMPARE(loadMap(folder.filePath("tiled.json"))->height, 3);
        QVERIFY(nameFilter("Maps", formats(FileKind::Map, FormatUse::Open)).endsWith(" *.sav *.w)"));
    }

    void everyReferenceIsFoundAndMoved()
    {
        const auto fileProperty = [](const QString &path) {
            return Properties{{.name = "f", .type = PropertyType::File, .value = FileRef{path, {}}}};
        };
        Tileset tileset{.source = {"/a/set.tsx", {}}, .image = {.file = {"/a/set.png", {}}}};
        tileset.editTile(3).collision.append(Object{.properties = fileProperty("/a/shape")});
        tileset.terrainSets.append({.terrains = {{.properties = fileProperty("/a/terrain")}}});
        Map map{.tilesets = {{1, Cow(tileset), {}}}};
        map.properties = {Property::ofList("list", {Property::ofClass({}, "Door", fileProperty("/a/member"))})};
        const auto source = std::make_shared<const ObjectTemplate>(ObjectTemplate{
            .file = {"/a/t.tx", {}}, .object = {.properties = fileProperty("/a/inner")}, .tileset = map.tilesets[0]});
        Layer objects{.kind = LayerKind::Objects};
        objects.objects.append(Object{.source = source});
        objects.objects.append(Object{.source = source});
        map.layers = {{.kind = LayerKind::Group, .children = {objects}}};
        const auto paths = [](const std::vector<UsedFile> &files) {
            QStringList found;
            for (const UsedFile &used : files)
                found.append(used.file.path);
            return found.join(u' ');
        };
        QCOMPARE(paths(filesOf(map, Reach::OwnFile)), "/a/member /a/set.tsx /a/t.tx");

        const Map moved = withFilesMoved(map, Reach::Everything, [](const UsedFile &used, const PartPlace &) {
                              return QString("/b" + used.file.path.mid(2));
                          }).value();
        QCOMPARE(paths(filesOf(moved)), "/b/member /b/set.tsx /b/set.png /b/terrain /b/shape /b/t.tx /b/inner");
        const ObjectList &instances = moved.layers[0].children[0].objects;
        QVERIFY(instances[0].source == instances[1].source);
        QVERIFY(instances[0].source->tileset->tileset.sharesWith(moved.tilesets[0].tileset));
        QCOMPARE(paths(filesOf(*source, Reach::OwnFile)), "/a/set.tsx /a/inner");
    }
};

LOZENGE_TEST(FormatTableTest)

} // namespace lozenge::test

#include "format_table_test.moc"
