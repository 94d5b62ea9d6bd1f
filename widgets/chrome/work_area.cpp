#include "widgets/chrome/work_area.h"

#include "widgets/canvas/canvas.h"
#include "widgets/chrome/status_row.h"
#include "widgets/chrome/view_controls.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QApplication>
#include <QDataStream>
#include <QDockWidget>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>

#include <ranges>

namespace lozenge {
namespace {

constexpr int kLeftColumnWidth = 280;
constexpr int kRightColumnWidth = 300;
constexpr int kLayoutVersion = 1;

std::vector<PanelSpec> panelsInOrder(const Workspace &workspace)
{
    std::vector<PanelSpec> panels = workspace.panels();
    std::ranges::stable_sort(panels, {}, [](const PanelSpec &panel) { return std::pair(panel.slot, panel.order); });
    return panels;
}

/// QMainWindow::saveState() writes each dock's name as a stream writes any string.
bool layoutNames(const QByteArray &layout, const QString &id)
{
    QByteArray name;
    QDataStream stream(&name, QIODevice::WriteOnly);
    stream << id;
    return layout.contains(name);
}

} // namespace

WorkArea::WorkArea(Workspace &workspace) : m_workspace(workspace), m_editors(new QStackedWidget)
{
    setWindowFlags(Qt::Widget);
    setContextMenuPolicy(Qt::NoContextMenu);
    setDockOptions(AllowTabbedDocks | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    auto *middle = new QWidget;
    auto *grid = new QGridLayout(middle);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    QWidget *rail = makeRail();
    QWidget *status = new StatusRow(workspace);
    grid->addWidget(rail, 0, 0);
    grid->addWidget(m_editors, 0, 1);
    grid->addWidget(status, 1, 0, 1, 2);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);
    setCentralWidget(middle);
    setMenuWidget(makeOptionsRow());
    addPanels();
    addPanelActions();

    connect(&workspace, &Workspace::editorAdded, m_editors, &QStackedWidget::addWidget);
    connect(&workspace, &Workspace::editorRemoved, m_editors, &QStackedWidget::removeWidget);
    connect(&workspace, &Workspace::documentChanged, this, [this, rail, status] {
        Editor *editor = m_workspace.editor();
        // A tileset's tab has no use for what surrounds a map.
        const bool isTileset = editor && editor->document().isTileset();
        for (QWidget *part : {rail, status, menuWidget()})
            part->setHidden(isTileset);
        setPanelsHidden(isTileset || m_workspace.isChecked("view.hidePanels"));
        if (editor)
            m_editors->setCurrentWidget(editor);
    });
    connect(&workspace, &Workspace::panelRequested, this, &WorkArea::showPanel);
}

QWidget *WorkArea::makeRail()
{
    auto *rail = new QToolBar(tr("Tools"));
    rail->setObjectName("rail");
    rail->setOrientation(Qt::Vertical);
    rail->setIconSize({22, 22});
    int group = -1;
    for (const ToolSpec &tool : m_workspace.tools()) {
        if (std::exchange(group, tool.order / 100) != group && !rail->actions().isEmpty())
            rail->addSeparator();
        rail->addAction(m_workspace.action("tool." + tool.id));
    }
    return rail;
}

QWidget *WorkArea::makeOptionsRow()
{
    auto *frame = new QFrame;
    frame->setObjectName("toolOptions");
    frame->setFixedHeight(fontMetrics().height() + 23);
    QLabel *name = plainLabel();
    QFont bold = name->font();
    bold.setBold(true);
    name->setFont(bold);
    auto *options = new QStackedWidget;
    options->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (const ToolSpec &tool : m_workspace.tools()) {
        auto *page = new QWidget;
        auto *packed = new QHBoxLayout(page);
        packed->setContentsMargins({});
        if (tool.options)
            packed->addWidget(tool.options);
        packed->addStretch();
        options->addWidget(page);
    }
    connect(&m_workspace, &Workspace::toolChanged, this, [this, name, options] {
        const auto tool = std::ranges::find(m_workspace.tools(), m_workspace.toolId(), &ToolSpec::id);
        name->setText(m_workspace.action("tool." + tool->id)->iconText());
        options->setCurrentIndex(static_cast<int>(tool - m_workspace.tools().begin()));
    });
    auto *row = new QHBoxLayout(frame);
    row->setContentsMargins(10, 0, 6, 0);
    row->setSpacing(10);
    row->addWidget(name);
    row->addWidget(options, 1);
    row->addWidget(makeViewControls(m_workspace));
    return frame;
}

void WorkArea::addPanels()
{
    for (const PanelSpec &panel : panelsInOrder(m_workspace)) {
        auto *dock = new QDockWidget(panel.title, this);
        dock->setObjectName(panel.id);
        dock->setWidget(panel.widget);
        // A panel's content never widens the column.
        panel.widget->setMinimumSize(240, 104);
        m_docks.append(dock);
        connect(dock, &QDockWidget::visibilityChanged, this, &WorkArea::matchTitleBars, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &WorkArea::matchTitleBars, Qt::QueuedConnection);
        const QAction *show = m_workspace.addAction({.id = "panel." + panel.id,
                                                     .text = panel.title,
                                                     .menu = Menu::View,
                                                     .group = 90,
                                                     .submenu = tr("Panels"),
                                                     .onlyFor = panel.onlyFor},
                                                    [this, dock] {
                                                        showPanel(dock->objectName());
                                                        dock->widget()->setFocus();
                                                    });
        connect(show, &QAction::visibleChanged, this, &WorkArea::matchPanelsToMap);
    }
    arrangePanels();
}

void WorkArea::addPanelActions()
{
    QAction *hide = m_workspace.addAction({.id = "view.hidePanels",
                                           .text = tr("Hide Panels"),
                                           .menu = Menu::View,
                                           .group = 90,
                                           .submenu = tr("Panels"),
                                           .keys = {Qt::Key_Tab},
                                           .checkable = true});
    // Elsewhere Tab moves the focus, as it must for keyboard users.
    hide->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    m_workspace.window()->removeAction(hide);
    m_editors->addAction(hide);
    connect(hide, &QAction::toggled, this, &WorkArea::setPanelsHidden);
    m_workspace.addAction({.id = "view.nextArea",
                           .text = tr("Focus Next Panel"),
                           .menu = Menu::View,
                           .group = 90,
                           .submenu = tr("Panels"),
                           .keys = {Qt::Key_F6}},
                          [this] { focusNextArea(); });
    m_workspace.addAction({.id = "view.resetLayout",
                           .text = tr("Reset Panels"),
                           .menu = Menu::View,
                           .group = 90,
                           .submenu = tr("Panels")},
                          [this, hide] {
                              hide->setChecked(false);
                              arrangePanels();
                              sizePanels();
                          });
}

void WorkArea::arrangePanels()
{
    const std::vector<PanelSpec> panels = panelsInOrder(m_workspace);
    QMap<PanelSlot, QDockWidget *> firstInSlot;
    for (qsizetype i = 0; i < m_docks.size(); ++i) {
        QDockWidget *dock = m_docks[i];
        dock->setFloating(false);
        addDockWidget(panels[i].slot == PanelSlot::Middle ? Qt::RightDockWidgetArea : Qt::LeftDockWidgetArea, dock);
        if (QDockWidget *first = firstInSlot.value(panels[i].slot))
            tabifyDockWidget(first, dock);
        else
            firstInSlot.insert(panels[i].slot, dock);
        dock->setVisible(panels[i].shown);
    }
    for (QDockWidget *first : std::as_const(firstInSlot))
        first->raise();
    matchPanelsToMap();
    matchTitleBars();
}

void WorkArea::matchPanelsToMap()
{
    for (const PanelSpec &panel : m_workspace.panels()) {
        if (panel.onlyFor)
            panel.widget->parentWidget()->setVisible(m_layoutBeforeHiding.isEmpty()
                                                     && m_workspace.currentMapPasses(panel.onlyFor));
    }
}

void WorkArea::sizePanels()
{
    // The canvas has a little over half of a small screen, and the palette takes a share of any more.
    const int spare = std::max(0, width() - 1366);
    QList<int> widths;
    QList<int> heights;
    for (const PanelSpec &panel : panelsInOrder(m_workspace)) {
        widths.append(panel.slot == PanelSlot::Middle ? kRightColumnWidth + spare / 4 : kLeftColumnWidth + spare / 12);
        heights.append(height()
                       * (panel.slot == PanelSlot::Top          ? 42
                              : panel.slot == PanelSlot::Bottom ? 58
                                                                : 100)
                       / 100);
    }
    resizeDocks(m_docks, heights, Qt::Vertical);
    resizeDocks(m_docks, widths, Qt::Horizontal);
}

/// Not before, when the area is too small to hold the panels at their sizes.
void WorkArea::showEvent(QShowEvent *event)
{
    QMainWindow::showEvent(event);
    if (std::exchange(m_wasShown, true))
        return;
    if (restoreState(m_storedLayout, kLayoutVersion))
        placePanelsNewTo(m_storedLayout);
    else
        sizePanels();
    matchPanelsToMap();
}

/// A panel that a stored layout does not know goes behind the first of its slot, wherever the user has put that.
void WorkArea::placePanelsNewTo(const QByteArray &layout)
{
    const std::vector<PanelSpec> panels = panelsInOrder(m_workspace);
    for (const auto &[panel, dock] : std::views::zip(panels, m_docks)) {
        const auto known = std::ranges::find_if(
            panels, [&](const PanelSpec &other) { return other.slot == panel.slot && layoutNames(layout, other.id); });
        if (layoutNames(layout, panel.id) || known == panels.end())
            continue;
        QDockWidget *host = m_docks[known - panels.begin()];
        if (!host->isFloating())
            tabifyDockWidget(host, dock);
        dock->setVisible(panel.shown);
        host->raise();
    }
}

/// A panel among tabs is named by its tab, and is dragged by it too.
void WorkArea::matchTitleBars()
{
    for (QDockWidget *dock : std::as_const(m_docks)) {
        const bool tabbed = !dock->isFloating()
            && std::ranges::any_of(tabifiedDockWidgets(dock),
                                   [](const QDockWidget *other) { return !other->isHidden(); });
        if (QWidget *old = dock->titleBarWidget(); tabbed != (old != nullptr)) {
            dock->setTitleBarWidget(tabbed ? new QWidget : nullptr);
            delete old;
        }
    }
    for (QTabBar *tabs : findChildren<QTabBar *>(Qt::FindDirectChildrenOnly)) {
        tabs->setElideMode(Qt::ElideNone);
        tabs->setUsesScrollButtons(true);
    }
}

void WorkArea::showPanel(const QString &id)
{
    m_workspace.action("view.hidePanels")->setChecked(false);
    for (QDockWidget *dock : std::as_const(m_docks)) {
        if (dock->objectName() == id) {
            dock->show();
            dock->raise();
        }
    }
}

void WorkArea::setPanelsHidden(bool hidden)
{
    if (hidden != m_layoutBeforeHiding.isEmpty())
        return;
    if (!hidden) {
        restoreState(std::exchange(m_layoutBeforeHiding, {}), kLayoutVersion);
        matchPanelsToMap();
        return;
    }
    m_layoutBeforeHiding = saveState(kLayoutVersion);
    for (QDockWidget *dock : std::as_const(m_docks))
        dock->hide();
}

void WorkArea::focusNextArea()
{
    QList<QWidget *> areas{m_workspace.canvas()};
    for (QDockWidget *dock : std::as_const(m_docks)) {
        if (dock->isVisible() && (dock->isFloating() || rect().intersects(dock->geometry()))) // Not a tab behind.
            areas.append(dock->widget());
    }
    const QWidget *focus = QApplication::focusWidget();
    const auto current =
        std::ranges::find_if(areas, [&](const QWidget *area) { return area == focus || area->isAncestorOf(focus); });
    QWidget *next = current == areas.end() || current + 1 == areas.end() ? areas.first() : *(current + 1);
    const QList<QWidget *> inside = next->findChildren<QWidget *>();
    const auto first = std::ranges::find_if(inside, [](const QWidget *each) {
        return each->isVisible() && each->isEnabled() && (each->focusPolicy() & Qt::TabFocus) != 0;
    });
    (next->focusProxy() || next == areas.first() || first == inside.end() ? next : *first)
        ->setFocus(Qt::TabFocusReason);
}

QByteArray WorkArea::savedLayout() const
{
    if (!m_wasShown)
        return m_storedLayout;
    return m_layoutBeforeHiding.isEmpty() ? saveState(kLayoutVersion) : m_layoutBeforeHiding;
}

} // namespace lozenge
