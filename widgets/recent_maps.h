#pragma once

#include <QStringList>

namespace lozenge {

struct Map;

/// Newest first.
QStringList recentMaps();
void addRecentMap(const QString &path);
void clearRecentMaps();
/// Where the map's thumbnail is kept, if it has one.
QString recentThumbnailFile(const QString &path);
/// Draws and stores it. Slow, and safe on any thread.
bool storeRecentThumbnail(const QString &path, const Map &map);

} // namespace lozenge
