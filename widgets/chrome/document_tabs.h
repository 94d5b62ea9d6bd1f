#pragma once

#include <QTabBar>

namespace lozenge {

class Editor;
class Workspace;

/// A tab for the welcome screen, then one for each open document. They scroll rather than shrink.
class DocumentTabs : public QTabBar {
    Q_OBJECT

public:
    explicit DocumentTabs(Workspace &workspace);

signals:
    void closeRequested(lozenge::Editor *editor);

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    Editor *editorAt(int index) const;
    int indexOf(const Editor *editor) const;
    void add(Editor *editor);
    void showTitles();

    Workspace &m_workspace;
};

} // namespace lozenge
