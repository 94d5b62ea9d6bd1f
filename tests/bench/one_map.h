#pragma once

#include "core/map/result.h"

#include <QJsonObject>

namespace lozenge::bench {

/// Loads, saves and draws one map, in CPU time. A zoom is a number or "fit".
Result<QJsonObject> measureMap(const QString &path, const QStringList &zooms);
/// The most memory that the process has held, in MiB. 0 where the system does not say.
double peakMemory();

} // namespace lozenge::bench
