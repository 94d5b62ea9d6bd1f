// Pictures of maps for cards and dialogs. They are slow, and safe on any thread.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// A few painted cells of a map from newMap(), with their outlines, on a transparent background.
QImage gridPreview(Map blank, QSize size);
/// The middle of these cells, filling the picture. Empty cells mean the whole map.
QImage closeUpPreview(const Map &map, CellRect cells, QSize size);

} // namespace lozenge
