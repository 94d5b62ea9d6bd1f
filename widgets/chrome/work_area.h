#pragma once

#include <QMainWindow>

class QDockWidget;
class QStackedWidget;

namespace lozenge {

class Workspace;

/// What surrounds an open map: the tool rail, the tool's options, the docked panels and the status lines.
/// The top and bottom slots share the left side. The middle one, for palettes, has all of the right.
class WorkArea : public QMainWindow {
    Q_OBJECT

public:
    /// Takes the tools and panels that the workspace has by now, and adds the actions that show panels.
    explicit WorkArea(Workspace &workspace);

    QByteArray savedLayout() const;
    /// Before it is first shown.
    void restoreLayout(const QByteArray &layout) { m_storedLayout = layout; }

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeRail();
    QWidget *makeOptionsRow();
    void addPanels();
    void addPanelActions();
    void arrangePanels();
    void sizePanels();
    void placePanelsNewTo(const QByteArray &layout);
    void showPanel(const QString &id);
    void setPanelsHidden(bool hidden);
    void focusNextArea();
    void matchPanelsToMap();
    void matchTitleBars();

    Workspace &m_workspace;
    QStackedWidget *m_editors;
    QList<QDockWidget *> m_docks;
    QByteArray m_layoutBeforeHiding;
    QByteArray m_storedLayout;
    bool m_wasShown = false;
};

} // namespace lozenge
