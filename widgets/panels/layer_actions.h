#pragma once

namespace lozenge {

class Workspace;

/// The Layer menu and the Layers panel.
void installLayers(Workspace &workspace);

} // namespace lozenge
