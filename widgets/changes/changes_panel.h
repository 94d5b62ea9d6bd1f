#pragma once

namespace lozenge {

class Workspace;

/// The list of the current tab's changes or conflicts, their marks on the map, and the before-and-after slider.
void installChangesPanel(Workspace &workspace);

} // namespace lozenge
