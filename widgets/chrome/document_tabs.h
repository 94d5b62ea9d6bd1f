#pragma once

#include <QTabBar>

namespace lozenge {

class Editor;
class Workspace;

/// A tab for the welcome screen, then one for each open document.
class DocumentTabs : public QTabBar {
    Q_OBJECT

public:
    explicit DocumentTabs(Workspace &workspace);

signals:
    void closeRequested(lozenge::Editor *editor);

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    Editor *editorAt(int index) const;
    int indexOf(const Editor *editor) const;
    void add(Editor *editor);

    Workspace &m_workspace;
};

} // namespace lozenge
