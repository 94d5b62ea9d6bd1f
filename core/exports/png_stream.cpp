#include "core/exports/png_stream.h"

#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/render/raster/surface.h"

#include <QScopeGuard>
#include <QThread>
#include <QtEndian>
#include <libdeflate.h>
#include <zlib.h>

#include <bit>
#include <condition_variable>
#include <future>
#include <mutex>
#include <numeric>
#include <span>

namespace lozenge {
namespace {

constexpr int kBandPixels = 1 << 20;
constexpr int kPieceWidth = 1 << 14; ///< QPainter draws nothing beyond 2^15.
constexpr int kMostPngThreads = 4;   ///< Each has a band and a scene's caches.
constexpr int kSamplePixels = 1 << 17;
constexpr std::size_t kRowStep = 16;
constexpr Bytef kFilterUp = 2;

QByteArray bigEndianWord(quint32 value)
{
    QByteArray bytes(4, Qt::Uninitialized);
    qToBigEndian(value, bytes.data());
    return bytes;
}

bool writePngChunk(const ByteSink &sink, const char *type, QByteArrayView data)
{
    quint32 crc = libdeflate_crc32(0, type, 4);
    if (!data.isEmpty())
        crc = libdeflate_crc32(crc, data.data(), static_cast<std::size_t>(data.size()));
    return sink(bigEndianWord(static_cast<quint32>(data.size())) + type) && sink(data) && sink(bigEndianWord(crc));
}

/// Rows as deflate blocks that end on a byte, so that bands can be joined into one stream.
struct PackedBand {
    QByteArray bytes;
    quint32 adler = 1;
    qint64 rawSize = 0;
};

struct RowFormat {
    bool opaque = false;      ///< Alpha is left out.
    bool differences = false; ///< Each row but a band's first is stored less the row above.
};

/// As PNG stores them, after the filter's byte. It writes one byte more when it leaves alpha out.
void convertRow(const QRgb *pixels, int count, bool opaque, Bytef *out)
{
    for (const QRgb pixel : std::span(pixels, count)) {
        qToBigEndian(std::rotl(opaque ? pixel : qUnpremultiply(pixel), 8), out);
        out += opaque ? 3 : 4;
    }
}

void subtractRow(const std::vector<Bytef> &row, std::vector<Bytef> &above)
{
    // In steps of a fixed size, which compilers make vector code of.
    std::array<Bytef, kRowStep> step;
    for (std::size_t at = 0; at < row.size(); at += kRowStep) {
        std::transform(&row[at], &row[at] + kRowStep, &above[at], step.begin(), std::minus<Bytef>());
        std::ranges::copy(step, &above[at]);
    }
}

class BandPacker {
public:
    BandPacker() { deflateInit2(&m_stream, 3, Z_DEFLATED, -MAX_WBITS, 7, Z_DEFAULT_STRATEGY); }
    BandPacker(const BandPacker &) = delete;
    BandPacker &operator=(const BandPacker &) = delete;
    ~BandPacker() { deflateEnd(&m_stream); }

    PackedBand pack(Pixels band, RowFormat format)
    {
        const std::size_t rowBytes = 1 + static_cast<std::size_t>(band.width) * (format.opaque ? 3 : 4);
        PackedBand packed{.rawSize = static_cast<qint64>(rowBytes) * band.height};
        deflateReset(&m_stream);
        constexpr qsizetype kFlushBytes = 16;
        packed.bytes.resize(static_cast<qsizetype>(deflateBound(&m_stream, packed.rawSize)) + kFlushBytes);
        m_stream.next_out = reinterpret_cast<Bytef *>(packed.bytes.data());
        m_stream.avail_out = static_cast<uInt>(packed.bytes.size());
        std::vector<Bytef> row((rowBytes / kRowStep + 1) * kRowStep);
        std::vector<Bytef> above(row.size());
        for (int y = 0; y < band.height; ++y, row.swap(above)) {
            convertRow(band.row(y), band.width, format.opaque, &row[1]);
            const bool filtered = format.differences && y > 0;
            if (filtered)
                subtractRow(row, above);
            m_stream.next_in = filtered ? above.data() : row.data();
            m_stream.avail_in = static_cast<uInt>(rowBytes);
            m_stream.next_in[0] = filtered ? kFilterUp : 0;
            packed.adler = libdeflate_adler32(packed.adler, m_stream.next_in, rowBytes);
            deflate(&m_stream, y + 1 == band.height ? Z_SYNC_FLUSH : Z_NO_FLUSH);
        }
        packed.bytes.chop(m_stream.avail_out);
        return packed;
    }

private:
    z_stream m_stream{};
};

/// One thread's painter, with room for a band.
class BandPainter {
public:
    BandPainter(PiecePainter paint, QSize size)
        : m_paint(std::move(paint)), m_height(size.height()),
          m_band(size.width(), rowsInBand(size), QImage::Format_ARGB32_Premultiplied)
    {
        if (m_band.isNull())
            throw std::bad_alloc();
    }

    static int rowsInBand(QSize size) { return std::clamp(kBandPixels / size.width(), 1, size.height()); }
    static int bandsIn(QSize size) { return (size.height() + rowsInBand(size) - 1) / rowsInBand(size); }

    /// Good until the next call.
    Pixels paint(int index)
    {
        const int top = index * m_band.height();
        const int rows = std::min(m_band.height(), m_height - top);
        if (std::exchange(m_painted, index) != index) {
            m_band.fill(0);
            for (int left = 0; left < m_band.width(); left += kPieceWidth) {
                QImage piece(m_band.bits() + 4 * left, std::min(kPieceWidth, m_band.width() - left), rows,
                             m_band.bytesPerLine(), m_band.format());
                m_paint(piece, {left, top});
            }
        }
        return Pixels::of(m_band, {0, 0, m_band.width(), rows});
    }

private:
    PiecePainter m_paint;
    int m_height;
    QImage m_band;
    int m_painted = -1;
};

/// A thread takes the bands first, first + step and so on: the same ones on each pass, for which its caches are warm.
using BandWork = std::function<void(BandPainter &, int first, int step)>;

void onEveryThread(std::span<BandPainter> painters, const BandWork &work)
{
    const auto threads = static_cast<int>(painters.size());
    std::vector<std::shared_future<void>> helpers;
    const auto waitForAll =
        qScopeGuard([&] { std::ranges::for_each(helpers, [](const auto &helper) { helper.wait(); }); });
    for (int thread = 1; thread < threads; ++thread)
        helpers.emplace_back(startJob(Urgency::Now, [&, thread] { work(painters[thread], thread, threads); }));
    work(painters.front(), 0, threads);
    for (const std::shared_future<void> &helper : helpers)
        helper.get();
}

bool isOpaque(Pixels band)
{
    QRgb common = Blending::kWhite;
    for (int y = 0; y < band.height; ++y)
        common = std::reduce(band.row(y), band.row(y) + band.width, common, std::bit_and());
    return qAlpha(common) == 255;
}

/// Painting twice costs far less than compressing a channel that says nothing. Painted art packs best as differences
/// and repeated tiles as they are, so a sample decides.
RowFormat chooseFormat(std::span<BandPainter> painters, int bands, Progress *progress)
{
    std::atomic<bool> opaque = true;
    onEveryThread(painters, [&](BandPainter &painter, int first, int step) {
        for (int index = first; index < bands && opaque; index += step) {
            if (!advance(progress, 0) || !isOpaque(painter.paint(index)))
                opaque = false;
        }
    });
    Pixels sample = painters[bands / 2 % painters.size()].paint(bands / 2);
    const int rows = std::min(sample.height, std::max(kSamplePixels / sample.width, 8));
    sample = {sample.row((sample.height - rows) / 2), sample.stride, sample.width, rows};
    BandPacker packer;
    const auto sizeWith = [&](bool differences) { return packer.pack(sample, {opaque, differences}).bytes.size(); };
    return {opaque, sizeWith(true) < sizeWith(false)};
}

/// Writes the threads' bands in order.
class BandQueue {
public:
    BandQueue(const ByteSink &sink, int count, RowFormat format, Progress *progress)
        : m_sink(sink), m_count(count), m_format(format), m_progress(progress)
    {
    }

    bool whole() const { return m_written == m_count && !m_stopped; }
    quint32 adler() const { return m_adler; }

    void work(BandPainter &painter, int first, int step)
    {
        // If memory runs out here, the other threads must not wait for this one's band.
        auto stopOnThrow = qScopeGuard([this] {
            const std::scoped_lock lock(m_mutex);
            m_stopped = true;
            m_turn.notify_all();
        });
        BandPacker packer;
        int index = first;
        while (index < m_count && write(index, packer.pack(painter.paint(index), m_format)))
            index += step;
        stopOnThrow.dismiss();
    }

private:
    bool write(int index, const PackedBand &band)
    {
        std::unique_lock lock(m_mutex);
        m_turn.wait(lock, [&] { return m_stopped || m_written == index; });
        m_stopped =
            m_stopped || !writePngChunk(m_sink, "IDAT", band.bytes) || !advance(m_progress, (index + 1.0) / m_count);
        m_adler = static_cast<quint32>(adler32_combine(m_adler, band.adler, static_cast<z_off_t>(band.rawSize)));
        ++m_written;
        m_turn.notify_all();
        return !m_stopped;
    }

    const ByteSink &m_sink;
    int m_count;
    RowFormat m_format;
    Progress *m_progress;
    std::mutex m_mutex;
    std::condition_variable m_turn;
    int m_written = 0;
    bool m_stopped = false;
    quint32 m_adler = 1;
};

} // namespace

Result<> streamPng(const ByteSink &sink, QSize size, const std::function<PiecePainter()> &makePainter,
                   Progress *progress)
{
    const int bands = BandPainter::bandsIn(size);
    std::vector<BandPainter> painters;
    while (std::ssize(painters) < std::clamp(std::min(QThread::idealThreadCount(), bands), 1, kMostPngThreads))
        painters.emplace_back(makePainter(), size);
    const RowFormat format = chooseFormat(painters, bands, progress);

    const QByteArray eightBitColor = QByteArray::fromHex(format.opaque ? "0802000000" : "0806000000");
    const QByteArray zlibHeader = QByteArray::fromHex("785e");
    const QByteArray emptyLastBlock = QByteArray::fromHex("0300");
    sink("\x89PNG\r\n\x1a\n");
    writePngChunk(sink, "IHDR", bigEndianWord(size.width()) + bigEndianWord(size.height()) + eightBitColor);
    writePngChunk(sink, "IDAT", zlibHeader);

    BandQueue queue(sink, bands, format, progress);
    onEveryThread(painters, std::bind_front(&BandQueue::work, &queue));
    if (!queue.whole())
        return failure(Tr::tr("stopped before the end"));

    writePngChunk(sink, "IDAT", emptyLastBlock + bigEndianWord(queue.adler()));
    writePngChunk(sink, "IEND", {});
    return {};
}

} // namespace lozenge
