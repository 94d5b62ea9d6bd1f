#pragma once

#include "core/map/properties.h"

#include <QHash>
#include <QStringList>

namespace lozenge {

/// Follows and spells the references in one file. It remembers what it saw on disk, so keep it for one job only.
class FilePaths {
public:
    /// `file` is the one that holds the references. It need not exist.
    explicit FilePaths(const QString &file);

    const QString &file() const { return m_file; }
    const QString &folder() const { return m_folder; }
    /// Allows backslashes and a wrong letter case. An address such as "res://a" or "atlas:hero" is kept as it is.
    FileRef resolve(const QString &written);
    /// The old spelling if it still leads to the same file, else a relative path that the system can follow.
    QString spell(const FileRef &reference);
    /// False for addresses, and for a network share other than the one that this file is on.
    bool mayOpen(const QString &path) const;

private:
    QString find(const QString &name);
    QString withCaseOnDisk(const QString &path);
    /// With symbolic links resolved, as far as it exists.
    QString realFolder(const QString &folder);
    QString realPlace(const QString &path);

    QString m_file;
    QString m_folder;
    QHash<QString, QString> m_resolved;
    QHash<QString, QString> m_realFolders;
    QHash<QString, QHash<QString, QString>> m_listings; ///< By folder, then by name in lower case.
};

/// Whether it was found only by forgiving backslashes or a wrong letter case, as a game on Linux or the web does not.
bool isMisspelled(const FileRef &reference);

} // namespace lozenge
