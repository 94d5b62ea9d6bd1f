// zlib, gzip and zstd, with a bound on everything that expands.
#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <functional>
#include <span>

namespace lozenge {

/// Reading takes zlib and gzip for each other, as their headers tell them apart.
enum class Compression : std::uint8_t { Zlib, Gzip, Zstd };

QByteArray compress(QByteArrayView bytes, Compression method);
/// Calls next() until it has given `size` bytes.
QByteArray compressZstdInPieces(qint64 size, const std::function<QByteArrayView()> &next);

/// Fails when the data is damaged or cut short, or expands to more than `maxBytes`. Errors name no file.
Result<QByteArray> decompress(QByteArrayView packed, Compression method, qint64 maxBytes);
/// The quickest way, for data whose size is known. It has to fill `out` exactly.
Result<> decompressInto(QByteArrayView packed, Compression method, std::span<char> out);
/// In constant memory: calls take(count) each time that `buffer` is full, and once more for any rest.
Result<> decompressInPieces(QByteArrayView packed, Compression method, qint64 maxBytes, std::span<char> buffer,
                            const std::function<void(std::size_t)> &take);

} // namespace lozenge
