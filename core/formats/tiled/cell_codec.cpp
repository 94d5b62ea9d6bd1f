#include "core/formats/tiled/cell_codec.h"

#include "core/base/tr.h"
#include "core/formats/compression.h"
#include "core/formats/tiled/base64.h"
#include "core/formats/tiled/number_scanner.h"
#include "core/formats/tiled/refusals.h"

#include <QtEndian>

#include <charconv>

namespace lozenge::tiled {
namespace {

constexpr std::string_view kCellSeparators = ", \t\r\n";
/// Larger layers are unpacked a band at a time, which is slower.
constexpr std::int64_t kMostCellsAtOnce = std::int64_t{1} << 24;

Compression compressionOf(CellEncoding encoding)
{
    if (encoding == CellEncoding::Zstd)
        return Compression::Zstd;
    return encoding == CellEncoding::Gzip ? Compression::Gzip : Compression::Zlib;
}

/// The rows from `top` that lie in one row of chunks.
CellRect bandAt(CellRect area, int top)
{
    return {area.left, top, area.right, std::min(area.bottom, (top | (kChunkSide - 1)) + 1)};
}

std::size_t cellsIn(CellRect area) { return static_cast<std::size_t>(area.area()); }

std::span<char> bytesOf(std::span<Gid> gids) { return {reinterpret_cast<char *>(gids.data()), gids.size_bytes()}; }

void orThrow(const Result<> &result)
{
    if (!result)
        throw Error(result.error());
}

/// A number's digits, with their count in the last byte.
using SpelledNumber = std::array<char, 8>;

const std::array<SpelledNumber, 4096> &spelledNumbers()
{
    static const auto table = [] {
        std::array<SpelledNumber, 4096> numbers{};
        for (std::size_t value = 0; value < numbers.size(); ++value) {
            char *start = numbers[value].data();
            numbers[value].back() = static_cast<char>(std::to_chars(start, start + 4, value).ptr - start);
        }
        return numbers;
    }();
    return table;
}

} // namespace

Error cellCountError(qint64 found, CellRect area)
{
    return {Tr::tr("the cell data holds %1 cells, not the %2 of a size of %3 x %4")
                .arg(found)
                .arg(area.area())
                .arg(area.width())
                .arg(area.height())};
}

std::span<Gid> CellDecoder::buffer(std::size_t count)
{
    if (count > m_capacity) {
        m_buffer.reset();
        resizeBuffer(count);
    }
    return {m_buffer.get(), count};
}

void CellDecoder::resizeBuffer(std::size_t count)
{
    Gid *const old = m_buffer.release();
    void *const resized = std::realloc(old, (count + 1) * sizeof(Gid));
    m_buffer.reset(resized ? static_cast<Gid *>(resized) : old);
    m_capacity = resized ? count : 0;
    if (!resized)
        throw std::bad_alloc();
}

void CellDecoder::readNumbers(std::string_view text, CellRect area, TileData &cells)
{
    NumberScanner scanner(text);
    qint64 count = 0;
    for (int top = area.top; top < area.bottom && !area.empty(); top = bandAt(area, top).bottom) {
        const std::span<Gid> band = buffer(cellsIn(bandAt(area, top)));
        const std::size_t found = scanner.fill(band);
        count += static_cast<qint64>(found);
        if (found < band.size())
            break;
        if (!m_checksOnly)
            cells.write(bandAt(area, top), band);
    }
    count += scanner.countRest();
    if (count != area.area())
        throw cellCountError(count, area);
}

QByteArray CellDecoder::readBase64(std::string_view text, CellEncoding encoding, CellRect area, TileData &cells,
                                   bool isLast)
{
    QByteArray bytes = decodeBase64(text);
    if (isCompressed(encoding) && !(area.empty() && bytes.isEmpty())) {
        unpack(bytes, encoding, area, cells, isLast);
        return bytes;
    }
    if (bytes.size() != area.area() * qint64{sizeof(Gid)})
        throw cellCountError(bytes.size() / qint64{sizeof(Gid)}, area);
    storeLittleEndian({reinterpret_cast<Gid *>(bytes.data()), cellsIn(area)}, area, cells);
    return {};
}

void CellDecoder::unpack(const QByteArray &packed, CellEncoding encoding, CellRect area, TileData &cells, bool isLast)
{
    const Compression method = compressionOf(encoding);
    if (area.area() <= kMostCellsAtOnce) {
        orThrow(decompressInto(packed, method, bytesOf(buffer(cellsIn(area)))));
        for (CellRect rest = area; !rest.empty();) {
            const CellRect band = bandAt(rest, std::max(rest.top, (rest.bottom - 1) & -kChunkSide));
            rest.bottom = band.top;
            storeLittleEndian({m_buffer.get() + cellsIn(rest), cellsIn(band)}, band, cells);
            if (isLast)
                resizeBuffer(cellsIn(rest));
        }
        return;
    }
    const qint64 size = area.area() * qint64{sizeof(Gid)};
    const std::span<Gid> gids = buffer(static_cast<std::size_t>(area.width()) * kChunkSide);
    qint64 total = 0;
    int top = area.top;
    orThrow(decompressInPieces(packed, method, size, bytesOf(gids), [&](std::size_t count) {
        const CellRect band{area.left, top, area.right, std::min(area.bottom, top + kChunkSide)};
        if (count == cellsIn(band) * sizeof(Gid))
            storeLittleEndian(gids.first(cellsIn(band)), band, cells);
        total += static_cast<qint64>(count);
        top = band.bottom;
    }));
    if (total != size)
        throw cellCountError(total / qint64{sizeof(Gid)}, area);
}

void CellDecoder::storeLittleEndian(std::span<Gid> gids, CellRect area, TileData &cells) const
{
    if (m_checksOnly)
        return;
    qFromLittleEndian<Gid>(gids.data(), std::ssize(gids), gids.data());
    cells.write(area, gids);
}

CellSpacing spacingOf(std::string_view text, int width, CellSpacing usual)
{
    constexpr std::size_t kLongestGap = 64;
    const auto adopt = [&](std::string &place, std::string_view gap, int commas) {
        if (gap.size() <= kLongestGap && std::ranges::count(gap, ',') == commas)
            place = withoutReturns(gap);
    };
    const std::size_t first = text.find_first_not_of(kCellSeparators);
    if (first == std::string_view::npos)
        return usual;
    const std::size_t end = text.find_last_not_of(kCellSeparators) + 1;
    adopt(usual.lead, text.substr(0, first), 0);
    adopt(usual.tail, text.substr(end), 0);
    text = text.substr(first, end - first);
    for (int column = 1; column <= width; ++column) {
        const auto gap = std::ranges::find_if(text, isCellSeparator);
        const auto next = std::find_if_not(gap, text.end(), isCellSeparator);
        if (column == 1 || column == width)
            adopt(column == width ? usual.rowEnd : usual.between, {gap, next}, 1);
        text = {next, text.end()};
    }
    return usual;
}

void printNumbers(Output &out, const TileData &cells, CellRect area, const CellSpacing &spacing)
{
    constexpr std::size_t kLongestNumber = 10;
    constexpr std::size_t kRun = 1024;
    const auto &spelled = spelledNumbers();
    const std::size_t gapSize = spacing.between.size();
    std::array<char, 8> shortGap{};
    spacing.between.copy(shortGap.data(), shortGap.size());
    std::vector<Gid> band;
    out << spacing.lead;
    for (int top = area.top; top < area.bottom && !area.empty(); top = bandAt(area, top).bottom) {
        band.resize(cellsIn(bandAt(area, top)));
        cells.read(bandAt(area, top), band);
        for (std::span<const Gid> rows = band; !rows.empty();
             rows = rows.subspan(static_cast<std::size_t>(area.width()))) {
            if (top > area.top || rows.data() > band.data())
                out << spacing.rowEnd;
            for (std::span<const Gid> row = rows.first(static_cast<std::size_t>(area.width())); !row.empty();) {
                const std::span<const Gid> run = row.first(std::min(kRun, row.size()));
                row = row.subspan(run.size());
                char *end = out.room(kRun * (kLongestNumber + gapSize) + shortGap.size());
                for (const Gid gid : run) {
                    if (gid < spelled.size()) {
                        const SpelledNumber number = spelled[gid];
                        std::memcpy(end, number.data(), number.size());
                        end += number.back();
                    } else {
                        end = std::to_chars(end, end + kLongestNumber, gid).ptr;
                    }
                    if (gapSize <= shortGap.size())
                        std::memcpy(end, shortGap.data(), shortGap.size());
                    else
                        spacing.between.copy(end, gapSize);
                    end += gapSize;
                }
                out.advance(row.empty() ? end - gapSize : end);
            }
        }
    }
    out << spacing.tail;
}

QByteArray packCells(const TileData &cells, CellRect area, CellEncoding encoding, const Progress *progress)
{
    const auto bytesIn = [&](CellRect part, QByteArray &bytes) {
        bytes.resize(part.area() * qint64{sizeof(Gid)});
        const std::span gids(reinterpret_cast<Gid *>(bytes.data()), cellsIn(part));
        cells.read(part, gids);
        qToLittleEndian<Gid>(gids.data(), std::ssize(gids), gids.data());
        return QByteArrayView(bytes);
    };
    QByteArray bytes;
    if (encoding != CellEncoding::Zstd) {
        bytesIn(area, bytes);
        return isCompressed(encoding) ? compress(bytes, compressionOf(encoding)) : bytes;
    }
    // Recovery copies take this way, and have to stop at once when a save begins.
    CellRect rest = area;
    return compressZstdInPieces(area.area() * qint64{sizeof(Gid)}, [&] {
        stopIfCancelled(progress);
        const CellRect band = bandAt(rest, rest.top);
        rest.top = band.bottom;
        return bytesIn(band, bytes);
    });
}

} // namespace lozenge::tiled
