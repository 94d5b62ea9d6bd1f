// The kinds of object that can be placed on a Fallout map.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge::fallout {

struct CatalogueEntry {
    Object object;   ///< For Brush::object.
    QString name;    ///< The game's, else its art's, else its sort and number.
    QString details; ///< Its pid and its art's file.
    int uses = 0;    ///< In the map, inventories included.
};

/// The game's prototypes where they are at hand, every other kind that the map holds, and exit grids, the scroll
/// blocker and a spatial script; by pid. It reads every prototype, so it may take a second.
std::vector<CatalogueEntry> catalogue(const Map &map, Progress *progress = nullptr);
/// Whether each word of the query is in the entry's name, details or class.
bool matches(const CatalogueEntry &entry, const QString &query);

/// What the catalogue calls such an object. Empty when it is not one of Fallout's.
QString kindName(const Map &map, const Object &object);

/// Whether it is of a kind that can be put in an inventory.
bool isItem(const Object &object);
/// Gives one such item to each of these objects that is an item or a critter. One that it already has is stacked.
/// Returns how many took it.
int addToInventories(Map &map, const QList<int> &holders, const Object &item);

} // namespace lozenge::fallout
