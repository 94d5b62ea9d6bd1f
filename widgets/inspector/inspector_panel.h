#pragma once

#include <QTabWidget>

class QDockWidget;

namespace lozenge {

class Inspector;

class InspectorPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Inspector &inspector);

protected:
    bool event(QEvent *event) override;

private:
    void followTool();
    void borrowHeight();
    void returnHeight();

    Inspector &m_inspector;
    QList<QDockWidget *> m_lenders; ///< Siblings, which live as long as the panel.
    QList<int> m_heightsBefore;
    bool m_watchesDock = false;
};

} // namespace lozenge
