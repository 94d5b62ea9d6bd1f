#pragma once

#include <QDir>

namespace lozenge {

/// Makes a folder for copies of the user's work. Only the user can read it, whatever the originals allow.
inline bool makePrivateFolder(const QString &path)
{
    return QDir().mkpath(path) && QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace lozenge
