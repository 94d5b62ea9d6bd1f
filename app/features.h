#pragma once

namespace lozenge {

class Workspace;

/// Adds every feature's actions, tools and panels.
void installFeatures(Workspace &workspace);

} // namespace lozenge
