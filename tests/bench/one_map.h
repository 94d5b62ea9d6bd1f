#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace lozenge::bench {

/// The most memory that the process has held, in MiB. 0 where the system does not say.
double peakMemory();
/// Loads, saves and draws one map, in CPU time. A zoom is a number or "fit".
Result<QJsonObject> measureMap(const QString &path, const QStringList &zooms);
/// Opens the main window on these maps. Returns the exit status once one is painted.
int launchUntilPainted(const QStringList &paths);

} // namespace lozenge::bench
