// What a file may ask for. docs/limits.md gives the same figures to users.
#pragma once

#include <QtGlobal>

namespace lozenge::limits {

inline constexpr qint64 kFileBytes = qint64{1} << 31;
inline constexpr int kMapSide = 1 << 16; ///< Cells; also of one layer or chunk.
inline constexpr qint64 kLayerCells = qint64{1} << 28;
inline constexpr qint64 kCells = qint64{1} << 31; ///< In all layers together.
inline constexpr int kChunkReach = 1 << 27;       ///< Cells from zero, on an infinite map.
inline constexpr int kLayers = 10'000;
inline constexpr int kTilesets = 10'000;
inline constexpr int kObjects = 2'000'000;
inline constexpr int kNesting = 100;       ///< Of groups, and of properties.
inline constexpr int kPixelSize = 1 << 16; ///< A cell's or tile's side, and skews, margins and tile offsets.
inline constexpr int kTilesInTileset = 1 << 22;
inline constexpr qint64 kImagePixels = qint64{1} << 28;
inline constexpr int kMapsAsImages = 3; ///< One inside the other.
inline constexpr int kId = 1 << 30;

} // namespace lozenge::limits
