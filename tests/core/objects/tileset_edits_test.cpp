#include "core/edit/objects/object_store.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/collision_stage.h"
#include "core/edit/tilesets/slicing.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/formats/map_file.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "tests/support/tool_driver.h"

#include <QPainter>
#include <QTemporaryDir>

namespace lozenge::test {
namespace {

QRgb sheetColor(int column, int row)
{
    return qRgb(30 + column * 50 % 220, 30 + row * 70 % 220, (column + row) % 2 * 200);
}

QImage sheetOfColors(QSize tiles, QSize tile, int margin = 0, int spacing = 0)
{
    QImage image(2 * margin + tiles.width() * (tile.width() + spacing) - spacing,
                 2 * margin + tiles.height() * (tile.height() + spacing) - spacing,
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    QPainter painter(&image);
    for (int row = 0; row < tiles.height(); ++row) {
        for (int column = 0; column < tiles.width(); ++column) {
            const QPoint corner(margin + column * (tile.width() + spacing), margin + row * (tile.height() + spacing));
            painter.fillRect(QRect(corner, tile), sheetColor(column, row));
        }
    }
    painter.end();
    return image;
}

QRgb colorOfTile(const Map &map, Gid gid)
{
    const Picture picture = map.picture(gid);
    return picture.isNull() ? 0 : picture.image.pixel(picture.rect.center());
}

} // namespace

class TilesetEditsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// A sheet of 3 by 2 tiles at first gid 1, then the test tileset. Cell 0, 0 has the sheet's middle lower tile,
    /// flipped; cell 1, 0 and an object have the test tileset's third.
    Map mapWithSheet(const QString &name)
    {
        Map map = makeTestMap({});
        const Cow<Tileset> second = std::exchange(map.tilesets, {}).front().tileset;
        sheetOfColors({3, 2}, {16, 16}).save(m_folder.filePath(name));
        map.addTileset(Cow(guessSheet(*loadImageFile(m_folder.filePath(name)), {16, 16})));
        const Gid third = map.addTileset(second) + 2;
        map.layers[0].cells.set({0, 0}, 5 | kFlipVertical);
        map.layers[0].cells.set({1, 0}, third);
        addObject(map, 3, {.gid = third});
        return map;
    }

private slots:
    void sheetsAreCutWithoutBeingTold()
    {
        for (const QSize tile : {QSize(16, 16), QSize(24, 40), QSize(70, 70)}) {
            for (const auto &[margin, spacing] : {std::pair(0, 0), {0, 1}, {1, 1}, {2, 2}, {1, 2}}) {
                const Tileset sheet =
                    guessSheet({{"/a/ground.png", {}}, sheetOfColors({7, 5}, tile, margin, spacing)}, {32, 32});
                QCOMPARE(sheet.tileSize, tile);
                QCOMPARE(QPoint(sheet.margin, sheet.spacing), QPoint(margin, spacing));
                QCOMPARE(sheet.tileCount(), 35);
            }
        }
        const Tileset dot = guessSheet({{"/a/dot.png", {}}, sheetOfColors({1, 1}, {1, 1})}, {});
        QCOMPARE(dot.tileCount(), 1);
    }

    void artIsStoodOnItsCell()
    {
        // A 48 by 24 diamond in a picture of 64 by 64, whose lowest point is 16 pixels above the picture's edge.
        QImage image(64, 64, QImage::Format_ARGB32_Premultiplied);
        image.fill(0);
        QPainter painter(&image);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::green);
        painter.drawPolygon(QPolygon({{32, 24}, {56, 36}, {32, 48}, {8, 36}}));
        painter.end();
        const Tileset sheet{.tileSize = {64, 64}, .image = {{"/a/grass.png", {}}, image}};
        QCOMPARE(guessTileOffset(sheet, {Orientation::Isometric, 48, 24}), QPoint(-8, 16));
        QCOMPARE(guessTileOffset(sheet, {}), QPoint());
        QCOMPARE(guessGrid(*makeTestMap({Orientation::Isometric, 64, 32}).tilesets[0].tileset),
                 (GridSpec{Orientation::Isometric, 64, 32}));
    }

    void cellsKeepTheirArtWhenASheetGrows()
    {
        Map map = mapWithSheet("growing.png");
        const ArtFile file{ArtFile::Kind::Image, m_folder.filePath("growing.png")};
        QVERIFY(!misfitsImage(*map.tilesets[0].tileset));
        QVERIFY(sheetOfColors({5, 3}, {16, 16}).save(file.path));
        LOZENGE_VERIFY_OK(loadPixels(map.tilesets[0].tileset.edit().image));
        QVERIFY(misfitsImage(*map.tilesets[0].tileset));
        const Map before = map;
        adjustToImage(map, 1);
        QVERIFY(!misfitsImage(*map.tilesets[0].tileset));
        QCOMPARE(map.layers[0].cells.at({0, 0}), 7 | kFlipVertical);
        QCOMPARE(colorOfTile(map, 7), sheetColor(1, 1));
        QCOMPARE(colorOfTile(map, map.layers[0].cells.at({1, 0})), testColor(3));
        QCOMPARE(colorOfTile(map, findObject(map, 1)->gid), testColor(3));
        Brush brush{Stamp::of(before.layers[0].cells.at({1, 0}))};
        QVERIFY(followTilesets(brush, before, map));
        QCOMPARE(colorOfTile(map, brush.stamp.pieces[0].gid), testColor(3));
    }

    void removingTakesOnlyItsOwnUses()
    {
        Map map = mapWithSheet("removed.png");
        const Map before = map;
        QCOMPARE(countUses(map, 7), 2);
        removeTileset(map, 7);
        QCOMPARE(map.layers[0].cells.at({0, 0}), 5 | kFlipVertical);
        QCOMPARE(map.layers[0].cells.at({1, 0}), 0U);
        QVERIFY(map.layers[2].objects.empty());
        Brush brush{Stamp::of(9)};
        QVERIFY(followTilesets(brush, before, map) && brush.stamp.empty());
    }

    void collectionsGrowAndShrink()
    {
        Map map = mapWithSheet("replaced.png");
        const ImageRef picture = map.tilesets[0].tileset->image;
        Tileset collection;
        addTiles(collection, QList<ImageRef>(5, picture));
        replaceTileset(map, 1, collection);
        editTileset(map, 1, [&](Tileset &tileset) { addTiles(tileset, QList<ImageRef>(4, picture)); });
        QCOMPARE(map.tilesets[1].firstGid, 10U);
        QCOMPARE(colorOfTile(map, map.layers[0].cells.at({1, 0})), testColor(3));
        editTiles(map, 1, {0}, [](Tile &tile) { tile.animation = {{4, 100}, {5, 100}}; });
        removeTiles(map, 1, {4});
        QCOMPARE(map.layers[0].cells.at({0, 0}), 0U);
        QCOMPARE(map.tilesets[0].tileset->tile(0)->animation, (QList<Frame>{{5, 100}}));
        QCOMPARE(map.tilesets[0].tileset->tileIds(), (QList{0, 1, 2, 3, 5, 6, 7, 8}));
    }

    void locatingOneFileFindsTheOthers()
    {
        QDir folder(m_folder.path());
        QVERIFY(folder.mkpath("old/sets"));
        Result<Map> map = withTilesetInFile(mapWithSheet("old/sheet.png"), 7, m_folder.filePath("old/sets/test.tsx"));
        LOZENGE_VERIFY_OK(map);
        LOZENGE_VERIFY_OK(saveMap(*map, m_folder.filePath("moved.tmx")));
        QVERIFY(folder.rename("old", "new"));
        map = loadMap(m_folder.filePath("moved.tmx"));
        LOZENGE_VERIFY_OK(map);
        QCOMPARE(std::ranges::count(artFilesOf(*map), true, &ArtFile::missing), 2);
        const ArtFile lost = artFilesOf(*map).front();
        QVERIFY(!relocate(*map, lost, m_folder.filePath("new/sheet.png")));
        map = relocate(*map, lost, m_folder.filePath("new/sets/test.tsx"));
        LOZENGE_VERIFY_OK(map);
        LOZENGE_VERIFY_OK(saveMap(*map, m_folder.filePath("moved.tmx")));
        map = loadMap(m_folder.filePath("moved.tmx"));
        QCOMPARE(colorOfTile(*map, 5), sheetColor(1, 1));
        QCOMPARE(colorOfTile(*map, map->layers[0].cells.at({1, 0})), testColor(3));
    }

    void aCollisionBoxIsInThePicturesPixels()
    {
        QImage image(40, 60, QImage::Format_ARGB32_Premultiplied);
        image.fill(0);
        QPainter(&image).fillRect(25, 31, 10, 20, Qt::red);
        const Tileset sheet{.tileSize = {20, 30}, .tileOffset = {5, 7}, .image = {{"/a/b.png", {}}, image}};
        ToolDriver driver(collisionStage(sheet, 3));
        ToolContext context = driver.context();
        addBoxAroundArt(context);
        const ObjectList &shapes = stageShapes(driver.document.map());
        QCOMPARE(shapes.size(), 1);
        QCOMPARE(shapes[0].position, (Vec{5, 1}));
        QCOMPARE(shapes[0].size, (Vec{10, 20}));
    }
};

LOZENGE_TEST(TilesetEditsTest)

} // namespace lozenge::test

#include "tileset_edits_test.moc"
