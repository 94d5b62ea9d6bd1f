#pragma once

#include "core/map/picture.h"

#include <QMap>

namespace lozenge {

struct Frame {
    int tile = 0;
    int milliseconds = 0;
    ForeignData foreign;

    friend bool operator==(const Frame &, const Frame &) = default;
};

/// What a tileset says about one tile. Most tiles of an atlas have no such record.
struct Tile {
    QString className;
    double probability = 1;
    ImageRef image;  ///< In collections.
    QRect imageRect; ///< Null for the whole image.
    QList<Frame> animation;
    ObjectList collision; ///< Positions are pixels from the picture's top-left.
    Properties properties;
    ForeignData foreign;

    bool operator==(const Tile &other) const;
};

/// One kind of ground in a terrain set.
struct Terrain {
    QString name;
    QString className;
    QColor color;
    int tile = -1;
    double probability = 1;
    Properties properties;
    ForeignData foreign;

    friend bool operator==(const Terrain &, const Terrain &) = default;
};

/// Tiled's wang id: clockwise from the top edge, edges and corners in turn. 0 is unset, n is terrains[n - 1].
/// A set with the property lozenge.sides = 6 uses the first six values for a hexagon's six edges or corners.
using TerrainMarks = std::array<std::uint8_t, 8>;

enum class TerrainSetType : std::uint8_t { Corner, Edge, Mixed };

struct TerrainSet {
    QString name;
    QString className;
    TerrainSetType type = TerrainSetType::Corner;
    int tile = -1;
    QList<Terrain> terrains;
    QMap<int, TerrainMarks> marks; ///< By tile id.
    Properties properties;
    ForeignData foreign;

    friend bool operator==(const TerrainSet &, const TerrainSet &) = default;
};

enum class ObjectAlignment : std::uint8_t {
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight
};

/// The ways in which terrain painting may reuse a tile.
struct TileTransformations {
    bool flipHorizontally = false;
    bool flipVertically = false;
    bool rotate = false;
    bool preferUntransformed = false;

    friend bool operator==(const TileTransformations &, const TileTransformations &) = default;
};

/// A sheet gained or lost columns, and its tiles were renumbered to keep their places in the image.
struct ColumnChange {
    int from = 1;
    int to = 1;

    friend bool operator==(ColumnChange, ColumnChange) = default;
};

/// An atlas cut from one image, or a collection with an image for each tile.
struct Tileset {
    FileRef source;    ///< Empty when it is embedded in the map.
    QString loadError; ///< Why `source` could not be read. Such a tileset is kept as a reference and never written.
    QString name;
    QString className;
    QSize tileSize;
    int spacing = 0;
    int margin = 0;
    int declaredTileCount = 0; ///< The file's word; the image overrides it.
    int declaredColumns = 0;
    QPoint tileOffset;
    ObjectAlignment objectAlignment = ObjectAlignment::Unspecified;
    bool renderAtGridSize = false;
    bool preserveAspect = false;
    bool isometricGrid = false; ///< How marks and collision shapes are shown, with `gridSize`.
    QSize gridSize;
    TileTransformations transformations;
    ImageRef image;
    QMap<int, Tile> tiles;
    QList<int> tileOrder; ///< The file's order of `tiles`, which is a collection's display order.
    QList<TerrainSet> terrainSets;
    Properties properties;
    ForeignData foreign;
    /// Since it was first read, and not saved. Two versions differ in these by how their ids differ: see gids.h.
    QList<ColumnChange> renumberings;

    bool isAtlas() const { return !image.empty(); }
    int columns() const;
    /// What its ids count in: the columns of the image as the tileset declares it, which may have changed since.
    int numberedColumns() const;
    int tileCount() const;
    /// One more than the highest id in use.
    int idLimit() const;
    bool hasTile(int id) const;
    /// In display order.
    QList<int> tileIds() const;
    const Tile *tile(int id) const;
    /// Makes the record if there is none.
    Tile &editTile(int id);
    /// Null when the tile or its image is missing.
    Picture picture(int id) const;

    bool operator==(const Tileset &other) const;
};

/// A tileset's place in a map's numbering.
struct MapTileset {
    Gid firstGid = 1;
    Cow<Tileset> tileset;
    ForeignData foreign;
    bool borrowed = false; ///< It came with the brush from another map, and stays only if it gets used.

    friend bool operator==(const MapTileset &, const MapTileset &) = default;
};

/// A template file. The gid of its object is in the numbering of its own tileset reference.
struct ObjectTemplate {
    FileRef file;
    QString loadError;
    Object object;
    std::optional<MapTileset> tileset;
    ForeignData foreign;

    friend bool operator==(const ObjectTemplate &, const ObjectTemplate &) = default;
};

} // namespace lozenge
