// The questions that come before a change to many files.
#pragma once

#include "core/project/contents/project_change.h"

class QWidget;

namespace lozenge {

class TypeDrafts;

/// Lists the files. False when it is cancelled.
bool confirmChange(QWidget *parent, const ProjectChange &change, const ProjectRoot &root);
/// An absolute path; empty when it is cancelled.
QString askForNewPath(QWidget *parent, const QString &path, const ProjectRoot &root);
/// The tile to replace and the one to put in its place, among those of the map. It starts on `chosen`.
std::optional<std::pair<Gid, Gid>> askForTileReplacement(QWidget *parent, const Map &map, Gid chosen);
/// False when it is cancelled.
bool editTypes(QWidget *parent, TypeDrafts &types, const QString &projectFile);

} // namespace lozenge
