// The game can load a map only when data/maps.txt lists it, and takes its variables from a .gam file beside it.
#pragma once

#include "core/base/result.h"
#include "core/fallout/game/game_text.h"
#include "core/map/map.h"

namespace lozenge::fallout {

/// The files to write, in the game or mod whose `maps` folder holds the map.
struct Enrolment {
    struct File {
        QString path;
        QByteArray bytes;
    };

    int number = 0;
    /// All that the game's list held, byte for byte, and the entry. Empty when the map is listed already.
    std::optional<File> list;
    /// Empty when the game has one for this map.
    std::optional<File> variables;
};

/// Of `entry`, the name and the music count. Nothing is written.
Result<Enrolment> planEnrolment(const Map &map, const QString &mapPath, const ListedMap &entry);
Result<> enrol(const Enrolment &plan);

} // namespace lozenge::fallout
