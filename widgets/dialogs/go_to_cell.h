#pragma once

namespace lozenge {

class Canvas;

/// Asks for a cell of the current layer, and centres the view on it.
void goToCell(Canvas &canvas);

} // namespace lozenge
