#pragma once

#include "core/map/map.h"

#include <QSize>

namespace lozenge {

enum class GridPreset : std::uint8_t { Square, Diamond, Staggered, HexPointy, HexFlat, Fallout };

/// Pixels a side. The starter art is drawn at the cell's size.
inline constexpr int kSmallestNewCell = 4;
inline constexpr int kLargestNewCell = 256;

struct PresetInfo {
    GridPreset preset;
    QString id; ///< As on the command line.
    QString title;
    QSize mapSize;
    QSize cellSize;
};

/// In the order of GridPreset.
std::vector<PresetInfo> gridPresets();
/// An empty size means the preset's own.
GridSpec presetSpec(GridPreset preset, QSize cellSize = {});

/// A map ready to paint, with the starter art drawn for its cells. An empty size means the preset's own.
/// Fallout-style maps have one size only.
Map newMap(GridPreset preset, QSize mapSize = {}, QSize cellSize = {});

} // namespace lozenge
