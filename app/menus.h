#pragma once

class QMenuBar;

namespace lozenge {

class Workspace;

/// Fills the bar with the workspace's actions.
void buildMenus(QMenuBar &bar, const Workspace &workspace);
/// Undo, redo, the theme and the other settings, and the Help menu.
void installGeneralActions(Workspace &workspace);

} // namespace lozenge
