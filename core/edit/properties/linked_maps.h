#pragma once

#include "core/map/properties.h"

#include <QStringList>

namespace lozenge {

/// The map files that these properties name, at any depth, each once: as a file, or as a word of a text. A word is a
/// path from `folder`, which may be empty, and may lack its suffix.
QStringList mapsNamedBy(const Properties &properties, const QString &folder);

} // namespace lozenge
