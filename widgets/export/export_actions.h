#pragma once

namespace lozenge {

class Workspace;

/// File > Export, Export Again, and Map > Check Map.
void installExport(Workspace &workspace);

} // namespace lozenge
