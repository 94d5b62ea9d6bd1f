#include "widgets/project/project_panel.h"

#include "widgets/controls.h"
#include "widgets/project/file_tree.h"
#include "widgets/project/findings_view.h"
#include "widgets/project/go_to_spot.h"
#include "widgets/project/open_project.h"
#include "widgets/workspace.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

#include <algorithm>
#include <ranges>

namespace lozenge {

ProjectPanel::ProjectPanel(OpenProject &project)
    : m_project(project), m_search(new QLineEdit), m_scope(new QComboBox), m_title(helpLabel()),
      m_tree(new FileTree(project)), m_findings(new FindingsView), m_header(makeHeader()), m_pages(new QStackedWidget)
{
    setObjectName("projectPanel");
    m_pages->addWidget(makeEmptyPage());
    m_pages->addWidget(m_tree);
    m_pages->addWidget(m_findings);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_pages, 1);

    m_typing.setSingleShot(true);
    m_typing.setInterval(150);
    m_typing.callOnTimeout(this, &ProjectPanel::searchTyped);
    m_progress.setInterval(400);
    m_progress.callOnTimeout(this, &ProjectPanel::showState);
    connect(m_search, &QLineEdit::textChanged, this, [this] { m_typing.start(); });
    connect(m_search, &QLineEdit::returnPressed, this, &ProjectPanel::searchTyped);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &ProjectPanel::searchTyped);
    connect(m_tree, &FileTree::fileActivated, this, [this](const QString &path) { open(path, {}); });
    connect(m_findings, &FindingsView::chosen, this, &ProjectPanel::open);
    for (QAbstractItemView *view : std::initializer_list<QAbstractItemView *>{m_tree, m_findings}) {
        view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view, &QWidget::customContextMenuRequested, this,
                [this, view](QPoint point) { popUpFileMenu(view->viewport()->mapToGlobal(point)); });
    }
    connect(&project, &OpenProject::rootChanged, this, &ProjectPanel::showTree);
    connect(&project, &OpenProject::entriesChanged, this, [this] {
        if (const std::function again = m_again; again && !m_summary.isEmpty())
            again();
    });
    connect(&project, &OpenProject::readingChanged, this, [this] {
        // Most readings are over before they would be worth a word.
        if (m_project.isReading() && !m_progress.isActive())
            m_progress.start();
        if (!m_project.isReading()) {
            m_progress.stop();
            showState();
        }
    });
    connect(&project.workspace(), &Workspace::documentChanged, this, [this] {
        if (const Document *document = m_project.workspace().document())
            m_tree->reveal(document->path());
    });
    showTree();
}

QWidget *ProjectPanel::makeHeader()
{
    m_search->setPlaceholderText(tr("Search all maps"));
    m_search->setAccessibleName(tr("Search all maps"));
    addClearButton(*m_search);
    m_scope->addItems({tr("All"), tr("Names"), tr("Classes"), tr("Properties")});
    m_scope->setAccessibleName(tr("Search in"));
    m_title->setObjectName("projectState");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton *back = iconButton("close", tr("Back to the Files"));
    back->setIconSize({14, 14});
    connect(back, &QToolButton::clicked, this, &ProjectPanel::showTree);
    m_back = back;
    QToolButton *more = iconButton("more", tr("Project Commands"));
    auto *menu = new QMenu(more);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const auto &[spec, action] : m_project.workspace().actions()) {
            if (spec.id.startsWith(u"project."))
                menu->addAction(action);
        }
    });
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);

    auto *header = new QWidget;
    auto *column = new QVBoxLayout(header);
    column->setContentsMargins(6, 5, 4, 2);
    column->setSpacing(4);
    const auto addRow = [column](QWidget *wide, QWidget *beside, QWidget *last) {
        auto *row = new QHBoxLayout;
        row->addWidget(wide, 1);
        row->addWidget(beside);
        if (last)
            row->addWidget(last);
        column->addLayout(row);
    };
    addRow(m_search, m_scope, more);
    addRow(m_title, back, nullptr);
    return header;
}

QWidget *ProjectPanel::makeEmptyPage()
{
    auto *page = new QWidget;
    QLabel *help = helpLabel(tr("Open your game’s folder to see all its maps, search them, and rename files without "
                                "breaking a reference."));
    help->setAlignment(Qt::AlignCenter);
    auto *column = new QVBoxLayout(page);
    column->addStretch();
    column->addWidget(help);
    for (const char *id : {"project.openFolder", "project.open"}) {
        const QAction *action = m_project.workspace().action(id);
        auto *button = new QPushButton(action->text());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        column->addWidget(button, 0, Qt::AlignHCenter);
    }
    column->addStretch();
    return page;
}

QString ProjectPanel::chosenPath() const
{
    if (visibleRegion().isEmpty())
        return {};
    return showsFindings() ? m_findings->currentPath() : m_tree->currentPath();
}

void ProjectPanel::reveal(const QString &path) { m_tree->reveal(path); }

bool ProjectPanel::showsFindings() const { return m_pages->currentWidget() == m_findings; }

void ProjectPanel::startSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void ProjectPanel::showTree()
{
    m_search->clear();
    m_typing.stop();
    m_again = {};
    m_findings->present({}, {});
    m_header->setVisible(m_project.isOpen());
    m_pages->setCurrentIndex(m_project.isOpen() ? 1 : 0);
    showState();
}

void ProjectPanel::showState()
{
    const auto maps = std::ranges::count(m_project.entries(), EntryKind::Map, &ProjectEntry::kind);
    const QString reading = tr("reading, %1%").arg(static_cast<int>(m_project.fractionRead() * 100));
    m_back->setVisible(showsFindings());
    if (showsFindings())
        m_title->setText(m_summary.isEmpty() ? tr("Searching…") : m_summary);
    else
        m_title->setText(tr("%1: %2").arg(m_project.root().name(),
                                          m_project.isReading() ? reading
                                              : maps == 1       ? tr("1 map")
                                                                : tr("%L1 maps").arg(maps)));
}

void ProjectPanel::searchTyped()
{
    m_typing.stop();
    if (const QString text = m_search->text().trimmed(); !text.isEmpty())
        find(tr("“%1”").arg(text.left(40)), TextQuery{text, static_cast<SearchIn>(m_scope->currentIndex())});
    else if (m_search->text().isEmpty())
        showTree();
}

void ProjectPanel::find(const QString &title, const Query &query)
{
    if (!std::holds_alternative<TextQuery>(query))
        showTree();
    m_summary.clear();
    m_again = [this, title, query] { find(title, query); };
    m_pages->setCurrentWidget(m_findings);
    showState();
    m_project.search(query, [this, title](Findings findings) {
        if (std::function again = m_again) {
            showFindings(title, std::move(findings));
            m_again = std::move(again);
        }
    });
}

void ProjectPanel::showFindings(const QString &title, Findings findings)
{
    m_again = {};
    const qint64 count =
        std::ranges::fold_left(findings.files | std::views::transform(&FileFindings::count), qint64{0}, std::plus());
    const QString files = findings.files.size() == 1 ? tr("1 file") : tr("%L1 files").arg(findings.files.size());
    m_summary = tr("%1: %2").arg(title, count == 0 ? tr("nothing found") : tr("%L1 found in %2").arg(count).arg(files));
    for (const Error &error : findings.unread)
        findings.files.push_back({error.file, {{tr("not searched"), error.cause, {}}}, 1});
    m_findings->present(std::move(findings.files), m_project.root());
    m_pages->setCurrentWidget(m_findings);
    showState();
}

/// What has no tab of its own shows where it is used.
void ProjectPanel::open(const QString &path, const Spot &spot)
{
    const EntryKind kind = entryKindOf(path).value_or(EntryKind::Map);
    Workspace &workspace = m_project.workspace();
    if (kind == EntryKind::Map || kind == EntryKind::Tileset || kind == EntryKind::World)
        openAtSpot(workspace, path, spot);
    else if (m_pages->currentWidget() == m_tree)
        workspace.action(kind == EntryKind::Project ? "project.types" : "project.findFileUses")->trigger();
}

void ProjectPanel::popUpFileMenu(QPoint globalPosition)
{
    const QString path = chosenPath();
    if (path.isEmpty())
        return;
    Workspace &workspace = m_project.workspace();
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::optional<EntryKind> kind = entryKindOf(path);
    if (workspace.document() && (kind == EntryKind::Tileset || kind == EntryKind::Template || kind == EntryKind::Image))
        menu->addAction(tr("Use in This Map"), this, [&workspace, path] { emit workspace.imagesDropped({path}); });
    menu->addAction(workspace.action("project.findFileUses"));
    menu->addAction(workspace.action("project.move"));
    menu->addAction(tr("Copy Path"), this,
                    [path] { QGuiApplication::clipboard()->setText(QDir::toNativeSeparators(path)); });
    menu->popup(globalPosition);
}

} // namespace lozenge
