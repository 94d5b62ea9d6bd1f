// The menu commands of the tile tools.
#pragma once

namespace lozenge {

class TileSettings;

/// Flipping, turning, random mode, brush size and stamp slots.
void addStampActions(TileSettings &settings);

} // namespace lozenge
