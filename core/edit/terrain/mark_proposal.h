// Reading terrain marks off the art.
#pragma once

#include "core/map/map.h"

#include <QMap>
#include <QTransform>

namespace lozenge {

/// From a cell's centre to the pixels of a tile that is drawn in it. Art that does not cover its cell gets the cell at
/// its own size.
QTransform cellInPicture(const Map &map, QSize size, QPoint offset);

struct ProposedMarks {
    TerrainMarks marks{};
    bool doubtful = false;
};

/// For each of the set's terrains, a tile that is marked with it and nothing else; -1 where there is none.
QList<int> wholeTiles(const TerrainSet &set);
/// By tile id, for the tiles without marks that look like the wholeTiles(). For any thread.
QMap<int, ProposedMarks> proposeMarks(const Map &map, const Tileset &tileset, const TerrainSet &set);

} // namespace lozenge
