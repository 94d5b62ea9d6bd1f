#pragma once

#include "core/geometry/grid_kinds.h"
#include "core/map/layer.h"
#include "core/map/tileset.h"

namespace lozenge {

class Game;

/// The tileset and local id behind a gid.
struct TileRef {
    const MapTileset *entry = nullptr;
    int id = 0;

    explicit operator bool() const { return entry != nullptr; }
    const Tileset &tileset() const { return *entry->tileset; }
};

/// A whole map, as a value. Copies share their cells, objects, tilesets and images, so a copy is a snapshot that
/// costs microseconds: undo, previews and background saves all work on copies.
struct Map {
    GridSpec spec;
    int width = 0; ///< Cells. No limit on an infinite map.
    int height = 0;
    bool infinite = false;
    QString className;
    QColor background; ///< Invalid when there is none.
    Vec parallaxOrigin;
    int nextLayerId = 1;
    int nextObjectId = 1;
    std::vector<MapTileset> tilesets; ///< By rising first gid.
    std::vector<Layer> layers;        ///< Bottom first.
    Properties properties;
    ForeignData foreign;
    std::shared_ptr<const Game> game; ///< Null unless the map is made for one that we know. Not saved.

    /// From Tiled's frame to the world's: the property lozenge.origin, "x,y".
    Vec origin() const;
    /// The unturned grid of the tile layers, in the world frame.
    Grid grid() const;
    /// From stored object coordinates to the unturned world.
    Affine objectProjection() const;
    bool contains(Cell cell) const { return infinite || CellRect{0, 0, width, height}.contains(cell); }
    /// The map's size or, when it is infinite, the cells in use on any layer.
    CellRect extent() const;

    const Layer *findLayer(int id) const;
    Layer *findLayer(int id);
    /// The list that holds this layer: `layers`, or a group's children. Null when there is no such layer.
    std::vector<Layer> *siblingsOf(int id);
    /// The group that holds it; null at the top level.
    const Layer *parentOf(int id) const;
    /// Every layer, bottom first, each group before its children.
    std::vector<const Layer *> allLayers() const;
    std::vector<Layer *> allLayers();
    /// A layer with a fresh id and the map's cell encoding, not yet inserted.
    Layer makeLayer(LayerKind kind, QString name);

    /// Flags are ignored. The id may be one that the tileset does not have.
    TileRef tileRef(Gid gid) const;
    /// From its tileset, else from `game`. Null when neither has it.
    Picture picture(Gid gid) const;
    /// Appends it past every gid in use, and returns its first gid.
    Gid addTileset(Cow<Tileset> tileset);

    bool operator==(const Map &other) const;
};

} // namespace lozenge
