// Choosing the files of images, tilesets and templates.
#pragma once

#include "core/formats/format_table.h"

#include <QStringList>

namespace lozenge {

class Workspace;

/// Where such dialogs start: the current map's folder, else the one last used.
QString artFolder(const Workspace &workspace);
QString imageFilter();
QString tilesetFilter();
QString templateFilter();
/// Empty when the user cancelled.
QStringList askForArtFiles(const Workspace &workspace, const QString &title, const QString &filter);
QString askForArtFile(const Workspace &workspace, const QString &title, const QString &filter);
/// Offers a file named after `name`, in the first of the formats.
QString askWhereToSave(const Workspace &workspace, const QString &title, const QString &name, FileKind kind);

/// Asks for a file, writes the tileset there, and makes the current map refer to it. False if that did not happen.
bool exportTileset(Workspace &workspace, Gid firstGid);

} // namespace lozenge
