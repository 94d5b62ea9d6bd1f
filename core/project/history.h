#pragma once

#include "core/project/edit.h"
#include "core/project/library.h"

#include <QPointer>
#include <QUndoStack>

namespace lozenge {

/// One version of a document. Its map holds the shared files as they were then.
struct Snapshot {
    Map map;
    Selection selection;
    qint64 revision = 0;
};

/// A document's undo steps, each a pair of snapshots. The oldest are dropped to keep it within its limits.
class History : public QUndoStack {
public:
    static constexpr int kMostSteps = 1000;
    static constexpr qint64 kMostBytes = qint64{512} << 20;

    /// The histories that hold the parts of one step.
    using Link = std::vector<QPointer<History>>;
    struct Step {
        QString text;
        Snapshot before;
        Snapshot after;
        std::vector<SharedEdit> sharedEdits;
        QString mergeKey; ///< Steps in a row with the same one become one.
        std::shared_ptr<Link> link;
        std::function<void(bool forward)> effect;
        qint64 bytes = 0;
    };
    /// Called to go to a snapshot, with the edits of shared files that lead there.
    using Enter = std::function<void(const Snapshot &, const std::vector<SharedEdit> &)>;

    explicit History(Enter enter, qint64 mostBytes = kMostBytes);

    /// Enters the step's `after`. With `mayMerge` false it stays apart from the one before, whatever their keys.
    void add(Step step, bool mayMerge);
    void rewrite(const std::function<void(Map &)> &update);
    /// What the steps hold that the present map does not, roughly.
    qint64 bytes() const;

private:
    class Command;

    Step &stepAt(int index) const;
    void follow(const Link &link, bool forward);
    void dropOldest();

    Enter m_enter;
    qint64 m_mostBytes;
    bool m_rebuilding = false;
    bool m_mayMerge = false;
    bool m_moving = false;
};

} // namespace lozenge
