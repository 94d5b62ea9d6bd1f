// What the reader of a tile layer notes for its writer.
#pragma once

#include "core/formats/tiled/syntax/values.h"
#include "core/map/layer.h"

#include <map>

namespace lozenge::tiled {

/// No two compressors give the same bytes, so cells that did not change are saved as they were read.
struct PackedCells {
    struct Piece {
        CellRect area;
        QByteArray bytes;
    };

    TileData cells;
    CellEncoding encoding = CellEncoding::Csv;
    std::map<Cell, Piece> pieces; ///< By their first cell.
};

inline constexpr ListName kChunkList{"chunks", "chunk"};
inline constexpr std::string_view kXmlEncodings[] = {"", "csv", "base64"};
inline constexpr std::string_view kCompressions[] = {"", "gzip", "zlib", "zstd"};
inline constexpr std::size_t kCsvIndex = 1;
inline constexpr std::size_t kBase64Index = 2;

// Facts of a layer. Each is a list with "|" between its values.
/// When it is not the map's: left, top, right and bottom, then the map's size.
inline constexpr std::string_view kOwnArea = "area";
inline constexpr std::string_view kChunkSize = "chunk-size";
inline constexpr std::string_view kSpacing = "spacing"; ///< The encoding's number and a CellSpacing.

} // namespace lozenge::tiled
