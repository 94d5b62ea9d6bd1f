// What an edit is: a function from a map and a selection to a result. Document::run() applies it.
#pragma once

#include "core/base/result.h"
#include "core/map/cell_set.h"
#include "core/map/map.h"

#include <QSet>

#include <functional>

namespace lozenge {

struct FloatingTiles;

struct Selection {
    int layerId = 0; ///< The current layer.
    CellSet cells;
    QSet<int> objects;                       ///< By id.
    QSet<int> otherLayers;                   ///< Selected along with the current one.
    std::shared_ptr<FloatingTiles> floating; ///< What was last dropped on the cells, and can be lifted off again.

    /// The current layer, then the others.
    QList<int> layers() const { return layerId == 0 ? QList<int>() : QList{layerId} + otherLayers.values(); }

    friend bool operator==(const Selection &, const Selection &) = default;
};

/// A short message, and the fix that it offers, if any.
struct Notice {
    QString text;
    QString fixLabel;
    std::function<void()> fix;
    bool isProblem = false;
};

/// What an edit made. A plain map converts to this. A change to one of its external tilesets is an edit of that file.
struct Edited {
    Edited(Map edited, std::optional<Selection> selected = {}) : map(std::move(edited)), selection(std::move(selected))
    {
    }

    Map map;
    std::optional<Selection> selection;
    std::vector<std::shared_ptr<const ObjectTemplate>> templates; ///< New values for their files.
    /// A change outside the map, such as to its place in a world, that is made and taken back with the step.
    std::function<void(bool forward)> effect;
    bool isFollowed = false;          ///< The followers have had their turn.
    QString refusal;                  ///< When not empty, it is shown and nothing is applied.
    std::function<void()> afterwards; ///< Called on the window's thread, in either case.
};

/// It may run on another thread, so it captures values only.
using Edit = std::function<Result<Edited>(Map map, Selection selection, Progress &progress)>;

/// The edit that applies change(Map &).
inline Edit changing(std::function<void(Map &)> change)
{
    return [change = std::move(change)](Map map, const Selection &, Progress &) {
        change(map);
        return map;
    };
}

/// Adds to an edit within its undo step, as rules do. It may run on another thread, so it captures values only.
using EditFollower = std::function<void(const Map &before, Map &after)>;

} // namespace lozenge
