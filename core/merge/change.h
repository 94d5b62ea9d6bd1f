#pragma once

#include "core/map/cell_set.h"

#include <QString>

namespace lozenge {

/// One difference in meaning between two versions of a map.
struct Change {
    enum class Subject : std::uint8_t { Map, Tileset, Layer, Cells, Object };
    enum class Kind : std::uint8_t { Edited, Added, Removed, Moved };

    Subject subject = Subject::Map;
    Kind kind = Kind::Edited;
    int layerId = 0;
    int objectId = 0;
    CellSet cells;  ///< One area of them.
    QString owner;  ///< Such as: object 5 “door”.
    QString part;   ///< Such as: property “locked”. Empty when it is about the owner as a whole.
    QString before; ///< These two are empty for what has no short form.
    QString after;
    bool canRevert = true;

    /// What happened, without the owner.
    QString detail() const;
    QString text() const { return owner + ": " + detail(); }
    /// Whether both are about the same part of the same thing.
    bool isAbout(const Change &other) const;
};

/// A line for each thing that changed, or one for many alike.
QStringList summarize(const std::vector<Change> &changes);

} // namespace lozenge
