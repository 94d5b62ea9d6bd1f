#pragma once

#include "app/project/change_runner.h"

class QWidget;

namespace lozenge {

class ProjectPanel;
class TypeDrafts;

/// The Project menu and panel.
class ProjectCommands : public QObject {
    Q_OBJECT

public:
    ProjectCommands(Workspace &workspace, FileCommands &files);

    /// Holds the panel while no map is shown. The window takes it, and puts it beside the welcome screen.
    QWidget *welcomeSide() const { return m_welcomeSide; }
    /// Opens the project of last time, if it is still there.
    void reopenLast();

private:
    void addActions();
    void placePanel();
    void open(const QString &path);
    void chooseFolder();
    /// Asks for a folder if no project is open.
    bool hasProject();
    void showPanel();
    /// The one chosen in the panel, else the current map's.
    QString chosenFile() const;
    Gid chosenTile() const;
    void findUsesOf(const QString &path);
    void findTileUses();
    void replaceTile();
    void move(const QString &path);
    void editTypes(const std::shared_ptr<TypeDrafts> &types);
    void check();

    Workspace &m_workspace;
    /// The workspace owns these two, as its actions ask them for as long as it lives.
    OpenProject &m_project;
    ChangeRunner &m_changes;
    ProjectPanel *m_panel = nullptr;
    QWidget *m_docked;
    QWidget *m_welcomeSide;
    Gid m_focusedTile = 0; ///< Chosen in a palette since the brush last changed.
};

} // namespace lozenge
