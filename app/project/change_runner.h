#pragma once

#include "core/project/contents/project_change.h"

#include <QObject>

namespace lozenge {

class FileCommands;
class OpenProject;
class Workspace;

/// Takes a change to many files from its plan, past the user, to the disk and into the open maps. It can be undone.
class ChangeRunner : public QObject {
    Q_OBJECT

public:
    enum class Listing : std::uint8_t { Always, ForSeveralFiles };

    ChangeRunner(OpenProject &project, FileCommands &files);

    /// `refused` is called if it cannot be planned or is cancelled, and `applied` once it is done.
    struct Request {
        Planner plan;
        Listing listing = Listing::Always;
        std::function<void()> applied;
        std::function<void()> refused;
        bool isUndo = false;
    };
    void run(const Request &request);
    /// Asks first. False when the user declines.
    bool saveAndRun(const Request &request);
    /// Empty when there is nothing to undo.
    QString undoTitle() const { return m_done.empty() ? QString() : m_done.back().undo.title; }
    void undo();
    void forget() { m_done.clear(); }

private:
    struct Done {
        ProjectChange undo;
        ProjectEntries entries; ///< The project as the change left it.
    };

    void offer(const Request &request, const ProjectChange &change);
    bool needsSaving(const ProjectChange &change) const;
    void commit(const Request &request, const ProjectChange &change);
    void carryIntoOpenMaps(const ProjectChange &change, const DiskStamps &before);

    OpenProject &m_project;
    Workspace &m_workspace;
    FileCommands &m_files;
    std::vector<Done> m_done;
};

} // namespace lozenge
