#pragma once

#include "core/project/contents/project_index.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace lozenge {

class FileTree;
class FindingsView;
class OpenProject;

/// The project's files or, in their place, the results of a search or a check.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    /// The workspace has the project's actions already.
    explicit ProjectPanel(OpenProject &project);

    /// The file or folder that is chosen in whichever list is in sight. Empty when there is none.
    QString chosenPath() const;
    void reveal(const QString &path);
    bool showsFindings() const;
    void showTree();
    void startSearch();
    void find(const QString &title, const Query &query);
    void showFindings(const QString &title, Findings findings);

private:
    QWidget *makeHeader();
    QWidget *makeEmptyPage();
    void searchTyped();
    void showState();
    void open(const QString &path, const Spot &spot);
    void popUpFileMenu(QPoint globalPosition);

    OpenProject &m_project;
    QLineEdit *m_search;
    QComboBox *m_scope;
    QLabel *m_title;
    QWidget *m_back = nullptr;
    FileTree *m_tree;
    FindingsView *m_findings;
    QWidget *m_header;
    QStackedWidget *m_pages;
    QString m_summary;             ///< Of the findings; empty while they are looked for.
    std::function<void()> m_again; ///< Repeats the search that is shown.
    QTimer m_typing;
    QTimer m_progress;
};

} // namespace lozenge
