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
    // Once the panel has been laid out in front.
    QMetaObject::invokeMethod(this, &InspectorPanel::borrowHeight, Qt::QueuedConnection);
}

void InspectorPanel::borrowHeight()
{
    auto *dock = qobject_cast<QDockWidget *>(parentWidget());
    auto *area = dock ? qobject_cast<QMainWindow *>(dock->parentWidget()) : nullptr;
    const int wanted = fontMetrics().height() * 38;
    if (!m_lenders.isEmpty() || !area || dock->isFloating() || dock->visibleRegion().isEmpty()
        || dock->height() >= wanted)
        return;
    m_lenders = area->findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly);
    m_lenders.removeIf([dock](const QDockWidget *other) {
        return other->isFloating() || other->visibleRegion().isEmpty() || other->x() != dock->x();
    });
    // The nearest panel gives first.
    std::ranges::sort(m_lenders, {}, [dock](const QDockWidget *other) { return std::abs(other->y() - dock->y()); });
    QList<int> heights;
    int lacking = wanted - dock->height();
    for (const QDockWidget *other : std::as_const(m_lenders)) {
        const int spare = other->height() - std::max(other->minimumSizeHint().height(), fontMetrics().height() * 8);
        const int given = other == dock ? 0 : std::clamp(spare, 0, lacking);
        m_heightsBefore.append(other->height());
        heights.append(other->height() - given);
        heights.first() += given;
        lacking -= given;
    }
    area->resizeDocks(m_lenders, heights, Qt::Vertical);
}

void InspectorPanel::returnHeight()
{
    const QList<QDockWidget *> docks = std::exchange(m_lenders, {});
    const QList<int> heights = std::exchange(m_heightsBefore, {});
    if (auto *area = docks.isEmpty() ? nullptr : qobject_cast<QMainWindow *>(docks.first()->parentWidget()))
        area->resizeDocks(docks, heights, Qt::Vertical);
}

} // namespace lozenge
