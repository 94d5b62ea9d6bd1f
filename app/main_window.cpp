#include "app/main_window.h"

#include "app/features.h"
#include "app/menus.h"
#include "app/project/project_commands.h"
#include "widgets/chrome/document_tabs.h"
#include "widgets/chrome/toast.h"
#include "widgets/chrome/work_area.h"
#include "widgets/controls.h"
#include "widgets/dialogs/dialog_fitting.h"
#include "widgets/editor.h"
#include "widgets/theme.h"
#include "widgets/welcome/welcome.h"

#include <QCloseEvent>
#include <QDialog>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace lozenge {
namespace {

QStringList droppedFiles(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow() : m_workspace(this), m_pages(new QStackedWidget), m_toast(new Toast(this))
{
    installGeneralActions(m_workspace);
    m_files = std::make_unique<FileCommands>(m_workspace);
    installFeatures(m_workspace);
    m_projects = std::make_unique<ProjectCommands>(m_workspace, *m_files);
    m_workspace.addAction({.id = "edit.applyFix",
                           .text = tr("Accept the Offered Fix"),
                           .keys = {Qt::ALT | Qt::Key_Return},
                           .needsDocument = false},
                          [this] { m_toast->applyFix(); });
    m_welcome = new Welcome(m_workspace);
    m_workArea = new WorkArea(m_workspace);
    auto *home = new QHBoxLayout(new QWidget);
    home->setContentsMargins({});
    home->setSpacing(0);
    home->addWidget(m_welcome, 1);
    home->addWidget(m_projects->welcomeSide());
    m_pages->addWidget(home->parentWidget());
    m_pages->addWidget(m_workArea);
    setCentralWidget(m_pages);
    setMenuWidget(makeTopRow());
    setWindowIcon(icon("lozenge"));
    setAcceptDrops(true);
    keepDialogsOnScreen(this);
    applyStyleSheet();

    connect(m_files.get(), &FileCommands::recentMapsChanged, m_welcome, &Welcome::showRecentMaps);
    connect(&m_workspace, &Workspace::noticed, m_toast, &Toast::announce);
    connect(&m_workspace, &Workspace::documentChanged, this, &MainWindow::showCurrent);
    connect(&m_workspace, &Workspace::editorAdded, this, [this](const Editor *editor) {
        connect(&editor->document(), &Document::fileStateChanged, this, &MainWindow::showTitle);
        m_workspace.setTool("brush");
    });

    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        const QSize room = screen()->availableSize().shrunkBy({2, 30, 2, 6}); // Less the title bar and frame.
        resize(QSize(1400, 850).boundedTo(room));
    }
    m_workArea->restoreLayout(settings.value("window/panels").toByteArray());
    m_workspace.updateActions();
    showCurrent();
}

// Panels and canvases refer to the workspace, so they go before it does.
MainWindow::~MainWindow()
{
    m_workspace.setCurrent(nullptr);
    m_workspace.disconnect();
    for (const Editor *editor : m_workspace.editors())
        editor->document().undoStack().disconnect(&m_workspace);
    m_projects.reset();
    m_files.reset();
    qDeleteAll(findChildren<QDialog *>(Qt::FindDirectChildrenOnly));
    delete m_pages;
    delete menuWidget();
}

QWidget *MainWindow::makeTopRow()
{
    auto *bar = new QMenuBar;
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    buildMenus(*bar, m_workspace);
    auto *tabs = new DocumentTabs(m_workspace);
    connect(tabs, &DocumentTabs::closeRequested, this, [this](Editor *editor) { m_files->close(editor); });
    QToolButton *search = iconButton("search", m_workspace.action("help.commands")->toolTip());
    search->setObjectName("search");
    search->setText(tr("Search"));
    search->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(search, &QToolButton::clicked, m_workspace.action("help.commands"), &QAction::trigger);

    auto *frame = new QFrame;
    frame->setObjectName("topRow");
    frame->setMinimumHeight(fontMetrics().height() + 22); // As high as a tab with its close button.
    auto *row = new QHBoxLayout(frame);
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(bar);
    row->addWidget(tabs, 1, Qt::AlignBottom);
    QToolButton *allMaps = iconButton("chevron-down", tr("All Maps"));
    connect(allMaps, &QToolButton::clicked, m_workspace.action("file.findMap"), &QAction::trigger);
    row->addWidget(allMaps);
    row->addWidget(search);
    return frame;
}

void MainWindow::start(const QStringList &paths)
{
    const int recovered = m_welcome->offerRecoveredWork(
        m_workspace.loadOptions(), [this](RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot) {
            m_files->openRecovered(std::move(work), slot);
        });
    QStringList wanted = paths;
    if (recovered > 0 && !paths.isEmpty()) {
        m_workspace.notify({.text = tr("Unsaved work from last time can be restored."),
                            .fixLabel = tr("Show"),
                            .fix = [this] { m_workspace.setCurrent(nullptr); }});
    } else if (recovered == 0 && paths.isEmpty()) {
        m_projects->reopenLast();
        wanted = QSettings().value("window/files").toStringList();
        wanted.removeIf([](const QString &path) { return !QFile::exists(path); });
    }
    m_files->open(wanted);
}

void MainWindow::showCurrent()
{
    Editor *editor = m_workspace.editor();
    if (editor) {
        m_pages->setCurrentWidget(m_workArea);
        editor->setFocus();
    } else {
        m_pages->setCurrentWidget(m_welcome->parentWidget());
        m_welcome->setFocus();
    }
    showTitle();
}

void MainWindow::showTitle()
{
    const Document *document = m_workspace.document();
    setWindowTitle(document ? document->title().replace("[*]", "[*][*]") + "[*] – Lozenge"
                            : QStringLiteral("Lozenge[*]"));
    setWindowModified(document && document->isModified());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_closing)
        return;
    // A long save ends after this event does; the window is then closed again.
    if (!m_workspace.isBusy()) {
        // An untitled map gets its path only as it is closed, so each is asked for it then.
        const auto paths = std::make_shared<QStringList>(m_workspace.editors().size() + 1);
        disconnect(m_pathKeeper);
        m_pathKeeper =
            connect(&m_workspace, &Workspace::editorRemoved, this,
                    [paths, editors = m_workspace.editors(), current = m_workspace.editor()](const Editor *editor) {
                        (*paths)[std::ranges::find(editors, editor) - editors.begin()] = editor->document().path();
                        if (editor == current)
                            paths->last() = editor->document().path(); // Opening it a second time makes it current.
                    });
        m_files->closeAll([this, paths, layout = m_workArea->savedLayout()] {
            disconnect(m_pathKeeper);
            paths->removeAll(QString());
            QSettings settings;
            settings.setValue("window/files", *paths);
            settings.setValue("window/geometry", saveGeometry());
            settings.setValue("window/panels", layout);
            m_closing = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(m_closing);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // Later, so that a dialog does not hold up the program that the files came from.
    QMetaObject::invokeMethod(
        this, [this, paths = droppedFiles(*event->mimeData())] { m_files->drop(paths); }, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace lozenge
