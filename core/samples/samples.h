// Maps made by code, which the welcome screen opens as copies.
#pragma once

#include "core/edit/new_map.h"

namespace lozenge {

struct Sample {
    QString id;
    QString title;
    QString summary;           ///< A few words, under the title.
    std::function<Map()> make; ///< May run on any thread.
    QStringList actions;       ///< The ids of the actions to trigger once it is open.
    CellRect closeUp;          ///< What the thumbnail and the first view show. Empty for the whole map.
    QSize worldPieces;         ///< When not empty, it opens as a world of so many maps across and down.
};

std::vector<Sample> samples();

/// Paints a few cells of a new map, to show what its grid looks like. Returns those cells.
CellRect paintVignette(Map &map);

} // namespace lozenge
