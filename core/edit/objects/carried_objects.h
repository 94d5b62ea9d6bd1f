// Objects on their way to another place or map. Moves, the clipboard and stamps all come through here.
#pragma once

#include "core/base/result.h"
#include "core/edit/tiles/symmetry.h"
#include "core/map/view.h"
#include "core/project/document.h"

#include <QPointer>

namespace lozenge {

class Placer;

/// Some objects of a map. It shares that map's data, so making one costs nothing.
struct CopiedObjects {
    Map source;
    QSet<int> ids;
    QPointer<Document> document;
    Cell held; ///< The cell by which they are carried, when they go with tiles.
    /// Only then do references to objects that were left behind still mean something.
    bool staysInMap = false;

    bool empty() const { return ids.isEmpty(); }
    CopiedObjects goingTo(const Document &target) const;
};

/// The shown objects of these layers that belong to the cells: pictures and points that stand on one, and shapes that
/// lie within them, give or take half a cell.
QSet<int> objectsOnCells(const Map &map, const std::vector<int> &layerIds, const CellSet &cells);
/// The cell in which the middle of each one is.
CellSet cellsUnderObjects(const Map &map, const QSet<int> &ids);

struct CopyTarget {
    View view;
    int layerId = 0; ///< Layers that are missing are made above this one.
    /// Otherwise each goes on the layer like its own.
    bool allOnThatLayer = false;
    bool cutAtEdges = false;
};

/// Gives `object` its place on the layer of `after`. It is a copy of `was`, which `before` measures.
using ObjectMover = std::function<void(const Placer &before, const Object &was, const Placer &after, Object &object)>;

/// Returns the copies' ids. Tilesets come along, and references among the copies follow them. After a failure the map
/// is half changed and must be dropped.
Result<QSet<int>> addCopies(Map &map, const CopiedObjects &copied, const CopyTarget &target, const ObjectMover &move);
/// As that, with the held cell in `at`. Those that would be off the map are left out, as tiles are.
Result<QSet<int>> dropCopies(Map &map, const CopiedObjects &copied, Cell at, int layerId, int elevation);
/// For a map that has these very objects: they become as they are in `copied.source`, with the held cell in `at`.
Result<> moveObjects(Map &map, const CopiedObjects &copied, Cell at);

/// Turned or mirrored, so that what was in the held cell is in `to`. `change` is on the grid after `viewTurn` steps.
CopiedObjects reorientedObjects(CopiedObjects copied, int viewTurn, const Reorientation &change, Cell to);

} // namespace lozenge
