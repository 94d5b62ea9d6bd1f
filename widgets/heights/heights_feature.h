#pragma once

namespace lozenge {

class Workspace;

/// Stacks: the Sculpt tool, their actions, and the ways of looking at them.
void installHeights(Workspace &workspace);

} // namespace lozenge
