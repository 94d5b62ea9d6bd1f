#include "widgets/recent_maps.h"

#include "core/project/private_folder.h"
#include "core/project/versions.h"
#include "core/render/scene.h"
#include "widgets/project/open_project.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QDir>
#include <QSettings>

namespace lozenge {
namespace {

void keepRecentMaps(const QStringList &paths, qsizetype count)
{
    for (const QString &dropped : paths.mid(count))
        QFile::remove(recentThumbnailFile(dropped));
    QSettings().setValue("recentMaps", paths.mid(0, count));
}

} // namespace

QStringList recentMaps() { return QSettings().value("recentMaps").toStringList(); }

void addRecentMap(const QString &path)
{
    constexpr int kRecentMapsKept = 12;
    QStringList paths = recentMaps();
    paths.removeAll(path);
    paths.prepend(path);
    keepRecentMaps(paths, kRecentMapsKept);
}

void renameRecentMap(const QString &from, const QString &to)
{
    QStringList paths = recentMaps();
    std::ranges::replace(paths, from, to);
    QSettings().setValue("recentMaps", paths);
    QFile::rename(recentThumbnailFile(from), recentThumbnailFile(to));
}

QString dialogFolder(const Workspace &workspace)
{
    if (workspace.document() && !workspace.document()->path().isEmpty())
        return QFileInfo(workspace.document()->path()).path();
    if (const OpenProject *project = OpenProject::of(workspace); project && project->isOpen())
        return project->root().folder;
    return recentMaps().isEmpty() ? QDir::currentPath() : QFileInfo(recentMaps().constFirst()).path();
}

void clearRecentMaps() { keepRecentMaps(recentMaps(), 0); }

QString recentThumbnailFile(const QString &path) { return dataFolder("thumbnails") + u'/' + storageKey(path) + ".png"; }

bool storeRecentThumbnail(const QString &path, const Map &map)
{
    return makePrivateFolder(dataFolder("thumbnails")) && thumbnail(map, {320, 200}).save(recentThumbnailFile(path));
}

} // namespace lozenge
