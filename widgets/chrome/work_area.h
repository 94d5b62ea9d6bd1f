#pragma once

#include <QMainWindow>

class QDockWidget;
class QStackedWidget;

namespace lozenge {

class Workspace;

/// What surrounds an open map: the tool rail, the tool's options, the docked panels and the status lines.
class WorkArea : public QMainWindow {
    Q_OBJECT

public:
    /// Takes the tools and panels that the workspace has by now, and adds the actions that show panels.
    explicit WorkArea(Workspace &workspace);

    QByteArray savedLayout() const;
    void restoreLayout(const QByteArray &layout);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void addRail();
    QWidget *makeOptionsRow();
    void addPanels();
    void addPanelActions();
    void arrangePanels();
    void sizePanels();
    void showPanel(const QString &id);
    void setPanelsHidden(bool hidden);
    void focusNextArea();
    void matchPanelsToMap();
    void matchTitleBars();

    Workspace &m_workspace;
    QStackedWidget *m_editors;
    QList<QDockWidget *> m_docks;
    QByteArray m_layoutBeforeHiding;
    bool m_needsSizing = true;
};

} // namespace lozenge
