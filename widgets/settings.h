#pragma once

#include <QString>

namespace lozenge {

/// Names the application and says where QSettings go. With LOZENGE_HOME set, settings and data are kept there.
void locateSettings();
/// A folder of the user's data, such as "recovery". It is not created.
QString dataFolder(const QString &name);

} // namespace lozenge
