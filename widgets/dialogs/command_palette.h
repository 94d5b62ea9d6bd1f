#pragma once

namespace lozenge {

class Workspace;

/// A pop-up that finds any command, panel, setting or map by words of its name or place, and runs or opens it.
void showCommandPalette(Workspace &workspace);
/// The same for maps alone.
void showMapFinder(Workspace &workspace);

} // namespace lozenge
