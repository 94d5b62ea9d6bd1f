#include "core/formats/exports/png_stream.h"

#include "core/map/tr.h"

#include <QScopeGuard>
#include <QThread>
#include <QtEndian>
#include <libdeflate.h>
#include <zlib.h>

#include <bit>
#include <condition_variable>
#include <future>
#include <mutex>

namespace lozenge {
namespace {

constexpr int kBandPixels = 1 << 20;
constexpr int kPieceWidth = 1 << 14; ///< QPainter draws nothing beyond 2^15.
constexpr int kMostPngThreads = 4;   ///< Each has a band and a scene's caches.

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

class BandPacker {
public:
    BandPacker() { deflateInit2(&m_stream, 3, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY); }
    BandPacker(const BandPacker &) = delete;
    BandPacker &operator=(const BandPacker &) = delete;
    ~BandPacker() { deflateEnd(&m_stream); }

    PackedBand pack(const QImage &band, int rows)
    {
        const qsizetype rowBytes = qsizetype{band.width()} * 4;
        PackedBand packed{.rawSize = (rowBytes + 1) * rows};
        deflateReset(&m_stream);
        constexpr qsizetype kFlushBytes = 16;
        packed.bytes.resize(static_cast<qsizetype>(deflateBound(&m_stream, packed.rawSize)) + kFlushBytes);
        m_stream.next_out = reinterpret_cast<Bytef *>(packed.bytes.data());
        m_stream.avail_out = static_cast<uInt>(packed.bytes.size());
        m_row.resize(static_cast<std::size_t>(rowBytes) + 1);
        for (int y = 0; y < rows; ++y) {
            const auto *pixels = reinterpret_cast<const QRgb *>(band.constScanLine(y));
            for (int x = 0; x < band.width(); ++x)
                qToBigEndian(std::rotl(qUnpremultiply(pixels[x]), 8), m_row.data() + 1 + 4 * x);
            packed.adler = libdeflate_adler32(packed.adler, m_row.data(), m_row.size());
            m_stream.next_in = m_row.data();
            m_stream.avail_in = static_cast<uInt>(m_row.size());
            deflate(&m_stream, y + 1 == rows ? Z_SYNC_FLUSH : Z_NO_FLUSH);
        }
        packed.bytes.chop(m_stream.avail_out);
        return packed;
    }

private:
    z_stream m_stream{};
    std::vector<Bytef> m_row;
};

/// Hands out bands, and writes them in order.
class BandQueue {
public:
    BandQueue(const ByteSink &sink, QSize size, Progress *progress)
        : m_sink(sink), m_size(size), m_rows(std::clamp(kBandPixels / size.width(), 1, size.height())),
          m_progress(progress)
    {
    }

    int count() const { return (m_size.height() + m_rows - 1) / m_rows; }
    bool whole() const { return m_written == count() && !m_stopped; }
    quint32 adler() const { return m_adler; }

    void work(const PiecePainter &paint)
    {
        // If memory runs out here, the other threads must not wait for this one's band.
        auto stopOnThrow = qScopeGuard([this] {
            const std::scoped_lock lock(m_mutex);
            m_stopped = true;
            m_turn.notify_all();
        });
        paintBands(paint);
        stopOnThrow.dismiss();
    }

private:
    void paintBands(const PiecePainter &paint)
    {
        QImage band(m_size.width(), m_rows, QImage::Format_ARGB32_Premultiplied);
        if (band.isNull())
            throw std::bad_alloc();
        BandPacker packer;
        for (int index = m_next++; index < count(); index = m_next++) {
            const int top = index * m_rows;
            const int rows = std::min(m_rows, m_size.height() - top);
            band.fill(0);
            for (int left = 0; left < band.width(); left += kPieceWidth) {
                QImage piece(band.bits() + 4 * left, std::min(kPieceWidth, band.width() - left), rows,
                             band.bytesPerLine(), band.format());
                paint(piece, {left, top});
            }
            if (!write(index, packer.pack(band, rows)))
                return;
        }
    }

    bool write(int index, const PackedBand &band)
    {
        std::unique_lock lock(m_mutex);
        m_turn.wait(lock, [&] { return m_stopped || m_written == index; });
        m_stopped =
            m_stopped || !writePngChunk(m_sink, "IDAT", band.bytes) || !advance(m_progress, (index + 1.0) / count());
        m_adler = static_cast<quint32>(adler32_combine(m_adler, band.adler, static_cast<z_off_t>(band.rawSize)));
        ++m_written;
        m_turn.notify_all();
        return !m_stopped;
    }

    const ByteSink &m_sink;
    QSize m_size;
    int m_rows;
    Progress *m_progress;
    std::atomic<int> m_next{0};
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
    const QByteArray eightBitRgba = QByteArray::fromHex("0806000000");
    const QByteArray zlibHeader = QByteArray::fromHex("785e");
    const QByteArray emptyLastBlock = QByteArray::fromHex("0300");
    sink("\x89PNG\r\n\x1a\n");
    writePngChunk(sink, "IHDR", bigEndianWord(size.width()) + bigEndianWord(size.height()) + eightBitRgba);
    writePngChunk(sink, "IDAT", zlibHeader);

    BandQueue queue(sink, size, progress);
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < std::min({QThread::idealThreadCount(), kMostPngThreads, queue.count()}); ++i)
        helpers.push_back(std::async(std::launch::async, [&] { queue.work(makePainter()); }));
    queue.work(makePainter());
    for (std::future<void> &helper : helpers)
        helper.get();
    if (!queue.whole())
        return failure(Tr::tr("stopped before the end"));

    writePngChunk(sink, "IDAT", emptyLastBlock + bigEndianWord(queue.adler()));
    writePngChunk(sink, "IEND", {});
    return {};
}

} // namespace lozenge
