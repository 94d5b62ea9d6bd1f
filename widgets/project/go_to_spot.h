#pragma once

#include "core/project/contents/file_index.h"

namespace lozenge {

class Canvas;
class Workspace;

/// Selects it, and brings it to the middle of the view. A place that is gone is passed over.
void goToSpot(Canvas &canvas, const Spot &spot);
/// Opens the file first, if need be.
void openAtSpot(Workspace &workspace, const QString &path, const Spot &spot);

} // namespace lozenge
