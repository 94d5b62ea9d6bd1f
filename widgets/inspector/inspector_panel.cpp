#include "widgets/inspector/inspector_panel.h"

#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/workspace.h"

#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>
#include <QTabBar>

namespace lozenge {

InspectorPanel::InspectorPanel(Inspector &inspector) : m_inspector(inspector)
{
    setAccessibleName(tr("Picking inspector"));
    setDocumentMode(true);
    tabBar()->setExpanding(true);
    tabBar()->setAccessibleName(tr("Pages of the inspector"));
    addTab(makeTracePage(inspector), tr("Trace"));
    addTab(makeGridPage(inspector), tr("Grid"));
    addTab(makeComparePage(inspector), tr("Compare"));
    addTab(makeCodePage(inspector), tr("Code"));
    connect(&inspector.workspace(), &Workspace::toolChanged, this, &InspectorPanel::followTool, Qt::QueuedConnection);
}

bool InspectorPanel::event(QEvent *event)
{
    // A dock behind another's tab is not hidden, only moved out of sight, so the dock itself is asked.
    const auto *dock = qobject_cast<QDockWidget *>(parentWidget());
    if (event->type() == QEvent::ParentChange && dock && !std::exchange(m_watchesDock, true)) {
        connect(dock, &QDockWidget::visibilityChanged, this,
                [this](bool shown) { m_inspector.setExtra(&Inspector::Extras::panelShown, shown); });
    }
    return QTabWidget::event(event);
}

/// The tools that are about the inspector need no palette, so it has that room for as long as one of them is chosen.
void InspectorPanel::followTool()
{
    Workspace &workspace = m_inspector.workspace();
    if (workspace.toolId() != u"inspector" && workspace.toolId() != u"walker") {
        returnHeight();
        return;
    }
    emit workspace.panelRequested("inspector");
    if (m_lenders.isEmpty())
        borrowHeight();
}

void InspectorPanel::borrowHeight()
{
    auto *dock = qobject_cast<QDockWidget *>(parentWidget());
    auto *area = dock ? qobject_cast<QMainWindow *>(dock->parentWidget()) : nullptr;
    const int wanted = fontMetrics().height() * 36;
    if (!area || dock->isFloating() || dock->height() >= wanted)
        return;
    for (QDockWidget *other : area->findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly)) {
        if (!other->isFloating() && !other->visibleRegion().isEmpty()) {
            m_lenders.append(other);
            m_heightsBefore.append(other->height());
        }
    }
    area->resizeDocks({dock}, {wanted}, Qt::Vertical);
}

void InspectorPanel::returnHeight()
{
    const QList<QDockWidget *> docks = std::exchange(m_lenders, {});
    const QList<int> heights = std::exchange(m_heightsBefore, {});
    if (auto *area = docks.isEmpty() ? nullptr : qobject_cast<QMainWindow *>(docks.first()->parentWidget()))
        area->resizeDocks(docks, heights, Qt::Vertical);
}

} // namespace lozenge
