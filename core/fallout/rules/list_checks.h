#pragma once

#include "core/map/map.h"

#include <QStringList>

namespace lozenge::fallout {

/// The scripts, prototypes, items' art and maps that the map names and the game's lists lack, a sentence each. The game
/// would read past its lists, or refuse the map. A list that is not at hand raises nothing.
QStringList beyondTheLists(const Map &map);

} // namespace lozenge::fallout
