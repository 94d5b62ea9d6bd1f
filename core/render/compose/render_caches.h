#pragma once

#include "core/render/art/sprite_cache.h"
#include "core/render/compose/block_culler.h"
#include "core/render/compose/object_index.h"
#include "core/render/compose/overview.h"

namespace lozenge {

/// All that is kept for one set of tilesets, one grid and one turn.
struct ArtSet {
    ArtSet(const Map &map, int turn)
        : catalog(map, turn), sprites(catalog, map.grid()), overviews(catalog, map.grid().turned(turn)),
          blocks(catalog, map.grid().turned(turn))
    {
    }

    TileCatalog catalog;
    SpriteCache sprites;
    Overviews overviews;
    BlockCuller blocks;
    std::map<int, ObjectIndex> objects; ///< By layer id.
};

class RenderCaches {
public:
    std::shared_ptr<ArtSet> artFor(const Map &map, int turn)
    {
        const auto suits = [&](const std::shared_ptr<ArtSet> &set) { return set && set->catalog.suits(map, turn); };
        if (!suits(m_latest)) {
            std::swap(m_latest, m_earlier);
            if (!suits(m_latest))
                m_latest = std::make_shared<ArtSet>(map, turn);
        }
        return m_latest;
    }

private:
    /// Two, for two cameras that are turned differently.
    std::shared_ptr<ArtSet> m_latest;
    std::shared_ptr<ArtSet> m_earlier;
};

} // namespace lozenge
