#pragma once

#include "core/base/result.h"
#include "core/project/disk_stamp.h"

#include <functional>

namespace lozenge {

/// Changes to many files, of which all are made or none.
class FileBatch {
public:
    /// Replaces the file at the path whole or not at all, as saveMap() and writeFile() do.
    using Writer = std::function<Result<>(const QString &path)>;

    /// `expected` is the state in which the file was read. If another program has changed it since, nothing is done.
    void write(const QString &path, DiskStamp expected, Writer writer);
    /// Makes the folder of `to`, and never replaces a file.
    void move(const QString &from, const QString &to);

    bool empty() const { return m_steps.empty(); }
    /// The files that it writes or moves, in order.
    QStringList paths() const;

    /// For any thread. Keeps an earlier version of each file under `versions`, unless that is empty, so that even a
    /// crash loses nothing. Gives the batch that undoes this one.
    Result<FileBatch> commit(const QString &versions, Progress *progress = nullptr) const;

private:
    struct Step {
        QString path;
        DiskStamp expected;
        Writer writer; ///< Null for a move.
        QString movedTo;
    };

    static Result<Step> take(const Step &step, const QString &versions);

    std::vector<Step> m_steps;
};

} // namespace lozenge
