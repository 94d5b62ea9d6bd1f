// States of an object that the game keeps in several fields at once.
#pragma once

#include "core/fallout/game/game_data.h"

namespace lozenge::fallout {

enum class Switch : std::uint8_t { Locked, Open, Lit, Dead, Blocks, Flat, LightPasses, ShotsPass };

/// Without prototypes, a word that holds only a door's flags is taken for a door's.
bool isDoor(const Properties &properties);
/// Without its prototype, any item that has no fields of its own may be one.
bool isContainer(const GameData &game, const Properties &properties);

bool hasSwitch(const GameData &game, const Properties &properties, Switch which);
bool isOn(const Properties &properties, Switch which);
/// The object must have that switch. Nothing is both open and locked.
void setSwitch(const GameData &game, Properties &properties, Switch which, bool on);

} // namespace lozenge::fallout
