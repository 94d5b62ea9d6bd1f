#pragma once

#include "core/fallout/game/game_art.h"

#include <QSet>

namespace lozenge::fallout {

/// What Fallout says about one map.
class FalloutGame final : public Game {
public:
    /// `map` is as its file holds it.
    FalloutGame(std::shared_ptr<const GameData> data, const Map &map, Unseen unseen = Unseen::Marked);
    /// Null when the map is for another game, or none.
    static const FalloutGame *of(const Map &map) { return dynamic_cast<const FalloutGame *>(map.game.get()); }

    const GameData &data() const { return *m_data; }
    const std::shared_ptr<const GameData> &sharedData() const { return m_data; }
    /// False when the pid's prototype has a tail of another length, unless the map came that way: then the
    /// prototypes are another game's.
    bool allowsTail(Word pid, int length, int version) const;

    Picture tile(Gid gid) const override { return m_art.tile(gid); }
    std::optional<ObjectArt> object(const Object &object, int turn) const override;
    std::vector<ArtFrame> animation(const Picture &picture) const override { return m_art.animation(picture); }
    std::shared_ptr<const LightMap> light(const Map &map, int elevation) const override;
    bool offersTile(Gid gid) const override;
    QString tileName(Gid gid) const override;
    QString searchText(const Object &object) const override;
    QString objectName(const Map &map, const Object &object) const override;
    PropertyTypes types(const Map &map) const override;
    std::vector<GameGrid> grids(const Map &map, int turn) const override;
    bool isBookkeeping(const QString &name) const override;
    void settle(const Map &before, Map &after) const override;
    CellSet blockedCells(const Map &map, const PlacedLayer &layer) const override;
    QStringList problems(const Map &map) const override;
    std::vector<Error> fileFaults() const override { return m_data->faults(); }
    std::shared_ptr<const Game> withoutMarkers(const Map &map) const override;
    std::shared_ptr<const Game> foundAnew(const Map &map, const QString &path,
                                          const QStringList &folders) const override;

private:
    struct KnownLight {
        std::vector<ObjectList> objects;
        std::shared_ptr<const LightMap> light;
    };

    void noteTails(const Properties &properties, int version);

    std::shared_ptr<const GameData> m_data;
    GameArt m_art;
    QSet<std::pair<Word, int>> m_tailsInFile;
    mutable std::mutex m_mutex;
    mutable std::array<KnownLight, kElevations> m_lights;
};

/// The files of the map's game. Without a game there are none.
const GameData &gameDataOf(const Map &map);

} // namespace lozenge::fallout
