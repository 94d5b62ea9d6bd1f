// The kinds of object that can be placed on a Fallout map.
#pragma once

#include "core/fallout/game/game_data.h"

namespace lozenge::fallout {

struct CatalogueEntry {
    Object object;   ///< For Brush::object.
    QString name;    ///< The game's, else its art's, else its sort and number.
    QString details; ///< Its art's file and its pid.
    int uses = 0;    ///< In the map, inventories included.
};

/// The game's prototypes where they are at hand, every other kind that the map holds, and exit grids, the scroll
/// blocker and a spatial script; by pid. It reads every prototype, so it may take a second.
std::vector<CatalogueEntry> catalogue(const Map &map, Progress *progress = nullptr);
/// Whether each word of the query is in the entry's name, details or class.
bool matches(const CatalogueEntry &entry, const QString &query);

/// What the catalogue calls such an object. Empty when it is not one of Fallout's.
QString kindName(const Map &map, const Object &object);
/// Such as "door", "container" or "wall".
QString sortName(const Map &map, const Object &object);
/// The names of its script, of all that it carries, and of their scripts.
QString hiddenWords(const GameData &game, const Properties &properties);

/// As in the catalogue. Empty when there is no prototype, which exit grids and the scroll blocker do not need.
std::optional<Object> newObject(const Map &map, Word pid);

} // namespace lozenge::fallout
