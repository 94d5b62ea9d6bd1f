#pragma once

#include "core/base/result.h"
#include "core/base/tr.h"

#include <QFileInfo>

namespace lozenge {

/// While a merge of the map or tileset has conflicts, both sides are in this file beside it.
inline QString conflictFileOf(const QString &path) { return path + QStringLiteral(".conflict"); }

inline Result<> requireNoConflicts(const QString &path)
{
    if (path.isEmpty() || !QFileInfo::exists(conflictFileOf(path)))
        return {};
    return failure(Tr::tr("a merge left conflicts; settle them in the editor, or delete %1 to keep this side")
                       .arg(QFileInfo(conflictFileOf(path)).fileName()),
                   path);
}

} // namespace lozenge
