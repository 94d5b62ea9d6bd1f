#pragma once

#include "core/fallout/game/frm_pictures.h"

#include <bitset>
#include <map>

namespace lozenge::fallout {

/// Whether blockers, lights and spatial scripts, which the game does not show, get markers.
enum class Unseen : std::uint8_t { Marked, LeftOut };

/// The game's pictures, and the schematic's for any that are missing. Its functions are those of Game.
class GameArt {
public:
    /// `data` must outlive it.
    GameArt(const GameData &data, const Map &map, Unseen unseen);

    Picture tile(Gid gid) const;
    std::optional<ObjectArt> object(const Object &object, int turn) const;
    std::vector<ArtFrame> animation(const Picture &picture) const;

private:
    using Key = std::array<int, 4>;

    /// Also keeps the loop that starts with it.
    Picture firstFrame(const PictureKey &key) const;
    Picture gamePicture(PictureKey key, int turn) const;

    const GameData &m_data;
    Unseen m_unseen;
    std::bitset<kTileIds> m_roofTiles; ///< The ids that the file has on more roof squares than floor squares.
    mutable std::mutex m_mutex;
    mutable QHash<Gid, Picture> m_tiles;
    mutable QHash<QString, Word> m_flags;
    mutable std::map<std::pair<PictureKey, int>, Picture> m_frames; ///< By key and turn.
    mutable QHash<qint64, std::vector<ArtFrame>> m_loops;           ///< By their first image's cache key.
    mutable std::map<Key, Picture> m_markers;
};

} // namespace lozenge::fallout
