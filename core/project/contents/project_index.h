// Searching all of a project without keeping its maps in memory.
#pragma once

#include "core/project/contents/file_index.h"

#include <QHash>

namespace lozenge {

struct Findings {
    std::vector<FileFindings> files;
    std::vector<Error> unread; ///< The files that could not be searched.
};

/// A value: copies are cheap, and may go to other threads.
class ProjectIndex {
public:
    /// Reads the files that are new or changed, and those whose tilesets or templates are. If it is cancelled, the
    /// next call goes on from there.
    void update(const ProjectEntries &entries, const QStringList &gameFolders = {}, Progress *progress = nullptr);
    /// `edited` holds open maps by their paths, to be searched in place of their files.
    Findings find(Query query, const QHash<QString, Map> &edited = {}) const;

private:
    struct Known {
        ProjectEntry entry;
        Result<std::shared_ptr<const FileIndex>> index;
    };

    QMap<QString, Known> m_files;
};

} // namespace lozenge
