// Things that stand on the ground.
#pragma once

#include "core/starter/stage.h"

namespace lozenge::starter {

void drawLeafyTree(Stage &stage, const QColor &leaves, int seed);
void drawPine(Stage &stage, double height);
void drawBush(Stage &stage);
void drawRock(Stage &stage, double radius, int seed);
void drawWalker(Stage &stage);
void drawCampfire(Stage &stage, int frame);

/// `arms` lead from the centre to the middles of the edges that the wall crosses.
void drawWall(Stage &stage, std::vector<Vec> arms, double height);
void drawTower(Stage &stage);
/// The ridge runs along x. Sizes are half the length and depth on the ground, and the height of the walls.
void drawHouse(Stage &stage, Vec3 size, const QColor &roof);

} // namespace lozenge::starter
