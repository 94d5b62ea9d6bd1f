#include "widgets/settings.h"

#include <QCoreApplication>
#include <QSettings>
#include <QStandardPaths>

namespace lozenge {

void locateSettings()
{
    QCoreApplication::setOrganizationName("lozenge");
    QCoreApplication::setApplicationName("lozenge");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    if (const QString home = qEnvironmentVariable("LOZENGE_HOME"); !home.isEmpty())
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home);
}

QString dataFolder(const QString &name)
{
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lozenge";
    return qEnvironmentVariable("LOZENGE_HOME", usual) + "/" + name;
}

} // namespace lozenge
