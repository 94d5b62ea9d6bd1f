#pragma once

#include "app/files/file_commands.h"
#include "widgets/workspace.h"

#include <QMainWindow>

class QStackedWidget;

namespace lozenge {

class ProjectCommands;
class Toast;
class Welcome;
class WorkArea;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace &workspace() { return m_workspace; }
    FileCommands &files() { return *m_files; }
    /// Opens these files or, given none, those of last time. Offers any work that a crash left behind.
    void start(const QStringList &paths);

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeTopRow();
    void showCurrent();
    void showTitle();

    Workspace m_workspace;
    std::unique_ptr<FileCommands> m_files;
    std::unique_ptr<ProjectCommands> m_projects;
    QStackedWidget *m_pages;
    Welcome *m_welcome = nullptr;
    WorkArea *m_workArea = nullptr;
    Toast *m_toast;
    QMetaObject::Connection m_pathKeeper;
    bool m_closing = false; ///< Every map has been saved or given up.
};

} // namespace lozenge
