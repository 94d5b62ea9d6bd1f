#pragma once

#include "core/map/map.h"
#include "core/render/art/cell_shape.h"
#include "core/render/art/gid_table.h"
#include "core/render/art/texture.h"

#include <deque>

namespace lozenge {

/// How a picture lies on its cell.
struct CellFit {
    bool confined = false;   ///< Nothing of it is outside the outline.
    bool touchesRim = false; ///< It reaches the outline, where it may have to join its neighbour.
    bool fillsRim = false;   ///< It is opaque all around the outline.
    bool seeThrough = false; ///< It is translucent where it meets its neighbours, so an overlap would show.
    double top = 0;          ///< Of its visible pixels, from the cell's centre.
    bool raisedFace = false; ///< It has an opaque copy of the outline at its top, as a block does.
};

/// What one gid shows, in a view with one turn.
struct TileArt {
    struct Frame {
        const TileArt *art = nullptr;
        qint64 end = 0; ///< Milliseconds into the loop.
    };

    const Texture *texture = nullptr;
    WorldRect box;         ///< From the cell's centre. An animation's holds all its frames.
    std::size_t index = 0; ///< Counts the catalogue's art.
    std::vector<Frame> frames;
    double depth = 0; ///< From its cell's centre down to where it is sorted.

    const TileArt &at(qint64 milliseconds) const { return frames.empty() ? *this : *frameAt(milliseconds).art; }
    /// When the frame shown at this time gives way. Empty when it never does.
    std::optional<qint64> nextChange(qint64 milliseconds) const;

private:
    qint64 timeInLoop(qint64 milliseconds) const;
    const Frame &frameAt(qint64 milliseconds) const;
};

/// Finds the art of gids for one set of tilesets, one grid and one turn. What it returns lives as long as it does.
/// Several threads may ask at once.
class TileCatalog {
public:
    /// Beyond this many different gids, the rest are drawn as placeholders.
    static constexpr std::size_t kMaxArt = 1 << 19;
    /// Art further than this many cells from its own may be left out.
    static constexpr int kMaxReach = 512;

    TileCatalog(const Map &map, int turn);
    bool suits(const Map &map, int turn) const;

    /// The gid is not 0.
    const TileArt &art(Gid gid)
    {
        const TileArt *known = m_byGid.value(gid);
        return known ? *known : learn(gid);
    }
    /// The frames of a tile object. Their boxes mean nothing.
    const TileArt &objectArt(Gid gid);
    /// Likewise, for a picture that has no gid.
    const TileArt &pictureArt(const Picture &picture);
    const CellFit &fit(const TileArt &art)
    {
        const CellFit *known = m_fitByIndex.value(static_cast<Gid>(art.index));
        return known ? *known : measure(art);
    }
    const Texture &missingPicture();

    TextureStore &textures() { return m_textures; }
    const CellShape &shape() const { return m_shape; }
    /// Holds the box of any art.
    WorldRect reach() const { return m_reach; }
    bool hasAnimations() const { return m_hasAnimations; }
    /// Whether some art is sorted by another cell than its own.
    bool hasTurnedFootprints() const { return m_hasFootprints && m_turn != 0; }

private:
    const TileArt &learn(Gid gid);
    TileArt *makeArt(Gid gid, Vec shift);
    TileArt &makeStill(const Picture &picture, Gid gid, QSize tileSize, Vec shift);
    const TileArt &missingTile();
    const TileArt &missingObject();
    const CellFit &measure(const TileArt &art);
    void survey(const Tileset &tileset);

    Map m_map; ///< Without layers.
    int m_turn;
    Grid m_grid;
    CellShape m_shape;
    TextureStore m_textures;
    std::mutex m_mutex; ///< For the art and its tables.
    std::deque<TileArt> m_art;
    std::deque<CellFit> m_fits;
    GidTable<const CellFit *> m_fitByIndex;
    GidTable<const TileArt *> m_byGid;
    GidTable<const TileArt *> m_byObjectGid;
    std::unordered_map<const Texture *, const TileArt *> m_byTexture;
    const TileArt *m_missingTile = nullptr;
    const TileArt *m_missingObject = nullptr;
    WorldRect m_reach;
    bool m_hasAnimations = false;
    bool m_hasFootprints = false;
};

inline std::optional<qint64> earliest(std::optional<qint64> a, std::optional<qint64> b)
{
    return a && b ? std::min(a, b) : std::max(a, b);
}

/// The largest box of that shape in the middle of `box`.
WorldRect fittedWithin(WorldRect box, QSize shape);

} // namespace lozenge
