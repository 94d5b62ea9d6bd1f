#pragma once

#include <QStringList>

namespace lozenge {

class Workspace;
struct Map;

/// Newest first.
QStringList recentMaps();
void addRecentMap(const QString &path);
/// Its file has moved.
void renameRecentMap(const QString &from, const QString &to);
void clearRecentMaps();
/// Where file dialogs start: the current map's folder, else the project's, else that of the last map.
QString dialogFolder(const Workspace &workspace);
/// Where the map's thumbnail is kept, if it has one.
QString recentThumbnailFile(const QString &path);
/// Draws and stores it. Slow, and safe on any thread.
bool storeRecentThumbnail(const QString &path, const Map &map);

} // namespace lozenge
