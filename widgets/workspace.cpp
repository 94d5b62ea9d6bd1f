#include "widgets/workspace.h"

#include "core/base/background.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/formats/map_file.h"
#include "core/project/file_watcher.h"
#include "core/project/project.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/dialogs/task_panel.h"
#include "widgets/editor.h"
#include "widgets/fallout/game_folders.h"
#include "widgets/key_bindings.h"
#include "widgets/theme.h"

#include <QAction>
#include <QApplication>
#include <QSettings>

namespace lozenge {

Workspace::Workspace(QWidget *window) : m_window(window), m_project(std::make_shared<Project>())
{
    m_project->setTaskRunner(std::bind_front(&Workspace::startTask, this));
    m_watcher = std::make_unique<FileWatcher>(*m_project, [this] {
        return isBusy() || QApplication::activeModalWidget() || (m_current && canvas()->isDragging());
    });
    connect(m_watcher.get(), &FileWatcher::imageFailed, this, qOverload<const Error &>(&Workspace::notify));
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, m_watcher.get(), &FileWatcher::checkSoon);
    setOutOfMemoryHandler([self = QPointer(this)] {
        if (self)
            self->notify(Error{tr("There is not enough memory. Save your work, and close some maps.")});
    });
    for (const auto signal :
         {&Workspace::documentChanged, &Workspace::selectionChanged, &Workspace::brushChanged, &Workspace::toolChanged})
        connect(this, signal, this, &Workspace::updateActions);
    connect(this, &Workspace::mapChanged, this, &Workspace::updateActions);
}

Workspace::~Workspace() = default;

Library &Workspace::library() const { return *m_project->library(); }

LoadOptions Workspace::loadOptions() const
{
    return {.gameFolders = gameFolders(), .library = m_project->library(), .project = m_project->openedFile()};
}

Document *Workspace::document() const { return m_current ? &m_current->document() : nullptr; }

Canvas *Workspace::canvas() const { return m_current ? &m_current->canvas() : nullptr; }

Editor *Workspace::addEditor(std::unique_ptr<Document> document, bool show)
{
    document->join(m_project);
    m_watcher->checkSoon();
    auto *editor = new Editor(*this, std::move(document));
    const auto relay = [this, editor](auto from, auto to) {
        connect(&editor->document(), from, this, [this, editor, to] {
            if (editor == m_current)
                (this->*to)();
        });
    };
    relay(&Document::selectionChanged, &Workspace::selectionChanged);
    relay(&Document::brushChanged, &Workspace::brushChanged);
    relay(&Document::fileStateChanged, &Workspace::updateActions);
    connect(&editor->document().undoStack(), &QUndoStack::indexChanged, this, &Workspace::updateActions);
    connect(&editor->document(), &Document::mapChanged, this, [this, editor](const Map &before) {
        if (editor == m_current)
            emit mapChanged(before);
    });
    connect(&editor->document(), &Document::noticed, this, &Workspace::noticed);
    connect(&editor->document(), &Document::toolStateChanged, editor, [editor] { editor->canvas().refresh(); });
    m_editors.push_back(editor);
    emit editorAdded(editor);
    if (show)
        setCurrent(editor);
    return editor;
}

void Workspace::setCurrent(Editor *editor)
{
    if (editor == m_current)
        return;
    if (tool())
        tool()->reset();
    if (editor && m_current && document()->hasChosenBrush())
        carryBrush(*document(), editor->document());
    m_current = editor;
    emit documentChanged();
}

void Workspace::removeEditor(Editor *editor)
{
    const auto place = std::ranges::find(m_editors, editor);
    if (place == m_editors.end())
        return;
    const auto next = m_editors.erase(place);
    if (editor == m_current)
        setCurrent(m_editors.empty() ? nullptr : next == m_editors.end() ? m_editors.back() : *next);
    emit editorRemoved(editor);
    editor->document().undoStack().disconnect(this);
    delete editor;
    m_project->trim();
}

QAction *Workspace::addAction(const ActionSpec &spec, std::function<void()> trigger)
{
    auto *action = new QAction(spec.text, this);
    action->setObjectName(spec.id);
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    action->setIconVisibleInMenu(false);
    action->setCheckable(spec.checkable);
    const QString stateKey = "switches/" + spec.id;
    action->setChecked(spec.remembered ? QSettings().value(stateKey, spec.checked).toBool() : spec.checked);
    if (spec.remembered)
        connect(action, &QAction::toggled, this, [stateKey](bool on) { QSettings().setValue(stateKey, on); });
    loadKeys(*action, spec.keys);
    if (trigger)
        connect(action, &QAction::triggered, this, std::move(trigger));
    m_window->addAction(action);
    m_actions.push_back({spec, action});
    return action;
}

QAction *Workspace::action(const QString &id) const
{
    const auto found = std::ranges::find(
        m_actions, id, [](const RegisteredAction &entry) -> const QString & { return entry.spec.id; });
    return found == m_actions.end() ? nullptr : found->action;
}

bool Workspace::isChecked(const QString &actionId) const
{
    const QAction *found = action(actionId);
    return found && found->isChecked();
}

void Workspace::updateActions()
{
    for (const auto &[spec, action] : m_actions) {
        action->setVisible(currentMapPasses(spec.onlyFor));
        const bool hasDocument = m_current && (spec.forTilesets || !document()->isTileset());
        action->setEnabled(action->isVisible() && (hasDocument || !spec.needsDocument)
                           && (!spec.enabled || spec.enabled()));
    }
    if (const QAction *chosen = action("tool." + m_toolId); chosen && !chosen->isVisible())
        setTool(m_tools.front().id);
}

bool Workspace::currentMapPasses(MapFilter filter) const { return !filter || (m_current && filter(document()->map())); }

bool Workspace::offerToOpeners(const QString &path) const
{
    return std::ranges::any_of(m_openers, [&path](const auto &opener) { return opener(path); });
}

void Workspace::addTool(ToolSpec spec)
{
    addAction({.id = "tool." + spec.id,
               .text = spec.text,
               .menu = Menu::Tools,
               .group = spec.order / 100,
               .keys = spec.key.isEmpty() ? QList<QKeySequence>() : QList{spec.key},
               .icon = spec.icon,
               .checkable = true,
               .onlyFor = spec.onlyFor},
              [this, id = spec.id] { setTool(id); });
    m_tools.insert(std::ranges::upper_bound(m_tools, spec.order, {}, &ToolSpec::order), std::move(spec));
}

Tool *Workspace::tool() const
{
    const auto found = std::ranges::find(m_tools, m_toolId, &ToolSpec::id);
    return found == m_tools.end() ? nullptr : found->tool.get();
}

void Workspace::setTool(const QString &id)
{
    if (std::ranges::find(m_tools, id, &ToolSpec::id) == m_tools.end())
        return;
    for (const ToolSpec &spec : m_tools)
        action("tool." + spec.id)->setChecked(spec.id == id);
    if (id == m_toolId)
        return;
    if (tool())
        tool()->reset();
    m_toolId = id;
    emit toolChanged();
}

void Workspace::startTask(const QString &title, std::function<void(Progress &)> work, std::function<void(bool)> done)
{
    // Quick work is simply waited for: no dialog flashes up, and no click or key is lost.
    constexpr std::chrono::milliseconds kPatience{50};
    const auto progress = std::make_shared<Progress>();
    std::future<void> running = startJob(Urgency::Now, [work = std::move(work), progress] { work(*progress); });
    const auto finish = [this, title, progress, done = std::move(done)](std::future<void> &finished) {
        try {
            finished.get();
        } catch (const std::bad_alloc &) {
            progress->cancelled = true;
            notify(Error{tr("%1: there is not enough memory.").arg(title)});
        }
        done(progress->cancelled);
    };
    if (running.wait_for(kPatience) == std::future_status::ready) {
        finish(running);
        return;
    }
    ++m_runningTasks;
    showTaskPanel(m_window, title, progress, std::move(running), [this, finish](std::future<void> &finished) {
        --m_runningTasks;
        finish(finished);
    });
}

} // namespace lozenge
