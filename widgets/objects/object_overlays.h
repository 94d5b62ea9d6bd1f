#pragma once

namespace lozenge {

class Workspace;

/// The View menu's switches for objects' names and tiles' collision shapes, and what they draw.
void installObjectOverlays(Workspace &workspace);

} // namespace lozenge
