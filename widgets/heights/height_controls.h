// The widgets of the heights feature.
#pragma once

class QWidget;

namespace lozenge {

class Canvas;
class Workspace;
struct SculptOptions;

/// The Sculpt tool's row of options, which must outlive it.
QWidget *makeSculptRow(Workspace &workspace, SculptOptions &options);
/// The Walker tool's: how far the walkers of the current stack climb. It is empty on other layers.
QWidget *makeClimbRow(Workspace &workspace);

/// Gives the canvas a slider that cuts stacks away above a level, and which shows while its map has one.
void ensureCutSlider(Canvas &canvas);
/// Moves the cut by this many levels. At the top there is no cut.
void stepCut(Canvas &canvas, int levels);

} // namespace lozenge
