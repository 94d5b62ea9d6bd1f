// What a game says about a map that is made for it.
#pragma once

#include "core/base/result.h"
#include "core/map/cell_set.h"
#include "core/map/property_types.h"
#include "core/map/view.h"

#include <functional>

namespace lozenge {

struct ObjectArt {
    Picture picture;   ///< Null to show nothing.
    bool flat = false; ///< Lies on the ground, under all objects of its layer that are not flat.
};

struct ArtFrame {
    Picture picture;
    int milliseconds = 0;
};

/// The light that a map's own lamps cast on one elevation.
struct LightMap {
    /// Grayscale8, a pixel for each cell: 255 is daylight.
    QImage levels;
    /// From the image's coordinates, in which pixels' centres are whole numbers, to the unturned world.
    Affine toWorld;
};

/// A grid whose cells the game numbers.
struct GameGrid {
    QString name;
    Grid seen; ///< Turned with the view, and with the map's columns and rows.
    Grid own;  ///< Unturned, and with the game's.
    int count = 0;
    std::function<int(Cell)> numberOf; ///< A cell of `seen`; -1 off the map.
    std::function<Cell(int)> cellOf;
    std::function<QString(Cell)> remark; ///< May be empty.
};

/// All that code outside a game's own folders knows of it. Its files are read when first needed. Called from several
/// threads. The same question must give the same QImage each time, as caches know an image by its cacheKey().
class Game {
public:
    virtual ~Game() = default;

    /// For a tile that has no image in the map's tilesets. `gid` has no flags. Null when there is none.
    virtual Picture tile(Gid gid) const = 0;
    /// For an object without a gid, in a view turned by `turn`. Empty to have it drawn as its shape.
    virtual std::optional<ObjectArt> object(const Object &object, int turn) const = 0;
    /// The loop that plays in place of a picture from those two; its frames have that size. Empty for a still one.
    virtual std::vector<ArtFrame> animation(const Picture & /*picture*/) const { return {}; }
    /// Null when the game has no lighting. It is the same object for as long as the elevation's objects are.
    virtual std::shared_ptr<const LightMap> light(const Map & /*map*/, int /*elevation*/) const { return {}; }

    /// Whether palettes list a tile whose picture comes from tile().
    virtual bool offersTile(Gid /*gid*/) const { return true; }
    /// These three are empty when the game has no word for it.
    virtual QString tileName(Gid /*gid*/) const { return {}; }
    virtual QString objectName(const Map & /*map*/, const Object & /*object*/) const { return {}; }
    /// What a search should find the object by besides, such as the names of what it carries.
    virtual QString searchText(const Object & /*object*/) const { return {}; }
    virtual PropertyTypes types(const Map & /*map*/) const { return {}; }
    virtual std::vector<GameGrid> grids(const Map & /*map*/, int /*turn*/) const { return {}; }

    /// Whether a property of this name, at any depth, only keeps the file's layout. A merge passes over those.
    virtual bool isBookkeeping(const QString & /*name*/) const { return false; }
    /// See settleEdit().
    virtual void settle(const Map & /*before*/, Map & /*after*/) const {}
    /// The cells of this layer's grid that the game lets nobody enter.
    virtual CellSet blockedCells(const Map & /*map*/, const PlacedLayer & /*layer*/) const { return {}; }
    /// What the game would trip over, a sentence each.
    virtual QStringList problems(const Map & /*map*/) const { return {}; }
    /// Of the game's files that were asked for so far, those that are damaged or missing.
    virtual std::vector<Error> fileFaults() const { return {}; }

    /// The game as the player sees it, without the markers that only an editor shows. Null when that is this one.
    virtual std::shared_ptr<const Game> withoutMarkers(const Map & /*map*/) const { return {}; }
    /// The game with its files looked for again, in these folders and around the map's path.
    virtual std::shared_ptr<const Game> foundAnew(const Map & /*map*/, const QString & /*path*/,
                                                  const QStringList & /*folders*/) const
    {
        return {};
    }
};

/// Lets the map's game finish an edit: it adopts new objects, giving them ids and slots of their own, and makes
/// fields follow those that they depend on. A document does this for every edit. A map that was loaded anew, and so
/// has another Game, is left as it is.
inline void settleEdit(const Map &before, Map &after)
{
    if (after.game && after.game == before.game)
        after.game->settle(before, after);
}

} // namespace lozenge
