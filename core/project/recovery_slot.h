#pragma once

#include "core/formats/map_file.h"
#include "core/formats/shared_files.h"
#include "core/project/disk_stamp.h"

#include <QLockFile>

namespace lozenge {

/// Where the work came from.
struct WorkOrigin {
    QString path; ///< Empty for an untitled map.
    QString title;
    DiskStamps stamps; ///< Of the map's file and the edited shared files, as the editor last knew them.
    bool isTileset = false;
};

struct RecoveredWork {
    Map map;
    WorkOrigin origin;
    QDateTime time;
    std::vector<SharedValue> edited; ///< These come from the copy; other tilesets and templates from their files.
};

/// A folder with the last two recovery copies of one document. It is locked for as long as this object lives,
/// which is how a running editor's copies are told from a dead one's. One thread uses it at a time.
class RecoverySlot {
public:
    /// A new slot under `root`. Nothing is written yet.
    static std::unique_ptr<RecoverySlot> create(const QString &root);
    /// Takes over the slots whose editor no longer runs.
    static std::vector<std::unique_ptr<RecoverySlot>> abandoned(const QString &root);

    explicit RecoverySlot(const QString &folder);

    const QString &folder() const { return m_folder; }
    Result<> write(const Map &map, const std::vector<SharedValue> &edited, const WorkOrigin &origin,
                   Progress *progress = nullptr);
    /// The newest copy that is whole.
    Result<RecoveredWork> read(const LoadOptions &options = {}) const;
    /// Removes the copies and the folder. The slot can be written again.
    void discard();

private:
    /// Their paths, newest first.
    QStringList copies() const;

    QString m_folder;
    QLockFile m_lock;
};

} // namespace lozenge
