#include "widgets/project/open_project.h"

#include "core/base/background.h"
#include "core/formats/project_file.h"
#include "core/project/project.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QGuiApplication>
#include <QWindow>

namespace lozenge {

OpenProject::OpenProject(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    m_settle.callOnTimeout(this, &OpenProject::refresh);
    // Files appear through other programs, through file dialogs, and by saving.
    connect(qGuiApp, &QGuiApplication::focusWindowChanged, this, [this] { m_settle.start(); });
    connect(&workspace, &Workspace::editorAdded, this, [this](const Editor *editor) {
        const Document &document = editor->document();
        follow(document.path());
        connect(&document, &Document::fileStateChanged, this, [this, &document] {
            if (!document.isModified())
                m_settle.start();
        });
    });
}

OpenProject::~OpenProject()
{
    if (m_reading)
        m_reading->cancelled = true;
}

OpenProject *OpenProject::of(const Workspace &workspace)
{
    return workspace.findChild<OpenProject *>({}, Qt::FindDirectChildrenOnly);
}

/// A map brings its project along, if none is open.
void OpenProject::follow(const QString &mapPath)
{
    if (const QString file = isOpen() ? QString() : findProject(mapPath); !file.isEmpty() && file != m_closed)
        setRoot(ProjectRoot::open(file).value_or(ProjectRoot()));
}

void OpenProject::setRoot(ProjectRoot root)
{
    if (root.opened.isEmpty())
        m_closed = m_root.file;
    if (root.opened != m_root.opened) {
        m_entries.clear();
        m_index = {};
        m_query.reset();
    }
    if (m_reading)
        std::exchange(m_reading, nullptr)->cancelled = true;
    m_root = std::move(root);
    m_workspace.project()->setOpened(m_root.file, m_root.reach);
    refresh();
    emit rootChanged();
    emit readingChanged();
}

void OpenProject::refresh()
{
    m_settle.stop();
    m_mustReadAgain = isReading();
    if (!isOpen() || isReading())
        return;
    m_reading = std::make_shared<Progress>();
    emit readingChanged();
    runInBackground(
        this,
        [root = m_root, known = m_entries, reading = m_reading] {
            ProjectRoot now = ProjectRoot::open(root.opened).value_or(root);
            ProjectEntries entries = listEntries(now.folders, known, reading.get());
            return std::pair(std::move(now), std::move(entries));
        },
        [this, reading = m_reading](std::pair<ProjectRoot, ProjectEntries> listed) {
            if (reading != m_reading)
                return;
            if (listed.first != m_root) {
                setRoot(std::move(listed.first));
                return;
            }
            if (std::exchange(m_entries, std::move(listed.second)) != m_entries)
                emit entriesChanged();
            readIndex();
        });
}

void OpenProject::readIndex()
{
    runInBackground(
        this,
        [index = m_index, entries = m_entries, gameFolders = m_workspace.loadOptions().gameFolders, reading = m_reading,
         query = m_query, edited = m_query ? editedMaps() : QHash<QString, Map>()]() mutable {
            index.update(entries, gameFolders, reading.get());
            Findings found = query ? index.find(*query, edited) : Findings();
            return std::pair(std::move(index), std::move(found));
        },
        [this, reading = m_reading, query = m_query](std::pair<ProjectIndex, Findings> read) {
            if (reading != m_reading)
                return;
            m_index = std::move(read.first);
            m_reading = nullptr;
            if (query && query == m_query) {
                m_query.reset();
                std::exchange(m_takeFindings, {})(std::move(read.second));
            }
            if (m_mustReadAgain)
                refresh();
            emit readingChanged();
        });
}

void OpenProject::search(const Query &query, std::function<void(Findings)> done)
{
    m_query = query;
    m_takeFindings = std::move(done);
    refresh();
}

QHash<QString, Map> OpenProject::editedMaps() const
{
    QHash<QString, Map> edited;
    for (const Document *document : m_workspace.project()->documents()) {
        if (!document->isModified() || document->isTileset() || document->path().isEmpty())
            continue;
        const QString name = u'/' + QFileInfo(document->path()).fileName();
        for (const ProjectEntry &entry : m_entries) {
            if (entry.path.endsWith(name) && fileIdentity(entry.path) == fileIdentity(document->path()))
                edited.insert(entry.path, document->ownMap());
        }
    }
    return edited;
}

} // namespace lozenge
