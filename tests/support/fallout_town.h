// A game with just enough in it to build a town.
#pragma once

#include "tests/support/fallout_inputs.h"

namespace lozenge::test {

namespace town {
inline constexpr qint32 kPistol = 1;
inline constexpr qint32 kChest = 2;
inline constexpr qint32 kJacket = 3;
inline constexpr qint32 kGuard = 0x01000001; ///< 40 hit points, AI packet 7, team 3.
inline constexpr qint32 kDoor = 0x02000001;  ///< Three frames, each a step of (2, -1).
inline constexpr qint32 kLadder = 0x02000002;
inline constexpr qint32 kFirePit = 0x02000003; ///< Flat, in the colour of slow fire.
inline constexpr qint32 kBlocker = 0x02000004;
inline constexpr qint32 kFan = 0x02000005; ///< Three frames.
inline constexpr qint32 kColumnWall = 0x03000001;
inline constexpr qint32 kWideWall = 0x03000002;
inline constexpr qint32 kNarrowWall = 0x03000003;
} // namespace town

/// Tiles 2 to 4 are sand, planks and slate. There are three scripts, three maps and two AI packets.
NamedFiles townGame();

} // namespace lozenge::test
