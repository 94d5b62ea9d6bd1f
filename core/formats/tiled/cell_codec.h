// Between a rectangle of cells and its text, in each of Tiled's encodings.
#pragma once

#include "core/formats/tiled/syntax/output.h"
#include "core/map/layer.h"

#include <cstdlib>

namespace lozenge::tiled {

/// The blanks and commas around cells, as a file had them. Base64 has only `lead` and `tail`.
struct CellSpacing {
    std::string lead;
    std::string between;
    std::string rowEnd;
    std::string tail;
};

constexpr bool isCompressed(CellEncoding encoding) { return encoding >= CellEncoding::Gzip; }

/// Throws Error, whose line counts from 0 at the start of the text.
class CellDecoder {
public:
    bool checksOnly() const { return m_checksOnly; }
    void setChecksOnly(bool checksOnly) { m_checksOnly = checksOnly; }
    /// Numbers with any run of commas and blanks between them.
    void readNumbers(std::string_view text, CellRect area, TileData &cells);
    /// Returns the compressed bytes, if the encoding has any. For the last layer the buffer is given back as the
    /// cells grow, or it would add a third to the memory that a map of three layers takes.
    QByteArray readBase64(std::string_view text, CellEncoding encoding, CellRect area, TileData &cells,
                          bool isLast = false);

private:
    std::span<Gid> buffer(std::size_t count);
    void unpack(const QByteArray &packed, CellEncoding encoding, CellRect area, TileData &cells, bool isLast);
    void resizeBuffer(std::size_t count);
    void storeLittleEndian(std::span<Gid> gids, CellRect area, TileData &cells) const;

    std::unique_ptr<Gid, decltype(&std::free)> m_buffer{nullptr,
                                                        std::free}; ///< Kept between layers, as fresh memory is slow.
    std::size_t m_capacity = 0;
    bool m_checksOnly = false;
};

Error cellCountError(qint64 found, CellRect area);

/// The spacing of this text wherever it is regular, else that of `usual`.
CellSpacing spacingOf(std::string_view text, int width, CellSpacing usual);
void printNumbers(Output &out, const TileData &cells, CellRect area, const CellSpacing &spacing);
/// What base64 then spells: little-endian gids, compressed as the encoding says.
QByteArray packCells(const TileData &cells, CellRect area, CellEncoding encoding, const Progress *progress = nullptr);

} // namespace lozenge::tiled
