#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <functional>

namespace lozenge {

/// Takes the next bytes of a file. False means that they could not be written, and the writer may stop.
using ByteSink = std::function<bool(QByteArrayView)>;

/// Refuses anything but an ordinary file of at most `maxBytes`.
Result<QByteArray> readFile(const QString &path, qint64 maxBytes = qint64{1} << 31);

/// Replaces the file whole or not at all. Permissions are kept, and a symbolic link is followed.
Result<> writeFile(const QString &path, const std::function<Result<>(const ByteSink &)> &produce);
Result<> writeFile(const QString &path, QByteArrayView bytes);

} // namespace lozenge
