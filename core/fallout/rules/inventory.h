// What critters and containers carry. An entry is an object's properties with a quantity.
#pragma once

#include "core/fallout/game/game_data.h"

namespace lozenge::fallout {

class FreshIds;

enum class Held : std::uint8_t { No, RightHand, LeftHand, Worn };

/// Whether it is of a kind that can be put in an inventory.
bool isItem(const Object &object);
bool canCarry(const GameData &game, const Properties &holder);

/// One more of this kind. One that the holder already has, and does not hold, is stacked. Returns the entry's index.
int addItem(Properties &holder, const Properties &item, FreshIds &fresh);
/// Gives one to each of these objects that can carry it, and returns how many took it.
int addToInventories(Map &map, const QList<int> &holders, const Object &item);
/// At 0 the entry goes.
void setQuantity(const GameData &game, Properties &holder, int index, int quantity);

Held heldOf(const Properties &entry);
/// The ways in which this holder can have that entry.
QList<Held> waysToHold(const GameData &game, const Properties &holder, const Properties &entry);
/// Puts away what was there, takes one off a stack, and gives the critter the art for the weapon in its right hand.
void setHeld(const GameData &game, Properties &holder, int index, Held held, FreshIds &fresh);

} // namespace lozenge::fallout
