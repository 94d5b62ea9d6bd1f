// Seeing the map as a game would: walkers, a second camera, and two players.
#pragma once

namespace lozenge {

class Inspector;
class Workspace;

/// The inspector follows the chosen walker.
void installWalkers(Inspector &inspector);
void installSplitView(Workspace &workspace);
void installTwoPlayers(Workspace &workspace);

} // namespace lozenge
