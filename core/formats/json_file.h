// Small JSON files that are read whole: projects and worlds.
#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace lozenge {

struct JsonFile {
    QJsonObject object;
    bool crLf = false;
};

/// Fails unless the file holds one JSON object.
Result<JsonFile> readJsonFile(const QString &path);
/// As Tiled writes them: sorted keys, and indents of four spaces.
QByteArray jsonBytes(const JsonFile &file);

} // namespace lozenge
