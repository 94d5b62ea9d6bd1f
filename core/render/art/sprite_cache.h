#pragma once

#include "core/render/art/tile_catalog.h"
#include "core/render/raster/sprite.h"

#include <QHashFunctions>

#include <list>

namespace lozenge {

/// A tile's art at one scale.
struct TileSprite {
    /// Empty when the art is better drawn straight from its texture: it is large, or enlarged unevenly.
    std::optional<Sprite> sprite;
    Vec offset; ///< Added to the cell's centre, in pixels, before rounding down.
    bool confined = false;
    bool seeThrough = false;
};

/// The sprites of one catalogue at the last few scales. Several threads may ask for them at once.
class SpriteCache {
public:
    static constexpr std::size_t kMaxBytes = std::size_t{48} << 20;

    SpriteCache(TileCatalog &catalog, const Grid &grid) : m_catalog(catalog), m_grid(grid) {}

    /// Call between frames: past kMaxBytes it frees sprites, those of the oldest scale first.
    void setScale(double scale);
    /// The art is a still, not an animation.
    const TileSprite &tile(const TileArt &art)
    {
        const TileSprite *known = m_current->byIndex.value(static_cast<Gid>(art.index));
        return known ? *known : makeTile(art);
    }
    /// A short cut past the catalogue, for the tiles that rememberPlain() was told of. Null for others.
    const TileSprite *plain(Gid gid) const { return m_current->byGid.value(gid); }
    void rememberPlain(Gid gid, const TileSprite &sprite);
    /// The texture at this size; smoothed when the scale is under 1. Null when that is too large to keep.
    const Sprite *resized(const Texture &texture, int width, int height);

private:
    struct SizeKey {
        const Texture *texture;
        int width;
        int height;

        bool operator==(const SizeKey &) const = default;
    };
    struct SizeKeyHash {
        std::size_t operator()(const SizeKey &key) const noexcept
        {
            return std::hash<const Texture *>()(key.texture) + static_cast<std::size_t>(key.width * 8191 + key.height);
        }
    };
    struct Set {
        double scale = 1;
        Vec phase; ///< Where in its pixel a cell's centre lies, on the axes where all cells agree.
        Vec slack; ///< How far, in pixels, a sprite may be drawn from its true place.
        std::deque<TileSprite> tiles;
        GidTable<const TileSprite *> byIndex;
        GidTable<const TileSprite *> byGid;
        std::unordered_map<SizeKey, Sprite, SizeKeyHash> resized;
        std::size_t bytes = 0;
    };

    const TileSprite &makeTile(const TileArt &art);
    TileSprite scaledTile(const TileArt &art) const;

    TileCatalog &m_catalog;
    Grid m_grid;
    std::mutex m_mutex;    ///< For changing the current set.
    std::list<Set> m_sets; ///< The latest first.
    Set *m_current = nullptr;
};

} // namespace lozenge
