#pragma once

namespace lozenge {

class Workspace;

/// All that the window offers for Fallout maps.
void installFallout(Workspace &workspace);

} // namespace lozenge
