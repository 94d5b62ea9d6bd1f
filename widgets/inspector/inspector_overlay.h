#pragma once

namespace lozenge {

class Inspector;

/// Draws what the inspector talks about on the active canvas.
void installInspectorOverlay(Inspector &inspector);

} // namespace lozenge
