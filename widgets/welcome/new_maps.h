// Opening maps that have no file yet.
#pragma once

#include "core/samples/samples.h"

namespace lozenge {

class Workspace;

/// Runs `make` on another thread and shows its map in a new tab, under a name that no other tab has.
void openUntitled(Workspace &workspace, const QString &name, const std::function<Map()> &make,
                  const std::function<void()> &then = {});
void openSample(Workspace &workspace, const Sample &sample);

/// File > New, and the samples in the Help menu.
void installNewMaps(Workspace &workspace);

} // namespace lozenge
