#pragma once

class QWidget;

namespace lozenge {

class Workspace;

/// The View menu: zoom, rotation, turning, elevations and what is shown.
void installViewActions(Workspace &workspace);
/// Buttons for the most used of them, for the row above the canvas.
QWidget *makeViewControls(Workspace &workspace);

} // namespace lozenge
