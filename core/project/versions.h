// The last few saved versions of each file, kept under the user's data folder.
#pragma once

#include "core/base/result.h"

#include <QDateTime>

namespace lozenge {

inline constexpr int kVersionsKept = 10;

struct SavedVersion {
    QString file;
    QDateTime time;
};

/// A name for what is kept about this file elsewhere.
QString storageKey(const QString &path);
/// Copies the file as it is now, if there is one, and drops the oldest copies. Call it before overwriting the file.
/// With `bytesFrom`, that file is kept as a version of this one.
Result<> keepVersion(const QString &root, const QString &path, const QString &bytesFrom = {});
/// Newest first.
QList<SavedVersion> savedVersions(const QString &root, const QString &path);

} // namespace lozenge
