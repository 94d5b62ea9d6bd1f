#pragma once

#include "core/map/cell_set.h"
#include "core/map/view.h"

#include "core/map/property_types.h"
#include <QSet>

namespace lozenge {

/// Everything besides the map and the camera that decides what is drawn, and so what can be hit.
struct Look {
    View view;
    qint64 milliseconds = 0; ///< The animations' clock.
    int focusLayer = 0;      ///< When not 0, all but this layer or group is dimmed.
    /// Art that stands in front of this point, and hides it, is faded.
    std::optional<WorldPoint> reveal;
    QSet<QString> hiddenClasses; ///< Objects of these classes are left out.
    int cutAwayLayer = 0;        ///< A tile layer of which `cutAway` is left out.
    CellSet cutAway;
    /// The light that falls everywhere, from 0 to 1. Below 1, the lamps of a game's map show.
    double ambientLight = 1;
    ClassColors classColors; ///< For shapes, in place of their layer's colour.

    friend bool operator==(const Look &, const Look &) = default;
};

} // namespace lozenge
