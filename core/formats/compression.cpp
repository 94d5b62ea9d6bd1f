#include "core/formats/compression.h"

#include "core/base/tr.h"

#include <QScopeGuard>
#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <vector>

namespace lozenge {
namespace {

constexpr int kDeflateLevel = 5;
constexpr int kZstdLevel = 3;

enum class StreamState : std::uint8_t { Going, Ended, Damaged, CutShort };

struct StreamStep {
    std::size_t produced;
    StreamState state;
};

auto damagedStream() { return failure(Tr::tr("the compressed data is damaged")); }

auto overlongStream(qint64 maxBytes)
{
    return failure(Tr::tr("the compressed data expands to more than the %1 bytes expected").arg(maxBytes));
}

/// `step` fills as much of the span as it can.
template <class Step>
Result<> pumpStream(Step step, qint64 maxBytes, std::span<char> buffer, const std::function<void(std::size_t)> &take)
{
    qint64 total = 0;
    std::size_t filled = 0;
    for (;;) {
        const auto [produced, state] = step(buffer.subspan(filled));
        filled += produced;
        total += static_cast<qint64>(produced);
        if (total > maxBytes)
            return overlongStream(maxBytes);
        if (state == StreamState::Damaged)
            return damagedStream();
        if (state == StreamState::CutShort)
            return failure(Tr::tr("the compressed data is cut short"));
        if (filled == buffer.size() || (state == StreamState::Ended && filled > 0))
            take(std::exchange(filled, 0));
        if (state == StreamState::Ended)
            return {};
    }
}

StreamStep zlibStep(z_stream &stream, std::span<char> room)
{
    stream.next_out = reinterpret_cast<Bytef *>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    const std::size_t produced = room.size() - stream.avail_out;
    if (status == Z_OK || status == Z_STREAM_END)
        return {produced, status == Z_OK ? StreamState::Going : StreamState::Ended};
    return {produced, status == Z_BUF_ERROR ? StreamState::CutShort : StreamState::Damaged};
}

StreamStep zstdStep(ZSTD_DCtx *context, ZSTD_inBuffer &in, std::span<char> room)
{
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const std::size_t pending = ZSTD_decompressStream(context, &out, &in);
    if (ZSTD_isError(pending))
        return {0, StreamState::Damaged};
    if (in.pos == in.size && pending == 0)
        return {out.pos, StreamState::Ended};
    return {out.pos, in.pos == in.size && out.pos < out.size ? StreamState::CutShort : StreamState::Going};
}

} // namespace

QByteArray compress(QByteArrayView bytes, Compression method)
{
    if (method == Compression::Zstd)
        return compressZstdInPieces(bytes.size(), [&] { return bytes; });
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
        libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
    if (!packer)
        throw std::bad_alloc();
    const auto size = static_cast<std::size_t>(bytes.size());
    const std::size_t room = libdeflate_gzip_compress_bound(packer.get(), size);
    const auto pack = method == Compression::Gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    QByteArray packed(static_cast<qsizetype>(room), Qt::Uninitialized);
    packed.truncate(static_cast<qsizetype>(pack(packer.get(), bytes.data(), size, packed.data(), room)));
    return packed;
}

QByteArray compressZstdInPieces(qint64 size, const std::function<QByteArrayView()> &next)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kZstdLevel);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), static_cast<unsigned long long>(size));
    const std::size_t room = ZSTD_compressBound(static_cast<std::size_t>(size));
    QByteArray packed(static_cast<qsizetype>(room), Qt::Uninitialized);
    ZSTD_outBuffer out{packed.data(), room, 0};
    for (bool more = true; more;) {
        const QByteArrayView piece = size > 0 ? next() : QByteArrayView();
        size -= piece.size();
        more = size > 0;
        ZSTD_inBuffer in{piece.data(), static_cast<std::size_t>(piece.size()), 0};
        if (ZSTD_isError(ZSTD_compressStream2(context.get(), &out, &in, more ? ZSTD_e_continue : ZSTD_e_end)))
            throw std::bad_alloc(); // With room for the worst case, only memory can run out.
    }
    packed.truncate(static_cast<qsizetype>(out.pos));
    return packed;
}

Result<QByteArray> decompress(QByteArrayView packed, Compression method, qint64 maxBytes)
{
    QByteArray bytes;
    std::vector<char> buffer(std::size_t{1} << 16);
    const auto append = [&](std::size_t count) { bytes.append(buffer.data(), static_cast<qsizetype>(count)); };
    return decompressInPieces(packed, method, maxBytes, buffer, append).transform([&] { return std::move(bytes); });
}

Result<> decompressInto(QByteArrayView packed, Compression method, std::span<char> out)
{
    const auto size = static_cast<std::size_t>(packed.size());
    if (method == Compression::Zstd) {
        if (ZSTD_decompress(out.data(), out.size(), packed.data(), size) == out.size())
            return {};
    } else {
        thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> unpacker(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!unpacker)
            throw std::bad_alloc();
        const auto unpack = packed.startsWith('\x1f') ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
        if (unpack(unpacker.get(), packed.data(), size, out.data(), out.size(), nullptr) == LIBDEFLATE_SUCCESS)
            return {};
    }
    // The streaming decoders can tell what is wrong.
    std::size_t total = 0;
    std::vector<char> buffer(std::size_t{1} << 16);
    Result<> streamed = decompressInPieces(packed, method, static_cast<qint64>(out.size()), buffer,
                                           [&](std::size_t count) { total += count; });
    if (!streamed)
        return streamed;
    if (total == out.size())
        return damagedStream();
    return failure(Tr::tr("the compressed data holds %1 bytes, not the %2 expected").arg(total).arg(out.size()));
}

Result<> decompressInPieces(QByteArrayView packed, Compression method, qint64 maxBytes, std::span<char> buffer,
                            const std::function<void(std::size_t)> &take)
{
    if (method == Compression::Zstd) {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!context)
            throw std::bad_alloc();
        ZSTD_inBuffer in{packed.data(), static_cast<std::size_t>(packed.size()), 0};
        return pumpStream([&](std::span<char> room) { return zstdStep(context.get(), in, room); }, maxBytes, buffer,
                          take);
    }
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef *>(const_cast<char *>(packed.data()));
    stream.avail_in = static_cast<uInt>(packed.size());
    constexpr int kEitherHeader = 32;
    if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK)
        throw std::bad_alloc();
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });
    return pumpStream([&](std::span<char> room) { return zlibStep(stream, room); }, maxBytes, buffer, take);
}

} // namespace lozenge
