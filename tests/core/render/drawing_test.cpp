#include "core/formats/map_file.h"
#include "tests/core/render/pictures.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace lozenge::test {
namespace {

constexpr QRgb kRed = 0xFFFF0000;
constexpr QRgb kBlue = 0xFF0000FF;

WorldPoint jsonPoint(const QJsonValue &pair) { return {pair[0].toDouble(), pair[1].toDouble()}; }
Cell jsonCell(const QJsonValue &pair) { return {pair[0].toInt(), pair[1].toInt()}; }

QImage noiseImage(QSize size, bool translucent, unsigned seed)
{
    TestDice dice(seed);
    QImage image(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x)
            image.setPixel(x, y,
                           qRgba(16 + dice.below(224), 16 + dice.below(224), 16 + dice.below(224),
                                 translucent ? 128 + dice.below(128) : 255));
    }
    return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// One picture cannot fit all such cells, so the test's own tiles leave pinholes there.
bool hasHalfSteps(const GridSpec &spec)
{
    return spec.orientation == Orientation::Isometric && spec.cellWidth % 2 == 1;
}

Map squareMap(int side = 4) { return makeTestMap({Orientation::Orthogonal, 16, 16}, side, side); }

/// Compares with Qt's own painter, with formulas, and with the figures in tests/cases.
class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void tallArtOverlapsInRenderOrder()
    {
        for (const RenderOrder order :
             {RenderOrder::RightDown, RenderOrder::RightUp, RenderOrder::LeftDown, RenderOrder::LeftUp}) {
            Map map = squareMap(5);
            map.spec.renderOrder = order;
            const std::array art{noiseImage({27, 41}, true, 1), noiseImage({27, 41}, false, 2)};
            const std::array gids{addPicture(map, art[0], {-3, 2}), addPicture(map, art[1], {-3, 2})};
            QImage expected = solidImage({80, 80}, 0);
            QPainter painter(&expected);
            for (int i = 0; i < 25; ++i) {
                const int row = order == RenderOrder::RightUp || order == RenderOrder::LeftUp ? 4 - i / 5 : i / 5;
                const int column = order == RenderOrder::LeftDown || order == RenderOrder::LeftUp ? 4 - i % 5 : i % 5;
                map.layers[0].cells.set({column, row}, gids[(column + row) % 2]);
                painter.drawImage(column * 16 - 3, (row + 1) * 16 - 41 + 2, art[(column + row) % 2]);
            }
            painter.end();
            QCOMPARE(differingPixels(Drawing(map).image, expected, 2), 0);
        }
    }

    void flipsSwapFirstAndKeepTheBottomLeftCorner()
    {
        Map map = squareMap();
        const QImage art = noiseImage({20, 33}, false, 3);
        const Gid gid = addPicture(map, art);
        for (Gid flags = 0; flags < 16; ++flags) {
            const Gid cell = gid | flags << 28;
            map.layers[0].cells.set({1, 2}, cell);
            QImage flipped = cell & kFlipDiagonal ? art.transformed(QTransform(0, 1, 1, 0, 0, 0)) : art;
            flipped = flipped.transformed(
                QTransform::fromScale(cell & kFlipHorizontal ? -1 : 1, cell & kFlipVertical ? -1 : 1));
            QImage expected = solidImage({64, 64}, 0);
            QPainter(&expected).drawImage(16, 48 - flipped.height(), flipped);
            QCOMPARE(differingPixels(Drawing(map).image, expected), 0);
        }
    }

    void blendModesAreQts()
    {
        using enum QPainter::CompositionMode;
        const std::array modes{CompositionMode_SourceOver, CompositionMode_Plus,       CompositionMode_Multiply,
                               CompositionMode_Screen,     CompositionMode_Overlay,    CompositionMode_Darken,
                               CompositionMode_Lighten,    CompositionMode_ColorDodge, CompositionMode_ColorBurn,
                               CompositionMode_HardLight,  CompositionMode_SoftLight,  CompositionMode_Difference,
                               CompositionMode_Exclusion};
        Map map = squareMap(1);
        const QImage under = noiseImage({16, 16}, false, 4);

        map.layers[0].cells.set({}, addPicture(map, under));

        for (std::size_t i = 0; i < modes.size(); ++i) {
            map.layers[1].blend = static_cast<BlendMode>(i);
            // Qt divides too coarsely to be the judge of dodging and burning with translucent colours.
            const bool divides = modes[i] == CompositionMode_ColorDodge || modes[i] == CompositionMode_ColorBurn;
            const QImage over = noiseImage({16, 16}, !divides, 5);
            map.layers[1].cells.set({}, addPicture(map, over));
            QImage expected = under.copy();
            QPainter painter(&expected);
            painter.setCompositionMode(modes[i]);
            painter.drawImage(0, 0, over);
            painter.end();
            QVERIFY2(differingPixels(Drawing(map).image, expected, 3) == 0, qPrintable(QString::number(i)));
        }
    }

    void groupsMultiplyTintAndOpacityAndAddOffsets()
    {
        Map map = squareMap();
        const Gid gid = addPicture(map, solidImage({16, 16}, qRgb(200, 100, 50)));
        Layer group = map.makeLayer(LayerKind::Group, "group");
        group.children = std::exchange(map.layers, {});
        group.offset = {5, -3};
        group.tint = QColor(0x80, 0xFF, 0x40);
        group.children[0].cells.set({1, 1}, gid);
        group.children[0].offset = {2.5, 0};
        map.layers.push_back(group);
        QCOMPARE(pictureBounds(map, {}), (WorldRect{0, -3, 72, 64}));
        QCOMPARE(Drawing(map).at({24.5, 13.5}), qRgb(100, 100, 13));
        QCOMPARE(Drawing(map).at({22.5, 13.5}), 0U);
        map.layers[0].opacity = 0.5;
        map.layers[0].children[1].cells.set({1, 1}, gid);
        QVERIFY(std::abs(qAlpha(Drawing(map).at({30, 20})) - 191) <= 1);
    }

    void aFrameShowsUntilItsTimeIsExceeded()
    {
        Map map = squareMap();
        map.tilesets[0].tileset.edit().editTile(0).animation = {{4, 100}, {5, 50}};
        map.layers[0].cells.set({}, 1);
        map.layers[2].objects.append(Object{.id = 1, .position = {32, 48}, .gid = 1});
        for (const auto &[time, gid] : {std::pair{0, 5U}, {100, 5}, {101, 6}, {150, 6}, {151, 5}, {1601, 6}}) {
            const Drawing drawing(map, {.milliseconds = time});
            QCOMPARE(drawing.at({8, 8}), testColor(gid));
            QCOMPARE(drawing.at({40, 40}), testColor(gid));
        }
    }

    void renderSizeAndFillMode()
    {
        Map map = squareMap();
        map.layers[0].cells.set({1, 1}, addPicture(map, solidImage({64, 32}, kRed)));
        map.tilesets[1].tileset.edit().renderAtGridSize = true;
        QImage expected = solidImage({64, 64}, 0);
        QPainter(&expected).fillRect(16, 16, 16, 16, kRed);
        QCOMPARE(differingPixels(Drawing(map).image, expected), 0);
        map.tilesets[1].tileset.edit().preserveAspect = true;
        expected.fill(0);
        QPainter(&expected).fillRect(16, 20, 16, 8, kRed);
        QCOMPARE(differingPixels(Drawing(map).image, expected), 0);
    }

    void imageLayersRepeatAndWidenThePicture()
    {
        Map map = squareMap();
        Layer layer = map.makeLayer(LayerKind::Image, "sky");
        layer.image.pixels = noiseImage({10, 90}, false, 6);
        layer.offset = {3, 0};
        layer.repeatX = true;
        map.layers.push_back(layer);
        const Drawing drawing(map);
        QCOMPARE(drawing.image.size(), QSize(64, 90));
        for (int x = 0; x < 64; ++x)
            QCOMPARE(drawing.pixel(x, 80), layer.image.pixels.pixel(floorMod(x - 3, 10), 80));
    }

    void tileObjectsScaleAndRotateAboutTheirAnchor()
    {
        Map map = squareMap(6);
        const QImage art = noiseImage({8, 12}, false, 7);
        const Gid gid = addPicture(map, art);
        map.layers[2].objects.append(
            Object{.id = 1, .position = {40, 50}, .size = {24, 36}, .gid = gid | kFlipHorizontal});
        for (const double degrees : {0.0, 90.0, 180.0, 33.0}) {
            map.layers[2].objects.edit(0).rotation = degrees;
            QImage expected = solidImage({96, 96}, 0);
            QPainter painter(&expected);
            painter.setTransform(QTransform().translate(40, 50).rotate(degrees).translate(24, -36).scale(-3, 3));
            painter.drawImage(0, 0, art);
            painter.end();
            QVERIFY(differingPixels(Drawing(map).image, expected) <= (degrees == 33 ? 24 : 0));
        }
    }

    void objectsSortByHeightOrKeepFileOrder()
    {
        Map map = squareMap();
        map.layers[2].objects.append(Object{.id = 1, .position = {10, 30}, .gid = 1});
        map.layers[2].objects.append(Object{.id = 2, .position = {10, 26}, .gid = 2});
        QCOMPARE(Drawing(map).at({15, 20}), testColor(1));
        map.layers[2].sortObjects = false;
        QCOMPARE(Drawing(map).at({15, 20}), testColor(2));
        map.layers[2].objects.edit(1).className = "trap";
        QCOMPARE(Drawing(map, {.hiddenClasses = {"trap"}}).at({15, 20}), testColor(1));
    }

    void shapesAndTextStayInTheirPlaces()
    {
        Map map = squareMap(8);
        map.layers[2].objectColor = QColor(kBlue);
        map.layers[2].objects.append(
            Object{.id = 1, .position = {10, 10}, .size = {60, 40}, .shape = ObjectShape::Ellipse});
        map.layers[2].objects.append(
            Object{.id = 2,
                   .position = {10, 80},
                   .size = {100, 30},
                   .shape = ObjectShape::Text,
                   .text = Cow(ObjectText{.text = "WWW", .pixelSize = 24, .color = QColor(kRed)})});
        const Drawing drawing(map);
        QVERIFY(qBlue(drawing.at({40, 30})) > 20);
        QCOMPARE(drawing.at({12, 12}), 0U);
        QRect ink;
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 128; ++x)
                ink |= qRed(drawing.pixel(x, y)) > 128 ? QRect(x, y, 1, 1) : QRect();
        }
        QVERIFY(ink.width() > 40 && QRect(10, 80, 100, 30).contains(ink));
    }

    void missingArtHasAPlaceholder_data() { addSpecRows(); }
    void missingArtHasAPlaceholder()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec);
        map.layers[0].cells.set({4, 4}, 999);
        const Drawing drawing(map);
        QVERIFY(qAlpha(drawing.at(map.grid().centre(Cell{4, 4}))) > 100);
        QCOMPARE(drawing.at(map.grid().centre(Cell{5, 4})), 0U);
    }

    void hexTurnFlags()
    {
        const Result<Map> map = loadMap(casePath("hex-turn-flags"));
        LOZENGE_VERIFY_OK(map);
        const Drawing drawing(*map);
        const QJsonArray cells = caseExpectations("hex-turn-flags")["cells"].toArray();
        QCOMPARE(cells.size(), 16);
        for (const QJsonValue cell : cells)
            QCOMPARE(drawing.at(jsonPoint(cell["black_dot"])), qRgb(0, 0, 0));
    }

    void hexOddSide()
    {
        const Result<Map> map = loadMap(casePath("hex-odd-side"));
        LOZENGE_VERIFY_OK(map);
        const QJsonObject expected = caseExpectations("hex-odd-side");
        QCOMPARE(WorldPoint(pictureBounds(*map, {}).right, pictureBounds(*map, {}).bottom),
                 jsonPoint(expected["map_size"]));
        const auto alone = [&](Cell cell) {
            Map one = *map;
            one.layers[0].cells = {};
            one.layers[0].cells.set(cell, map->layers[0].cells.at({}));
            return Drawing(one).image;
        };
        for (int column = 1; column < 8; ++column) {
            const WorldPoint corner = jsonPoint(expected["cell_top_left"][QStringLiteral("%1,1").arg(column)]);
            QCOMPARE(alone({column, 1}).copy(qRound(corner.x), qRound(corner.y), 31, 28), alone({}).copy(0, 0, 31, 28));
        }
    }

    void isoOddSize()
    {
        const Result<Map> map = loadMap(casePath("iso-odd-size"));
        LOZENGE_VERIFY_OK(map);
        const QJsonObject expected = caseExpectations("iso-odd-size");
        const Drawing drawing(*map);
        QCOMPARE(WorldPoint(drawing.image.width(), drawing.image.height()), jsonPoint(expected["map_size"]));
        for (const QJsonValue probe : expected["centres"].toArray()) {
            const Picture art = map->picture(map->layers[0].cells.at(jsonCell(probe["cell"])));
            for (const Vec way : {Vec{}, {-10, 0}, {10, 0}, {0, -5}, {0, 5}})
                QCOMPARE(drawing.at(jsonPoint(probe["point"]) + way), art.image.pixel(art.rect.center()));
        }
    }

    void zoomSeams()
    {
        const Result<Map> map = loadMap(casePath("zoom-seams"));
        LOZENGE_VERIFY_OK(map);
        const QJsonObject expected = caseExpectations("zoom-seams");
        const QRgb green = qRgb(expected["rgba"][0].toInt(), expected["rgba"][1].toInt(), expected["rgba"][2].toInt());
        const WorldRect bounds = pictureBounds(*map, {});
        TestScreen screen;
        for (const QJsonValue zoom : expected["zooms"].toArray()) {
            for (const QJsonValue angle : expected["view_angles"].toArray()) {
                ViewFrame frame = frameOf(*map, zoom.toDouble(), angle.toDouble());
                frame.camera.pan({0.3, -7.6});
                const WorldRect inner = bounds.grown(-expected["edge_margin_px"].toDouble() / zoom.toDouble());
                const QImage &image = screen.show(frame);
                int wrong = 0;
                for (int y = 0; y < image.height(); ++y) {
                    for (int x = 0; x < image.width(); ++x)
                        wrong += image.pixel(x, y) != green && inner.contains(frame.camera.toWorld({x + 0.5, y + 0.5}))
                            ? 1
                            : 0;
                }
                QCOMPARE(wrong, 0);
            }
        }
    }

    void noScaleShowsSeams_data() { addSpecRows(); }
    void noScaleShowsSeams()
    {
        QFETCH(GridSpec, spec);
        Map map = filledMap(spec, 96, 7);
        const WorldPoint middle = map.grid().centre(Cell{48, 48});
        const double cell = std::min(spec.cellWidth, spec.cellHeight);
        for (const double opacity : {1.0, 0.5}) {
            map.layers[0].opacity = opacity;
            const QRgb color = qPremultiply(
                qRgba(qRed(testColor(7)), qGreen(testColor(7)), qBlue(testColor(7)), qRound(opacity * 255)));
            for (const double scale : {0.02, 0.07, 0.11, 0.25, 0.33, 0.5, 0.7, 0.75, 0.93, 1.0, 1.37, 2.0, 5.5}) {
                const Drawing drawing(map, WorldRect::of(middle).grown(std::min(12 * cell, 60 / scale)), scale);
                const int wrong =
                    differingPixels(drawing.image, solidImage(drawing.image.size(), qUnpremultiply(color)), 4);
                // Unless they are reduced, the test's tiles overlap where an edge runs through pixels' centres.
                if (scale < 1 || (opacity == 1 && !hasHalfSteps(spec)))
                    QVERIFY2(wrong == 0,
                             qPrintable(QStringLiteral("%1 at %2, opacity %3").arg(wrong).arg(scale).arg(opacity)));
            }
        }
    }

    void meanColoursMatchTheSprites_data() { addSpecRows(); }
    void meanColoursMatchTheSprites()
    {
        QFETCH(GridSpec, spec);
        Map map = filledMap(spec, 160);
        QImage crown = solidImage({spec.cellWidth, 3 * spec.cellHeight}, 0);
        QPainter painter(&crown);
        painter.setBrush(QColor(0, 90, 0));
        painter.drawEllipse(crown.rect().adjusted(2, 2, -2, -2));
        painter.end();
        const Gid tree = addPicture(map, crown);
        TestDice dice(8);
        for (int i = 0; i < 900; ++i)
            map.layers[1].cells.set({dice.below(160), dice.below(160)}, tree);
        const WorldRect area =
            WorldRect::of(map.grid().centre(Cell{80, 80})).grown(24.0 * std::min(spec.cellWidth, spec.cellHeight));
        const auto mean = [&](double scale) {
            return Drawing(map, area, scale)
                .image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .pixel(0, 0);
        };
        const QRgb truth = mean(1.01);
        for (const double scale : {0.3, 0.15, 0.1, 0.07, 0.05, 0.03, 0.015})
            QVERIFY2(colorGap(mean(scale), truth) <= (hasHalfSteps(spec) ? 16 : 8),
                     qPrintable(QStringLiteral("%1 at %2").arg(colorGap(mean(scale), truth)).arg(scale)));
    }

    void farChunksOfAnInfiniteMapAreDrawn()
    {
        Map map = squareMap();
        map.infinite = true;
        for (const Cell cell : {Cell{-3'000'000, 5'000'001}, {17, -1}}) {
            map.layers[0].cells.set(cell, 3);
            const WorldPoint centre{cell.column * 16.0 + 8, cell.row * 16.0 + 8};
            for (const double scale : {0.125, 1.0, 32.0})
                QCOMPARE(Drawing(map, WorldRect::of(centre).grown(20 / scale), scale).at(centre), testColor(3));
        }
        QCOMPARE(pictureBounds(map, {}), (WorldRect{-48'000'000, -256, 512, 80'000'256}));
        QCOMPARE(thumbnail(map, {100, 100}).size(), QSize(60, 100));
    }
};

} // namespace

LOZENGE_TEST(DrawingTest)

} // namespace lozenge::test

#include "drawing_test.moc"
