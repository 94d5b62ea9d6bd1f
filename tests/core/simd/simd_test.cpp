// Each path that uses vector instructions, against the plain one.
#include "core/base/parallel.h"
#include "core/formats/tiled/base64.h"
#include "core/formats/tiled/number_scanner.h"
#include "core/render/raster/lanes.h"
#include "tests/support/suite.h"

#include <random>
#include <set>
#include <thread>

namespace lozenge::test {

class SimdTest : public QObject {
    Q_OBJECT

    using Row = std::array<QRgb, 8>;

    unsigned below(unsigned limit) { return static_cast<unsigned>(m_random() % limit); }

    /// Clear and opaque pixels are common, and so are whole rows of them.
    Row randomRow()
    {
        Row row;
        const unsigned kind = below(8);
        for (QRgb &pixel : row) {
            const int alpha = kind == 0 ? 0 : kind == 1 ? 255 : std::clamp(static_cast<int>(below(512)) - 128, 0, 255);
            pixel = qPremultiply(static_cast<QRgb>(alpha) << 24 | below(1 << 24));
        }
        return row;
    }

    /// What every member of a kind of quad makes of these pixels.
    template <class Four>
    static QList<QRgb> resultsOf(const Row &a, const Row &b, const Row &weights, const std::array<int, 4> &places)
    {
        const Four first = Four::load(a.data());
        const Four second = Four::load(b.data());
        const auto [left, right] = Four::pairsAt(a.data(), places.data());
        QList<QRgb> all{first.clear(), first.opaque(), first.nonzeroBits()};
        for (const Four four : {first.over(second), first.times(second), Four::filled(b[5]), left, right,
                                first.mixed(second, Four::load(weights.data())),
                                Four::meanOf(first, second, Four::load(&a[4]), Four::load(&b[4]))}) {
            all.resize(all.size() + 4);
            four.store(&all[all.size() - 4]);
        }
        return all;
    }

    template <class Lanes>
    void compareLanes()
    {
        for (int round = 0; round < 2000; ++round) {
            const Row source = randomRow();
            const Row before = randomRow();
            const QRgb factor = randomRow()[0];
            std::array<int, 8> offsets{};
            std::ranges::generate(offsets, [this] { return below(Lanes::kCount); });
            Row copied = before;
            Row blended = before;
            Row tinted = before;
            Row spread = before;
            Lanes::run([&]<class Same>() {
                Same::copy(copied.data(), source.data());
                Same::blend(blended.data(), source.data());
                Same::blendTinted(tinted.data(), source.data(), factor);
                Same::spread(spread.data(), source.data(), offsets.data());
            });
            for (int i = 0; i < Lanes::kCount; ++i) {
                QCOMPARE(copied[i], source[i]);
                QCOMPARE(blended[i], pixelOver(source[i], before[i]));
                QCOMPARE(tinted[i], pixelOver(pixelProduct(source[i], factor), before[i]));
                QCOMPARE(spread[i], source[offsets[i]]);
            }
        }
    }

    std::mt19937 m_random{7}; // NOLINT(bugprone-random-generator-seed)

private slots:
    void quadsAgree()
    {
        for (int round = 0; round < 3000; ++round) {
            const Row a = randomRow();
            const Row b = randomRow();
            Row weights;
            std::ranges::generate(weights, [this] { return mixWeight(below(257)); });
            std::array<int, 4> places{};
            std::ranges::generate(places, [this] { return below(7); });
            QCOMPARE(resultsOf<Quad>(a, b, weights, places), resultsOf<PlainQuad>(a, b, weights, places));
        }
    }

    void fourLanesAgreeWithOne() { compareLanes<FourLanes>(); }

    void eightLanesAgreeWithOne()
    {
        if (!EightLanes::available())
            QSKIP("This processor has no AVX2.");
        compareLanes<EightLanes>();
    }

    void base64BlocksAgreeWithSingleDigits()
    {
        for (int size = 0; size < 300; ++size) {
            QByteArray bytes(size, 0);
            std::ranges::generate(bytes, [this] { return static_cast<char>(below(256)); });
            const std::string text = bytes.toBase64().toStdString();
            std::string spaced; // No block is without a blank, so each digit is read on its own.
            for (const char digit : text)
                spaced += {digit, ' '};
            QCOMPARE(tiled::decodeBase64(spaced), bytes);
            QCOMPARE(tiled::decodeBase64(text), bytes);
        }
        for (int byte = 0; byte < 256; ++byte) {
            const auto accepts = [byte](std::size_t length) {
                try {
                    tiled::decodeBase64(std::string(length, 'A').replace(2, 1, 1, static_cast<char>(byte)));
                    return true;
                } catch (const Error &) {
                    return false;
                }
            };
            QCOMPARE(accepts(64), accepts(4));
        }
    }

    void numbersAreReadAlikeByAllInstructions()
    {
        using enum tiled::NumberScanner::Instructions;
        for (int round = 0; round < 100; ++round) {
            std::vector<Gid> gids(below(400));
            std::string text;
            for (Gid &gid : gids) {
                gid = below(3) == 0 ? 0 : static_cast<Gid>(m_random()) >> below(32);
                text += std::to_string(gid) + std::array{",", ",", ",", ", ", ",\r\n", "\t"}[below(6)];
            }
            for (const auto instructions : {Plain, Sse2, Avx2}) {
                std::vector<Gid> read(gids.size());
                QCOMPARE(tiled::NumberScanner(text, instructions).fill(read), gids.size());
                QCOMPARE(read, gids);
                for (const char stray : {'/', ':', '\xB1'}) {
                    const std::string damaged = std::string("1,") + stray + ',' + text;
                    QVERIFY_THROWS_EXCEPTION(Error, tiled::NumberScanner(damaged, instructions).countRest());
                }
            }
        }
    }

    void forcedLoopsRunOnThatManyThreads()
    {
        std::vector<std::thread::id> ids(40);
        const auto loop = [&] {
            forEachInParallelIfSlow(ids.size(), [&](std::size_t index) { ids[index] = std::this_thread::get_id(); });
        };
        QCOMPARE(forceThreads(5, loop), 1);
        QCOMPARE(std::set(ids.begin(), ids.end()).size(), 5U);
    }
};

LOZENGE_TEST(SimdTest)

} // namespace lozenge::test

#include "simd_test.moc"
