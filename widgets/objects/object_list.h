#pragma once

namespace lozenge {

class Workspace;

/// The panel "objects": every object of the map, searchable, and the action that leads to its search box.
void installObjectList(Workspace &workspace);

} // namespace lozenge
