// Tilesets and templates as the values of their files.
#pragma once

#include "core/formats/shared_files.h"

namespace lozenge {

/// Whatever their spelling.
bool isSameValue(const SharedValue &a, const SharedValue &b);

/// Makes to `onto` the change that turned `before` into `after`, and keeps all else that `onto` has of its own.
/// So an edit can be undone in one map although another map has edited the same file since.
SharedValue replayed(const SharedValue &before, const SharedValue &after, const SharedValue &onto);

/// `fresh` was read from a file that held `old` before. Notes in it whether another program renumbered the sheet.
SharedValue succeeding(const SharedValue &old, SharedValue fresh);

/// The template with another version of its tileset, and still on the same art.
std::shared_ptr<const ObjectTemplate> withTilesetVersion(std::shared_ptr<const ObjectTemplate> source,
                                                         const Cow<Tileset> &version);

Result<> saveValue(const SharedValue &value, const QString &path);

} // namespace lozenge
