#pragma once

namespace lozenge {

class Workspace;

/// Comparing the map with other versions of it, settling a merge's conflicts, and setting up git for both.
void installChanges(Workspace &workspace);

} // namespace lozenge
