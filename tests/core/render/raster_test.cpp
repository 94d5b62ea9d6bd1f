// The vector code, against the same work done pixel by pixel in floating point.
#include "core/base/parallel.h"
#include "core/render/raster/resample.h"
#include "core/render/raster/spin.h"
#include "tests/core/render/pictures.h"
#include "tests/support/suite.h"

#include <thread>

namespace lozenge::test {
namespace {

QImage noiseImage(QSize size, TestDice &dice, bool opaque)
{
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    const Surface surface = Surface::of(image);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const int alpha = opaque ? 255 : std::clamp(dice.below(512) - 128, 0, 255);
            surface.row(y)[x] = qPremultiply(qRgba(dice.below(256), dice.below(256), dice.below(256), alpha));
        }
    }
    return image;
}

/// A colour from a function of the place of each channel.
template <class Channel>
QRgb colorFrom(Channel channel)
{
    QRgb color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= static_cast<QRgb>(qRound(channel([shift](QRgb pixel) { return 1.0 * (pixel >> shift & 255); })))
            << shift;
    return color;
}

class RasterTest : public QObject {
    Q_OBJECT

private slots:
    void stretchingTakesThePixelUnderEachCentre()
    {
        TestDice dice(1);
        for (int round = 0; round < 300; ++round) {
            const QImage art = noiseImage({1 + dice.below(40), 1 + dice.below(5)}, dice, false);
            const QImage before = noiseImage({90, 12}, dice, true);
            const double scale = dice.between(0.4, 4);
            const WorldRect box = WorldRect{0, 0, 1.0 * art.width(), 1.0 * art.height()}.translated(
                {dice.between(-6, 6), dice.between(-1, 1)});
            const QRgb factor = round % 2 == 0 ? Blending::kWhite : qRgba(90, 200, 40, 200);
            const PixelBox clip{dice.below(9), 0, 90 - dice.below(60), 12};
            QImage after = before;
            const Pixels source = Pixels::of(art, art.rect());
            drawStretched(Surface::of(after, scale).clipped(clip), source, box, {factor});
            for (int y = 0; y < 12; ++y) {
                for (int x = 0; x < 90; ++x) {
                    const QRgb over = clip.toRect().contains(x, y)
                        ? source.at(qFloor((x + 0.5) / scale - box.left), qFloor((y + 0.5) / scale - box.top))
                        : 0;
                    const double kept = 1 - qAlpha(over) * qAlpha(factor) / (255.0 * 255);
                    const QRgb wanted =
                        colorFrom([&](auto of) { return of(over) * of(factor) / 255 + of(before.pixel(x, y)) * kept; });
                    QVERIFY(colorGap(Pixels::of(after, after.rect()).at(x, y), wanted) <= 1);
                }
            }
        }
    }

    void smoothingIsBilinear()
    {
        TestDice dice(2);
        for (int round = 0; round < 200; ++round) {
            const QImage art = noiseImage({1 + dice.below(30), 1 + dice.below(9)}, dice, false);
            const Pixels source = Pixels::of(art, art.rect());
            const double scale = dice.between(0.5, 1);
            QImage image = solidImage({qCeil(art.width() * scale), qCeil(art.height() * scale)}, 0);
            const Surface surface = Surface::of(image, scale);
            fillSmoothly(surface, source, {0, 0, 1.0 * art.width(), 1.0 * art.height()});
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) {
                    const double u = std::clamp((x + 0.5) / scale - 0.5, 0.0, art.width() - 1.0);
                    const double v = std::clamp((y + 0.5) / scale - 0.5, 0.0, art.height() - 1.0);
                    const QRgb wanted = colorFrom([&](auto of) {
                        const auto along = [&](int row) {
                            return std::lerp(of(source.at(qFloor(u), row)), of(source.at(qCeil(u), row)),
                                             u - qFloor(u));
                        };
                        return std::lerp(along(qFloor(v)), along(qCeil(v)), v - qFloor(v));
                    });
                    QVERIFY(colorGap(surface.row(y)[x], wanted) <= 2);
                }
            }
        }
    }

    void halvingTakesMeans()
    {
        TestDice dice(3);
        for (int width = 1; width < 30; ++width) {
            const QImage art = noiseImage({width, 3}, dice, false);
            const Pixels source = Pixels::of(art, art.rect());
            QImage half = solidImage({(width + 1) / 2, 2}, 0);
            const Surface surface = Surface::of(half);
            fillHalved(surface, source);
            const auto at = [&](int x, int y) { return source.at(std::min(x, width - 1), std::min(y, 2)); };
            for (int y = 0; y < 4; y += 2) {
                for (int x = 0; x < width; x += 2) {
                    const QRgb wanted = colorFrom([&](auto of) {
                        return (of(at(x, y)) + of(at(x + 1, y)) + of(at(x, y + 1)) + of(at(x + 1, y + 1))) / 4;
                    });
                    QCOMPARE(surface.row(y / 2)[x / 2], wanted);
                }
            }
        }
    }

    void spinningTakesThePixelUnderEachCentre()
    {
        TestDice dice(4);
        const QImage picture = noiseImage({310, 310}, dice, true).convertToFormat(QImage::Format_RGB32);
        for (int round = 0; round < 12; ++round) {
            const QTransform toView =
                QTransform::fromTranslate(130.3, 65.6).rotate(dice.between(0, 360)).translate(-155, -155);
            QImage view(261, 131, QImage::Format_RGB32);
            spinPicture(Surface::of(view), picture, toView, false);
            const QTransform toPicture = toView.inverted();
            for (int y = 0; y < view.height(); ++y) {
                for (int x = 0; x < view.width(); ++x) {
                    const QPointF from = toPicture.map(QPointF(x + 0.5, y + 0.5));
                    QCOMPARE(view.pixel(x, y), picture.pixel(qFloor(from.x()), qFloor(from.y())));
                }
            }
        }
    }

    void parallelJobsEachRunOnce()
    {
        const auto countRuns = [] {
            std::vector<int> runs(500);
            for (int round = 0; round < 20; ++round)
                forEachInParallel(runs.size(), [&](std::size_t index) { ++runs[index]; });
            return runs;
        };
        std::vector<int> elsewhere;
        std::thread other([&] { elsewhere = countRuns(); });
        const std::vector<int> here = countRuns();
        other.join();
        QVERIFY(here == std::vector(500, 20) && elsewhere == here);
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, forEachInParallel(50, [](std::size_t index) {
                                     if (index == 31)
                                         throw std::bad_alloc();
                                 }));
        QVERIFY(countRuns() == here);
    }
};

} // namespace

LOZENGE_TEST(RasterTest)

} // namespace lozenge::test

#include "raster_test.moc"
