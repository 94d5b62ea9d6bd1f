#pragma once

#include "core/fallout/game/game_data.h"

#include <QSet>

#include <bitset>
#include <map>

namespace lozenge::fallout {

/// The game's pictures, and the schematic's for any that are missing.
class GameArt : public ArtSource {
public:
    /// Whether blockers, lights and spatial scripts, which the game does not show, get markers.
    enum class Unseen : std::uint8_t { Marked, LeftOut };

    /// `map` is as its file holds it.
    GameArt(std::shared_ptr<const GameData> data, const Map &map, Unseen unseen = Unseen::Marked);
    /// Null when the map has no such art.
    static const GameArt *of(const Map &map) { return dynamic_cast<const GameArt *>(map.art.get()); }

    const GameData &data() const { return *m_data; }
    const std::shared_ptr<const GameData> &sharedData() const { return m_data; }
    Picture tile(Gid gid) const override;
    std::optional<ObjectArt> object(const Object &object, int turn) const override;

    /// False when the pid's prototype has a tail of another length, unless the map came that way: then the
    /// prototypes are another game's.
    bool allowsTail(Word pid, int length, int version) const;

private:
    using Key = std::array<int, 4>;

    void noteTails(const Properties &properties, int version);
    Picture gamePicture(Word fid, int direction, int frame, int turn) const;

    std::shared_ptr<const GameData> m_data;
    Unseen m_unseen;
    QSet<std::pair<Word, int>> m_tailsInFile;
    std::bitset<kTileIds> m_roofTiles; ///< The ids that the file has on more roof squares than floor squares.
    mutable std::mutex m_mutex;
    mutable QHash<Gid, Picture> m_tiles;
    mutable QHash<QString, Word> m_flags;
    mutable std::map<Key, Picture> m_frames;
    mutable std::map<Key, Picture> m_markers;
};

} // namespace lozenge::fallout
