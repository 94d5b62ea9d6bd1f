// A map as one view shows it, in the terms that every engine's writer needs. Art comes from the compositor's own
// catalogue, so an export and the editor cannot disagree about it.
#pragma once

#include "core/base/result.h"
#include "core/map/property_types.h"
#include "core/render/art/tile_catalog.h"
#include "core/render/object_placer.h"

#include <QStringList>

#include <map>

namespace lozenge::engines {

/// One frame of some art.
struct Still {
    const Texture *texture = nullptr;
    WorldRect box; ///< From the cell's centre, on whole pixels of the world. A sprite's is its texture's, from zero.
    int milliseconds = 0;
    Picture picture; ///< What the texture was made from by flipping and stretching. Null when it took more.
    Gid flags = 0;

    /// Whether the picture can be drawn as it is.
    bool isPlain() const;
};

/// What a gid, or a game's object, shows.
struct Figure {
    Gid gid = 0;
    std::vector<Still> stills; ///< Empty when there is no such tile.
    WorldRect box;             ///< Around the stills.
    double depth = 0;          ///< From its cell's centre down to where it is sorted.
};

struct StagedObject {
    Object object;                  ///< With the class and properties that it inherits.
    PlacedObject placed;            ///< Without the layer's offset. `box` is the picture's, where there is one.
    const Figure *figure = nullptr; ///< Null for shapes and text.
    bool wasCell = false;
};

/// A layer that is not a group, with all that its groups add to it.
struct StagedLayer {
    const Layer *source = nullptr;
    QString name;
    LayerKind kind = LayerKind::Tiles;
    std::vector<const Layer *> groups; ///< Outermost first.
    std::size_t wholeGroups = 0;       ///< How many of them can stay groups. Sorting takes the rest apart.
    Vec offset;
    Vec parallax;
    double opacity = 1;
    QColor tint;
    bool visible = true;
    bool sortsAlone = false; ///< The editor does not sort it, but it is where walkers belong.
    int sorting = 0;         ///< Neighbours that share a number other than 0 are drawn together, by depth.
    double depth = 0;        ///< Added to its tiles' own.

    TileData cells;                    ///< In the stage's cells.
    std::vector<Gid> gids;             ///< Those in use, rising. Each has art.
    std::vector<StagedObject> objects; ///< Back to front.
    WorldRect imageBox;
};

class Stage {
public:
    /// `fromZero` renumbers the cells so that none is negative; a turned map's always are. Throws Error when art is
    /// missing.
    Stage(const Map &map, const PropertyTypes &types, const View &view, bool fromZero);
    Q_DISABLE_COPY_MOVE(Stage)

    const Map &map() const { return m_map; }
    int turn() const { return m_turn; }
    /// Where the stage's cells are in the exported world.
    const Grid &grid() const { return m_grid; }
    /// The size of a cell's box, as it is drawn.
    QSize cellSize() const;
    /// No engine has an oblique grid. The tile layers of such a map are object layers here.
    bool hasEngineGrid() const;
    CellRect extent() const { return m_extent; }
    /// The map's cell that the stage calls 0,0. It means nothing on a turned map.
    Cell firstCell() const { return m_first; }
    WorldRect bounds() const { return m_grid.bounds(m_extent); }
    /// Where the camera's centre has to be for parallax to move nothing.
    Vec parallaxOrigin() const { return m_map.parallaxOrigin + m_move; }
    /// 1 where nobody can walk.
    const TileData &blocked() const { return m_blocked; }

    /// With the defaults of the class that they lack, also within their members. A game has no project file to ask.
    Properties withDefaults(const QString &className, Properties properties, int depth = 0) const;

    const Figure &cellFigure(Gid gid);
    /// Whether the art keeps within its cell's outline.
    bool liesFlat(Gid gid);
    /// Whether the order in which the layer's tiles are drawn can show.
    bool overlaps(const StagedLayer &layer);
    /// Makes an object of each tile, in drawing order.
    void turnIntoSprites(StagedLayer &layer);
    /// Notes what the game will not show as the editor does.
    void note(const QString &sentence);

    std::vector<StagedLayer> layers; ///< Bottom first.
    QStringList notes;

private:
    void placeCells(bool fromZero);
    Cell staged(Cell own) const;
    void addLayers(const std::vector<PlacedLayer> &placed);
    StagedLayer stageLayer(const PlacedLayer &placed);
    void stageCells(StagedLayer &layer, CellRect limits);
    void stageObjects(StagedLayer &layer, const PlacedLayer &placed);
    std::optional<StagedLayer> splitOffGround(StagedLayer &layer);
    const Figure &spriteFigure(const TileArt &art, Gid shown, const Picture &picture);
    std::vector<Still> stillsOf(const TileArt &art, Gid gid, const Picture &picture) const;
    void inherit(Object &object) const;
    bool hasArt(Gid gid, const Layer &layer);
    void sortTallestLayer();
    void findBlocked();

    Map m_map;
    PropertyTypes m_types;
    int m_turn;
    Grid m_unturned;
    Grid m_turned;
    Grid m_grid;
    Vec m_move; ///< From the view's world to the exported one.
    Cell m_first;
    CellRect m_extent;
    TileData m_blocked;
    TileCatalog m_catalog;
    std::unordered_map<Gid, Figure> m_cellFigures;
    std::map<const TileArt *, Figure> m_spriteFigures;
};

/// The tile's record; null when it has none.
const Tile *recordOf(const Map &map, Gid gid);

} // namespace lozenge::engines
