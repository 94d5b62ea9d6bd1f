// Finding, adding and removing a map's objects.
#pragma once

#include "core/map/view.h"

#include <QSet>

#include <functional>

namespace lozenge {

/// Where an object is stored. It stays good for as long as no object is added, removed or reordered.
struct ObjectSlot {
    int layerId = 0;
    int index = 0;

    friend bool operator==(ObjectSlot, ObjectSlot) = default;
};

/// Bottom layer first, then in file order. Takes at most one pass over the map's objects.
std::vector<ObjectSlot> findObjects(const Map &map, const QSet<int> &ids);
const Object &objectAt(const Map &map, ObjectSlot slot);
/// Null when there is none.
const Object *findObject(const Map &map, int id);

/// The one way to change an object: an instance of a template comes to override the fields that change.
void editObject(Map &map, ObjectSlot slot, const std::function<void(Object &)> &change);
/// Gives it a fresh id, which is returned.
int addObject(Map &map, int layerId, Object object);
void removeObjects(Map &map, const QSet<int> &ids);

/// Whether the layer's objects keep to cells of its own, as on Fallout's hexes.
bool hasOwnGrid(const Layer &layer);

/// The layer that new objects go on: the current one if it suits, else the top one that the view shows, else a new
/// one. `freeShapes` rules out layers with a grid of their own. When the current layer is a stack, it is that stack's
/// on `level`.
int ensureObjectLayer(Map &map, const View &view, int currentLayerId, bool freeShapes = false, int level = 0);
/// Puts it on top of the view's elevation or, without elevations, of the map.
void addLayerOnTop(Map &map, const View &view, Layer layer);

/// Front first. Each word of the query must be the object's id, or be found in its title, its class, its layer's name,
/// its template's file name or a property's name or value.
std::vector<ObjectSlot> searchObjects(const Map &map, const QString &query);

/// Its name, else the game's name for it, else its class, else its tile's name or its shape.
QString objectTitle(const Map &map, const Object &object);
QString shapeName(ObjectShape shape);

} // namespace lozenge
