// First guesses at how an image is cut into tiles and how they stand on a cell.
#pragma once

#include "core/edit/new_map.h"

namespace lozenge {

/// A sheet of `image`, which has pixels, named after its file. The tile size comes from a size in that name, from
/// regular gaps, or from where the picture breaks; `cell` settles what they leave open, and may be empty.
Tileset guessSheet(const ImageRef &image, QSize cell);

/// The offset that stands the tileset's art on the middle of a cell.
QPoint guessTileOffset(const Tileset &tileset, const GridSpec &spec);

/// The cell that the tileset's ground would fill on such a grid.
QSize guessCellSize(const Tileset &tileset, GridPreset preset);
/// The map's kind of grid, if it has only the starter art and nothing placed, so that its cells can still change.
std::optional<GridPreset> untouchedPreset(const Map &map);
/// For a new map of this tileset.
GridSpec guessGrid(const Tileset &tileset);
/// Tells other editors to show the tileset's marks and collision shapes on diamonds, if the cells are such.
void takeCellShape(Tileset &tileset, const GridSpec &spec);
/// The first one that is not blank.
int firstDrawnTile(const Tileset &tileset);

/// Whether most tiles fill their width and narrow to a point at the bottom.
bool looksIsometric(const Tileset &tileset);

/// The box around the pixels that are not transparent, from the picture's top-left. Empty for a blank one.
QRect opaqueBounds(const Picture &picture);

} // namespace lozenge
