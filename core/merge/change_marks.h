#pragma once

#include "core/edit/tool.h"
#include "core/merge/merge.h"

namespace lozenge {

/// Shows changes on the map: what came in green, what went in red, and the rest in the accent colour.
class ChangeMarks {
public:
    /// `comparison` is of some version with `after`. Both must outlive this.
    ChangeMarks(const Comparison &comparison, const Map &after, const View &view);

    /// None for what the view does not show, and for a change that has no place.
    void append(std::vector<Mark> &marks, const Change &change, WorldRect visible) const;
    /// Empty for a change that has no place.
    WorldRect boundsOf(const Change &change) const;

private:
    struct Side {
        const Map *map;
        QHash<int, PlacedLayer> layers;
        QHash<int, std::pair<int, const Object *>> objects; ///< The changed ones by id, each with its layer's.

        std::vector<WorldPoint> outlineOf(int objectId) const;
    };

    Side m_before;
    Side m_after;
};

} // namespace lozenge
