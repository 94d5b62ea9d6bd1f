#include "core/formats/tiled/base64.h"
#include "tests/core/formats/case_folder.h"

#include <QRandomGenerator>

#include <QScopeGuard>
#include <QStringEncoder>

namespace lozenge::test {
namespace {

/// These spell out what tests/cases/every-feature/map.tmx says.
void checkEveryProperty(const Map &map, const CaseFolder &folder)
{
    const Properties &own = map.properties;
    QCOMPARE(own.size(), 11);
    QCOMPARE(own[0].text(), QStringLiteral("Café <b> & \"bar\""));
    QCOMPARE(own[1].text(), "two\nlines");
    QCOMPARE(own[2].toInt(), 9007199254740993);
    QVERIFY(own[3].value == Property::Value(0.1) && own[4].value == Property::Value(true));
    QVERIFY(own[5].type == PropertyType::Color && own[5].text() == u"#ff336699");
    QCOMPARE(std::get<FileRef>(own[6].value).path, folder.path("sound/theme.ogg"));
    QVERIFY(own[7].type == PropertyType::Object && own[7].toInt() == 2);
    QCOMPARE(own[8].customType, "Mood");
    QCOMPARE(own[9].members.size(), 2);
    QVERIFY(own[9].members[0].value == Property::Value(false) && own[9].members[1].value == Property::Value(2.0));
    QCOMPARE(own[10].members.value(0).toInt(), 3);
    QCOMPARE(own[10].members.value(1).members.value(0).text(), "deep");
}

void checkEveryTileset(const Map &map)
{
    QCOMPARE(map.tilesets.size(), 2U);
    const Tileset &atlas = *map.tilesets[0].tileset;
    QCOMPARE(atlas.tileOffset, QPoint(0, 4));
    QVERIFY(atlas.transformations == (TileTransformations{true, false, true, false}));
    QCOMPARE(map.picture(3).rect, QRect(0, 16, 16, 16));
    const Tile water = atlas.tiles.value(1);
    QVERIFY(water.className == u"water" && water.probability == 0.25 && water.collision.size() == 1);
    QVERIFY(water.animation.value(1).tile == 2 && water.animation.value(1).milliseconds == 250);
    QCOMPARE(atlas.terrainSets.value(0).terrains.value(1).color, QColor(0, 255, 0));
    QVERIFY(atlas.terrainSets.value(0).marks.value(1) == (TerrainMarks{0, 1, 0, 2, 0, 2, 0, 1}));

    const Tileset &things = *map.tilesets[1].tileset;
    QCOMPARE(things.tileIds(), (QList{7, 2}));
    QVERIFY(things.objectAlignment == ObjectAlignment::Center && things.renderAtGridSize && things.preserveAspect);
    QVERIFY(things.isometricGrid && things.gridSize == QSize(32, 16));
    QCOMPARE(map.picture(12).rect, QRect(16, 0, 16, 32));
    QCOMPARE(map.picture(7).image.pixel(1, 1), qRgb(10, 20, 30));
}

void checkEveryObject(const ObjectList &objects)
{
    using enum ObjectShape;
    QCOMPARE(objects.size(), 10);
    int index = 0;
    for (const ObjectShape shape : {Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text})
        QCOMPARE(objects[index++].shape, shape);
    const Object &box = objects[0];
    QVERIFY(box.className == u"zone" && box.position == (Vec{0.1, 1234567.5}) && box.size == (Vec{8, 9}));
    QVERIFY(box.rotation == 45 && box.opacity == 0.5 && !box.visible);
    QVERIFY(objects[4].points == (QList<Vec>{{0, 0}, {4.5, 0}, {-2, 1e6}}));
    QVERIFY(*objects[6].text
            == (ObjectText{" Hello\nthere", "serif", 9, Qt::blue, Qt::AlignRight | Qt::AlignVCenter, true, true, false,
                           false, false, false}));
    QCOMPARE(objects[7].gid, kFlipVertical | 12);
    QVERIFY(objects[8].name == u"barrel" && objects[8].rotation == 90 && objects[8].overrides == 0);
    QCOMPARE(objects[8].gid, kFlipHorizontal | 3);
    QVERIFY(objects[8].properties.isEmpty());
    QVERIFY(objects[9].name == u"upright" && objects[9].className == u"prop" && objects[9].rotation == 0);
    QCOMPARE(objects[9].overrides, NameField | RotationField);
}

void checkEveryFeature(const Map &map, const CaseFolder &folder)
{
    QVERIFY(map.spec
            == (GridSpec{Orientation::Hexagonal, 16, 16, 8, StaggerAxis::X, StaggerIndex::Even, 0, 0,
                         RenderOrder::LeftUp}));
    QVERIFY(map.className == u"town" && map.parallaxOrigin == (Vec{4, -2.5}));
    QCOMPARE(map.background, QColor(0x10, 0x20, 0x30, 0x80));
    QCOMPARE(map.layers.size(), 7U);
    for (std::size_t index = 0; index < 6; ++index)
        QCOMPARE(cellsOf(map.layers[index], {0, 0, 3, 2}), (QList<Gid>{1, 2, 0, 0x80000003, 4, 0x10000001}));
    const Layer &group = map.layers[6];
    QVERIFY(group.locked && group.opacity == 0.5 && group.tint == QColor(0x80, 0xFF, 0x40));
    QVERIFY(group.offset == (Vec{1.5, -3}) && group.parallax == (Vec{0.25, 2}) && group.children.size() == 2);
    const Layer &sky = group.children[0];
    QVERIFY(!sky.visible && sky.blend == BlendMode::ColorDodge && sky.repeatX && !sky.repeatY);
    QVERIFY(sky.image.pixels.pixel(20, 20) == 0 && sky.image.pixels.pixel(0, 0) == qRgb(200, 40, 40));
    QVERIFY(!group.children[1].sortObjects && group.children[1].objectColor == QColor(0xAA, 0, 0));
    checkEveryProperty(map, folder);
    checkEveryTileset(map);
    checkEveryObject(group.children[1].objects);
}

} // namespace

class TiledReadingTest : public QObject {
    Q_OBJECT

private slots:
    void largeImagesAreReadSideBySide()
    {
        const CaseFolder folder;
        QRandomGenerator dice(2);
        std::array<QImage, 2> art;
        for (std::size_t i = 0; i < art.size(); ++i) {
            art[i] = QImage(200, 200, QImage::Format_RGB32);
            std::generate_n(reinterpret_cast<QRgb *>(art[i].bits()), 200 * 200,
                            [&] { return dice.generate() | 0xFF000100; });
            art[i].setPixel(0, 0, qRgb(255, 0, 255));
            QVERIFY(art[i].save(folder.path(QStringLiteral("%1.png").arg(i))));
        }
        folder.write("broken.png", folder.read("0.png").left(500));
        folder.write("keyed.tsj",
                     QByteArray("{'tilewidth':8,'tileheight':8,'image':'0.png','transparentcolor':'#ff00ff'}")
                         .replace('\'', '"'));
        std::vector<Error> warnings;
        const QByteArray tilesets =
            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='0.png'/></tileset>"
            "<tileset firstgid='1001' source='keyed.tsj'/>"
            "<tileset firstgid='2001'><tile id='0'><image source='1.png'/></tile>"
            "<tile id='1'><image source='broken.png'/></tile></tileset>";
        const Result<Map> map = loadMap(folder.write("art.tmx", tmxAround(tilesets)), {.warnings = &warnings});
        LOZENGE_VERIFY_OK(map);
        const auto pixelsOf = [&](Gid gid) { return map->picture(gid).image.convertToFormat(QImage::Format_RGB32); };
        QCOMPARE(pixelsOf(1), art[0]);
        QCOMPARE(pixelsOf(2001), art[1]);
        QCOMPARE(qAlpha(map->picture(1001).image.pixel(0, 0)), 0);
        QCOMPARE(map->picture(1001).image.pixel(1, 0), art[0].pixel(1, 0));
        QCOMPARE(warnings.size(), 1);
        QCOMPARE(warnings.front().file, folder.path("broken.png"));
    }

    void base64IsReadAsQtReadsIt()
    {
        QRandomGenerator dice(1);
        for (int size = 0; size < 200; ++size) {
            QByteArray bytes(size, Qt::Uninitialized);
            std::ranges::generate(bytes, [&] { return static_cast<char>(dice.generate()); });
            QByteArray text = bytes.toBase64();
            QCOMPARE(tiled::decodeBase64(text.toStdString()), bytes);
            text.insert(dice.bounded(text.size() + 1), "\r\n ");
            QCOMPARE(tiled::decodeBase64(text.toStdString()), bytes);
        }
        for (int byte = 0; byte < 256; ++byte) {
            std::string text(40, 'A');
            text[byte % 16] = static_cast<char>(byte);
            if ((byte >= 128 || std::isalnum(byte) == 0)
                && !QByteArrayView("+/= \t\r\n").contains(static_cast<char>(byte)))
                QVERIFY_THROWS_EXCEPTION(Error, tiled::decodeBase64(text));
        }
    }

    void readsEveryFeature()
    {
        const CaseFolder folder;
        const Map map = folder.open("map.tmx");
        checkEveryFeature(map, folder);
        for (std::size_t index = 0; index < 6; ++index)
            QCOMPARE(map.layers.at(index).encoding, static_cast<CellEncoding>(index));
    }

    void everyFeatureCrossesToJsonAndBack()
    {
        const CaseFolder folder;
        LOZENGE_VERIFY_OK(saveTileset(loadTileset(folder.path("atlas.tsx")).value(), folder.path("atlas.tsj")));
        LOZENGE_VERIFY_OK(saveTemplate(*loadTemplate(folder.path("barrel.tx")).value(), folder.path("barrel.tj")));
        folder.write("barrel.tj", folder.read("barrel.tj").replace(".tsx", ".tsj"));
        const QByteArray json = folder.saved(folder.open("map.tmx"), "map.tmj");
        QVERIFY(json.contains(R"("target":"out.lua")"));
        folder.write("map.tmj", QByteArray(json).replace(".tsx", ".tsj").replace(".tx", ".tj"));
        checkEveryFeature(folder.open("map.tmj"), folder);
        QVERIFY(folder.saved(folder.open("map.tmj"), "back.tmx").startsWith("<?xml"));
        checkEveryFeature(folder.open("back.tmx"), folder);
    }

    void readsChunksAndBareMembers()
    {
        const Map map = CaseFolder().open("infinite.tmj");
        QVERIFY(map.infinite && map.spec.skewX == 8 && map.spec.skewY == -4);
        QCOMPARE(map.layers.size(), 2U);
        QCOMPARE(cellsOf(map.layers[0], {-4, -2, -2, 0}), (QList<Gid>{0, 1, 0x80000002, 0}));
        QCOMPARE(map.layers[0].cells.at({100000, 64}), 3U);
        const Properties &door = map.properties[0].members;
        QCOMPARE(textProperty(door[0].members, "side"), QStringLiteral("left/right é"));
        QVERIFY(door[2].value == Property::Value(qint64{3}) && door[3].value == Property::Value(2.5));
    }

    void readsOldDialects()
    {
        const CaseFolder folder;
        const Map xml = folder.open("old.tmx");
        const Map json = folder.open("old.json");
        for (const Map *map : {&xml, &json}) {
            const TerrainSet set = map->tilesets.at(0).tileset->terrainSets.value(0);
            QCOMPARE(set.terrains.value(1).name, "land");
            QVERIFY(set.marks.value(1) == (TerrainMarks{0, 2, 0, 2, 0, 0, 0, 1}));
        }
        QVERIFY(xml.tilesets[1].tileset->terrainSets.value(0).marks.value(3) == (TerrainMarks{1, 0, 0, 0, 0, 0, 0, 2}));
        QVERIFY(xml.layers[1].offset == (Vec{3, 4}));
        QVERIFY(xml.layers[2].id == 3 && xml.layers[2].objects[1].id == 2 && xml.nextObjectId == 3);
        QVERIFY(json.properties[0].value == Property::Value(qint64{12}));
        QVERIFY(boolProperty(json.tilesets[0].tileset->tiles.value(2).properties, "wet"));
    }

    void ordinaryFilesGiveTheSameMap_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const CaseFolder folder;
        const QByteArray xml = folder.read("map.tmx");
        const QByteArray json = folder.saved(folder.open("map.tmx"), "map.tmj").replace("map-image.png", "dot.png");
        const auto changed = [](QByteArray text, const char *from, const char *to) { return text.replace(from, to); };
        const auto encoded = [](const QByteArray &text, QStringConverter::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
        };
        for (const auto &[name, text] : {std::pair("xml", xml), std::pair("json", json)}) {
            QTest::addRow("%s, CR LF", name) << changed(text, "\n", "\r\n");
            QTest::addRow("%s, byte-order mark", name) << encoded(text, QStringConverter::Utf8);
            QTest::addRow("%s, UTF-16", name) << encoded(changed(text, "UTF-8", "UTF-16"), QStringConverter::Utf16LE);
            QTest::addRow("%s, big-endian", name)
                << encoded(changed(text, "UTF-8", "UTF-16"), QStringConverter::Utf16BE);
            QTest::addRow("%s, letter case", name)
                << changed(changed(text, "atlas.tsx", "Atlas.TSX"), "tiles.png", "TILES.png");
            QTest::addRow("%s, trailing comma", name)
                << changed(changed(text, "268435457\n", "268435457,\n\n"), "268435457]", "268435457,]");
            QTest::addRow("%s, negative gid", name) << changed(text, "2147483651", "-2147483645");
            QTest::addRow("%s, blank lines", name) << "\n" + changed(text, "0,\n", "0,\n\n \n") + "\n\n";
        }
        QTest::newRow("Latin-1") << QString::fromUtf8(changed(xml, "UTF-8", "ISO-8859-1")).toLatin1();
        QTest::newRow("backslashes") << changed(xml, "\"tiles.png", "\".\\\xC3\x84rt files\\tiles.png");
        QTest::newRow("decimal commas") << changed(changed(xml, "\"0.", "\"0,"), ".5\"", ",5\"");
        QTest::newRow("rows without commas") << changed(xml, "0,\n", "0\n");
    }

    void ordinaryFilesGiveTheSameMap()
    {
        QFETCH(const QByteArray, bytes);
        const CaseFolder folder;
        folder.write(QStringLiteral("Ärt files/tiles.png"), folder.read("tiles.png"));
        QImage dot(2, 2, QImage::Format_RGB32);
        dot.fill(qRgb(10, 20, 30));
        QVERIFY(dot.save(folder.path("dot.png")));
        folder.write(QStringLiteral("mý map.TMX"), bytes);
        checkEveryFeature(folder.open(QStringLiteral("mý map.TMX")), folder);
    }

    void numbersIgnoreTheLocale()
    {
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        QLocale::setDefault(QLocale::German);
        const CaseFolder folder;
        checkEveryFeature(folder.open("map.tmx"), folder);
        QCOMPARE(folder.saved(folder.open("map.tmx"), "again.tmx"), folder.read("map.tmx"));
    }

    void whatCannotBeReadIsAWarning()
    {
        const CaseFolder folder;
        folder.write("atlas.tsx", "<tileset name=\"cut\">\n<image");
        QVERIFY(QFile::remove(folder.path("barrel.tx")) && QFile::remove(folder.path("tiles.png")));
        std::vector<Error> warnings;
        const Result<Map> map = loadMap(folder.path("map.tmx"), {.warnings = &warnings});
        LOZENGE_VERIFY_OK(map);
        QSet<QString> files;
        for (const Error &warning : warnings)
            files.insert(QFileInfo(warning.file).fileName());
        QCOMPARE(files, (QSet<QString>{"atlas.tsx", "barrel.tx", "tiles.png"}));
        QCOMPARE(folder.saved(*map, "again.tmx"), folder.read("map.tmx"));
    }

    void readsAnEarlierVersionAsIfItLayAtThePath()
    {
        const CaseFolder folder;
        const QString kept = folder.write("versions/1", folder.read("map.tmx"));
        checkEveryFeature(loadMap(folder.path("gone.tmx"), {.bytesFrom = kept}).value(), folder);
    }
};

LOZENGE_TEST(TiledReadingTest)

} // namespace lozenge::test

#include "tiled_reading_test.moc"
