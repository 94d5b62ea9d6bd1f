#include "core/exports/png_export.h"
#include "core/exports/png_stream.h"
#include "core/map/qt_geometry.h"
#include "core/render/scene.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace lozenge::test {

class PngExportTest : public QObject {
    Q_OBJECT

    /// Every alpha occurs, and no two neighbours are alike.
    static QRgb patternAt(int x, int y) { return qPremultiply(qRgba(x * 7 + y, y * 3, x ^ y, x + y * 5)); }

    /// It is opaque above row `translucentFrom`.
    static void paintPattern(QImage &piece, QPoint corner, int translucentFrom)
    {
        for (int y = 0; y < piece.height(); ++y) {
            auto *row = reinterpret_cast<QRgb *>(piece.scanLine(y));
            for (int x = 0; x < piece.width(); ++x)
                row[x] =
                    patternAt(corner.x() + x, corner.y() + y) | (corner.y() + y < translucentFrom ? 0xFF000000 : 0);
        }
    }

    static Map checkered(const GridSpec &spec)
    {
        Map map = makeTestMap(spec, 9, 7);
        for (int i = 0; i < 63; ++i)
            map.layers[0].cells.set({i % 9, i / 9}, 1 + i % 16);
        return map;
    }

private slots:
    void decodesToWhatWasPainted_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("translucentFrom");
        QTest::newRow("one pixel") << QSize(1, 1) << 0;
        QTest::newRow("bands, the last one short") << QSize(1501, 1403) << 0;
        QTest::newRow("opaque") << QSize(1501, 703) << 703;
        QTest::newRow("opaque but for the last row") << QSize(1501, 703) << 702;
        QTest::newRow("wider than a painter reaches") << QSize(40'001, 3) << 0;
    }
    void decodesToWhatWasPainted()
    {
        QFETCH(QSize, size);
        QFETCH(int, translucentFrom);
        const auto paint = [=](QImage &piece, QPoint corner) { paintPattern(piece, corner, translucentFrom); };
        QByteArray bytes;
        const ByteSink sink = [&](QByteArrayView part) { return !bytes.append(part).isEmpty(); };
        LOZENGE_VERIFY_OK(streamPng(sink, size, [&] { return paint; }));
        QImage expected(size, QImage::Format_ARGB32_Premultiplied);
        paint(expected, {});
        QCOMPARE(QImage::fromData(bytes, "png").hasAlphaChannel(), translucentFrom < size.height());
        QCOMPARE(QImage::fromData(bytes, "png").convertToFormat(expected.format()), expected);
    }

    void stopsWhenTheDiskIsFull()
    {
        std::atomic<int> painted = 0;
        const auto painter = [&] { return [&](QImage &, QPoint) { ++painted; }; };
        QVERIFY(!streamPng([](QByteArrayView) { return false; }, {1024, 1 << 20}, painter));
        QVERIFY(painted < 10); // Of 1,024 bands.
    }

    void runningOutOfMemoryReachesTheCaller()
    {
        const auto painter = [] {
            return [](QImage &, QPoint corner) {
                if (corner.y() == 1024)
                    throw std::bad_alloc();
            };
        };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc,
                                 std::ignore = streamPng([](QByteArrayView) { return true; }, {1024, 8192}, painter));
    }

    void everyCellIsWhereTheGridSays_data() { addSpecRows(); }
    void everyCellIsWhereTheGridSays()
    {
        QFETCH(GridSpec, spec);
        const Map map = checkered(spec);
        const QTemporaryDir folder;
        for (const auto &[turn, scale] : {std::pair{0, 1.0}, {0, 2.5}, {1, 1.0}}) {
            const View view{.turn = turn};
            LOZENGE_VERIFY_OK(exportPng(map, folder.filePath("a.png"), {view, scale}));
            const QImage picture(folder.filePath("a.png"));
            const QRectF frame = toQt(pictureBounds(map, view));
            QCOMPARE(picture.size(), (frame.size() * scale).toSize());
            for (int i = 0; i < 63; ++i) {
                const QPointF centre = toQt(map.grid().turned(turn).centre(Cell{i % 9, i / 9}));
                QCOMPARE(picture.pixel(((centre - frame.topLeft()) * scale).toPoint()), testColor(1 + i % 16));
            }
        }
    }

    void fitsWithoutEnlarging()
    {
        const Map map = makeTestMap({}, 30, 10);
        QCOMPARE(*pngSize(map, {.fitWithin = 96}), QSize(96, 32));
        QCOMPARE(*pngSize(map, {.fitWithin = 5000}), QSize(960, 320));
        QCOMPARE(*pngSize(map, {.fitWithin = 1}), QSize(1, 1));
        QVERIFY(!pngSize(makeTestMap({}, 60'000, 1), {.scale = 2}));
    }
};

LOZENGE_TEST(PngExportTest)

} // namespace lozenge::test

#include "png_export_test.moc"
