// The last few saved versions of each file, kept under the user's data folder.
#pragma once

#include "core/base/result.h"

#include <QDateTime>

#include <functional>

namespace lozenge {

inline constexpr int kVersionsKept = 10;

struct SavedVersion {
    QString file;
    QDateTime time;
};

/// A name for what is kept about this file elsewhere.
QString storageKey(const QString &path);
/// Copies the file as it is now, if there is one, and drops the oldest copies. Call it before overwriting the file.
Result<> keepVersion(const QString &root, const QString &path);
/// Likewise for a version that never was on disk, which `write` puts at the path that it is given.
Result<> keepVersion(const QString &root, const QString &path, const std::function<Result<>(const QString &)> &write);
/// Newest first.
QList<SavedVersion> savedVersions(const QString &root, const QString &path);

} // namespace lozenge
