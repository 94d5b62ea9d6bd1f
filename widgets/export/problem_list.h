#pragma once

namespace lozenge {

class Workspace;

/// Checks the current map in the background, and lists what it finds. Choosing a line goes to that place.
void showMapProblems(Workspace &workspace);

} // namespace lozenge
