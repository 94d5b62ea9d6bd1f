#pragma once

#include "core/project/contents/project_index.h"

#include <QObject>
#include <QTimer>

namespace lozenge {

class Workspace;

/// The project that the window has open: its files, and the index that searches them. Both are read in the background.
class OpenProject : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(Workspace &workspace);
    ~OpenProject() override;
    /// Null in a window without one.
    static OpenProject *of(const Workspace &workspace);

    Workspace &workspace() const { return m_workspace; }
    bool isOpen() const { return !m_root.opened.isEmpty(); }
    const ProjectRoot &root() const { return m_root; }
    /// An empty root closes it.
    void setRoot(ProjectRoot root);
    const ProjectEntries &entries() const { return m_entries; }
    bool isReading() const { return m_reading != nullptr; }
    double fractionRead() const { return m_reading ? m_reading->fraction.load() : 1; }

    /// Looks for files that were added, changed or removed.
    void refresh();
    /// After a refresh, and with the unsaved edits of open maps. A later search takes its place.
    void search(const Query &query, std::function<void(Findings)> done);
    /// The open maps that differ from their files, by the paths of their entries.
    QHash<QString, Map> editedMaps() const;

signals:
    void rootChanged();
    void entriesChanged();
    void readingChanged();

private:
    void readIndex();
    void follow(const QString &mapPath);

    Workspace &m_workspace;
    ProjectRoot m_root;
    ProjectEntries m_entries;
    ProjectIndex m_index;
    QString m_closed; ///< The project file that the user closed, which its maps must not open again.
    std::shared_ptr<Progress> m_reading;
    bool m_mustReadAgain = false;
    std::optional<Query> m_query;
    std::function<void(Findings)> m_takeFindings;
    QTimer m_settle;
};

} // namespace lozenge
