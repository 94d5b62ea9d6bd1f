#pragma once

namespace lozenge {

class Workspace;

/// The whole map, with the view's frame. A click or drag moves the view.
void installMinimap(Workspace &workspace);
/// The undo steps. Choosing one goes back or forward to it.
void installHistory(Workspace &workspace);

} // namespace lozenge
