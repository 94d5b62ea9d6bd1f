#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge {

enum class CsvNumbering : std::uint8_t {
    AcrossTilesets, ///< The gid less one, so that no two tiles share a number.
    WithinTileset   ///< The tile's id in its own tileset.
};

/// One for each tile layer, bottom first, all in the folder of `path`. A lone layer gets `path` itself.
QStringList csvFiles(const Map &map, const QString &path);
/// Each file covers Map::extent(). An empty cell is -1, and flips are the top bits of a signed 32-bit number.
Result<> exportCsv(const Map &map, const QString &path, CsvNumbering numbering, Progress *progress = nullptr);

} // namespace lozenge
