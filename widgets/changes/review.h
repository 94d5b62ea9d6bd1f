#pragma once

#include "core/merge/version_files.h"
#include "core/project/disk_stamp.h"

#include <QTimer>

namespace lozenge {

class Editor;
class Workspace;

/// What one tab's map is being compared with: another version, or the other side of a merge's conflicts.
class Review : public QObject {
    Q_OBJECT

public:
    /// The editor owns it.
    Review(Workspace &workspace, Editor &editor);
    /// Null for no editor.
    static Review *of(const Editor *editor);

    void compareWith(const QString &title, Map version);
    /// Ends a comparison. Conflicts stay until they are settled.
    void stop();
    bool isComparing() const { return m_version.has_value(); }
    bool showsConflicts() const { return !m_version && !m_shown.changes.empty(); }
    const QString &title() const { return m_title; }

    /// The changes, or the open conflicts, from the other version to after().
    const Comparison &shown() const { return m_shown; }
    const Map &after() const { return m_after; }

    /// Each is an undo step.
    void revert(const std::vector<Change> &changes);
    void revertSelection();
    void settle(const std::vector<Change> &conflicts, bool takesTheirs);

    /// The share of the canvas, from its left, that shows the other version.
    double wipe = 0;

signals:
    void changed();

private:
    void compare();
    void readConflicts();
    void showConflicts();
    void storeConflicts();

    Workspace &m_workspace;
    Editor &m_editor;
    QString m_title;
    std::optional<Map> m_version;
    Comparison m_shown;
    Map m_after;
    QTimer m_edited;
    int m_comparisons = 0; ///< Tells the newest from those that were overtaken.

    std::optional<Conflicts> m_conflicts;
    Comparison m_allConflicts;
    QSet<int> m_settledOnDisk;
    DiskStamp m_conflictStamp;
};

} // namespace lozenge
