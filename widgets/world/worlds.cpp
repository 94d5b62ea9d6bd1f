#include "widgets/world/worlds.h"

#include "core/base/background.h"
#include "core/project/file_watcher.h"
#include "core/project/project.h"
#include "core/project/world/world_maps.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/world/border_tool.h"
#include "widgets/world/crossing.h"
#include "widgets/world/world_edits.h"

#include <QAction>
#include <QFileDialog>
#include <QSettings>

#include <ranges>

namespace lozenge {
namespace {

constexpr QLatin1StringView kRecentWorldsKey{"worlds/recent"};

/// So that its maps find it again, wherever it lies.
void rememberWorld(const QString &path)
{
    constexpr int kWorldsRemembered = 8;
    QStringList paths = QStringList{path} + QSettings().value(kRecentWorldsKey).toStringList();
    paths.removeDuplicates();
    QSettings().setValue(kRecentWorldsKey, paths.mid(0, kWorldsRemembered));
}

std::optional<World> findWorldOf(const QString &mapPath, const QStringList &remembered)
{
    const QString identity = fileIdentity(mapPath);
    for (const QString &path : remembered + worldsNear(mapPath)) {
        const Result<World> world = loadWorld(path);
        if (world && std::ranges::contains(membersOf(*world), identity, std::bind_front(identityOf, path)))
            return *world;
    }
    return {};
}

} // namespace

Worlds::Worlds(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
{
    connect(&workspace, &Workspace::editorAdded, this, [this](Editor *editor) { follow(*editor); });
    connect(&workspace, &Workspace::editorRemoved, this, [this](Editor *editor) {
        editor->setSurroundings(nullptr);
        linkDocuments();
        watch();
    });
    connect(&workspace, &Workspace::documentChanged, this, &Worlds::arrive);
    workspace.addOpener([this](const QString &path) {
        if (isWorldFile(path))
            open(path);
        return isWorldFile(path);
    });
    connect(&workspace.watcher(), &FileWatcher::checked, this, [this] {
        for (const std::shared_ptr<OpenWorld> &world : openWorlds())
            world->reread();
    });
}

Worlds::~Worlds() = default;

WorldView *Worlds::viewOf(const Editor *editor)
{
    auto *view = dynamic_cast<WorldView *>(editor ? editor->surroundings() : nullptr);
    return view && view->index() >= 0 ? view : nullptr;
}

std::vector<std::shared_ptr<OpenWorld>> Worlds::openWorlds() const
{
    auto worlds = m_worlds | std::views::transform(&std::weak_ptr<OpenWorld>::lock) | std::ranges::to<std::vector>();
    std::erase(worlds, nullptr);
    return worlds;
}

bool Worlds::isBusy() const
{
    return m_searches > 0
        || std::ranges::any_of(openWorlds(), [](const auto &world) { return world->store().isBusy(); });
}

void Worlds::follow(Editor &editor)
{
    const auto look = [this, &editor, known = std::make_shared<QString>()] {
        const QString &path = editor.document().path();
        if (std::exchange(*known, path) == path || editor.document().isTileset())
            return;
        editor.setSurroundings(nullptr);
        // A map that has been moved may be in a world that has been told so.
        for (const std::shared_ptr<OpenWorld> &world : openWorlds())
            world->reread();
        linkDocuments();
        if (!attach(editor))
            search(editor);
    };
    connect(&editor.document(), &Document::fileStateChanged, this, look);
    look();
}

bool Worlds::attach(Editor &editor)
{
    const QString identity = fileIdentity(editor.document().path());
    const std::vector<std::shared_ptr<OpenWorld>> worlds = openWorlds();
    const auto found = std::ranges::find_if(worlds, [&](const auto &world) { return world->indexOf(identity) >= 0; });
    const bool isMember = found != worlds.end() && !editor.document().isTileset();
    if (const WorldView *view = viewOf(&editor); view && isMember && &view->world() == found->get())
        return true;
    if (!isMember && !editor.surroundings())
        return false;
    editor.setSurroundings(nullptr);
    if (isMember) {
        auto view = std::make_unique<WorldView>(m_workspace, editor, *found);
        // Queued, as it comes from within the canvas's tool.
        connect(
            view.get(), &WorldView::enterRequested, view.get(),
            [this, from = view.get()](int index) { enter(*from, index); }, Qt::QueuedConnection);
        editor.setSurroundings(std::move(view));
    }
    watch();
    m_workspace.updateActions();
    return isMember;
}

/// In every world that has the map, so that none takes the file for the newest version.
void Worlds::linkDocuments()
{
    const std::vector<std::shared_ptr<OpenWorld>> worlds = openWorlds();
    if (worlds.empty())
        return;
    QHash<QString, Document *> documents;
    for (const Editor *editor : m_workspace.editors()) {
        if (Document &document = editor->document(); !document.isTileset() && !document.path().isEmpty())
            documents.insert(fileIdentity(document.path()), &document);
    }
    for (const std::shared_ptr<OpenWorld> &world : worlds) {
        for (const OpenWorld::Member &member : world->members())
            world->store().setDocument(member.file, documents.value(member.file->identity));
    }
}

void Worlds::attachAll()
{
    linkDocuments();
    for (Editor *editor : m_workspace.editors()) {
        const bool wasMember = editor->surroundings() != nullptr;
        if (!attach(*editor) && wasMember)
            search(*editor);
    }
}

void Worlds::search(Editor &editor)
{
    if (editor.document().path().isEmpty())
        return;
    ++m_searches;
    const auto find = [path = editor.document().path(),
                       remembered = QSettings().value(kRecentWorldsKey).toStringList()] {
        return findWorldOf(path, remembered);
    };
    runInBackground(this, find, [this, target = QPointer(&editor)](std::optional<World> world) {
        --m_searches;
        if (!world || !target || viewOf(target))
            return;
        const std::shared_ptr<OpenWorld> found = share(std::move(*world));
        attachAll();
    });
}

std::shared_ptr<OpenWorld> Worlds::share(World world)
{
    std::vector<std::shared_ptr<OpenWorld>> worlds = openWorlds();
    const auto known = std::ranges::find(worlds, fileIdentity(world.path),
                                         [](const auto &other) { return fileIdentity(other->world().path); });
    const bool isNew = known == worlds.end();
    const std::shared_ptr<OpenWorld> shared =
        isNew ? std::make_shared<OpenWorld>(m_workspace, std::move(world)) : *known;
    if (isNew) // Queued, as a view may be the one that is changing it.
        connect(shared.get(), &OpenWorld::membersChanged, this, &Worlds::attachAll, Qt::QueuedConnection);
    else
        shared->reread();
    std::erase(worlds, shared);
    m_worlds.assign(worlds.begin(), worlds.end());
    m_worlds.insert(m_worlds.begin(), shared);
    return shared;
}

void Worlds::watch()
{
    QSet<QString> paths;
    for (const std::shared_ptr<OpenWorld> &world : openWorlds()) {
        paths << world->world().path << QFileInfo(world->world().path).path();
        for (const OpenWorld::Member &member : world->members())
            paths << member.file->identity.left(member.file->identity.lastIndexOf(u'/'));
    }
    paths.remove({});
    m_workspace.watcher().watchAlso("worlds", paths.values());
}

void Worlds::show(const std::shared_ptr<OpenWorld> &world, const QString &path, std::function<void(WorldView &)> then)
{
    m_arrival = {world, path, std::move(then)};
    share(world->world());
    attachAll();
    emit m_workspace.openRequested(path);
    arrive();
}

void Worlds::arrive()
{
    WorldView *view = current();
    if (m_arrival && view && &view->editor().document() == m_workspace.project()->documentOf(m_arrival->path))
        std::exchange(m_arrival, {})->then(*view);
}

void Worlds::open(const QString &path)
{
    std::vector<Error> warnings;
    Result<World> read = loadWorld(path, &warnings);
    if (!read) {
        ask(m_workspace.window(), tr("%1 could not be opened.").arg(QFileInfo(path).fileName()), read.error().message(),
            {tr("OK")});
        return;
    }
    rememberWorld(read->path);
    const std::shared_ptr<OpenWorld> world = share(std::move(*read));
    const auto start = [this, world, warnings](const QString &map) {
        if (map.isEmpty()) {
            const QString why = warnings.empty() ? QString() : u' ' + warnings.front().message();
            m_workspace.notify(Error{tr("None of its maps can be opened.") + why, world->world().path});
            return;
        }
        show(world, map, [this, warnings, isNew = !m_workspace.project()->documentOf(map)](WorldView &view) {
            m_passedThrough = isNew ? &view.editor() : nullptr;
            view.keepFitted();
            if (!warnings.empty())
                m_workspace.notify(warnings.front());
        });
    };
    m_workspace.action("world.show")->setChecked(true);
    if (const Document *document = m_workspace.document();
        document && world->indexOf(fileIdentity(document->path())) >= 0) {
        start(document->path());
        return;
    }
    const auto firstSound = [file = world->world(), options = m_workspace.loadOptions()](Progress &progress) {
        for (const WorldMember &member : membersOf(file)) {
            if (!progress.cancelled && loadMember(file.path, member, options))
                return member.file.path;
        }
        return QString();
    };
    m_workspace.runTask(tr("Opening %1").arg(QFileInfo(path).fileName()), firstSound, start);
}

void Worlds::enter(WorldView &from, int index)
{
    if (index >= std::ssize(from.world().members()) || index == from.index() || &from != current())
        return;
    const OpenWorld::Member member = from.world().members()[index];
    if (!member.file->fault.isEmpty()) {
        const auto remove = [view = QPointer(&from), index, entry = member.entry] {
            if (view && index < std::ssize(view->world().members()) && view->world().members()[index].entry == entry)
                removeMember(*view, index);
        };
        m_workspace.notify({member.file->fault, tr("Remove from World"), remove, true});
        return;
    }
    const Canvas &canvas = from.editor().canvas();
    const std::optional<ScreenPoint> pointer = canvas.pointer();
    const auto carryOn = [this, left = QPointer(&from.editor()), plot = from.plot(), camera = canvas.camera(), pointer,
                          look = canvas.look(), map = canvas.document().map(), tool = m_workspace.toolId(),
                          layer = canvas.document().selection().layerId,
                          isNew = !member.file->document](WorldView &view) mutable {
        Editor &editor = view.editor();
        const SeenPlot seen = SeenPlot::of(view.plot(), plot, look.view.turn);
        look.view.turn = seen.turn;
        camera.centre = camera.centre - seen.shift;
        editor.canvas().setLook({.view = look.view, .classColors = editor.canvas().look().classColors});
        editor.canvas().setCamera(camera);
        if (const int same = matchTileLayers(map, editor.document().map()).value(layer))
            editor.document().setCurrentLayer(same);
        m_workspace.setTool(tool);
        if (pointer)
            view.tool().enteredAt(camera.toWorld(*pointer));
        // Walking through a world leaves no trail of tabs.
        const QPointer<Editor> passed = std::exchange(m_passedThrough, isNew ? &editor : nullptr);
        QTimer::singleShot(0, this, [this, passed, left] {
            if (passed && passed == left && passed != m_workspace.editor()
                && passed->document().undoStack().count() == 0 && !passed->document().isModified())
                m_workspace.removeEditor(passed);
        });
    };
    show(from.world().shared_from_this(), member.entry.file.path, carryOn);
}

void Worlds::makeWorld()
{
    const QFileInfo map(m_workspace.document()->path());
    if (m_workspace.document()->path().isEmpty()) {
        m_workspace.notify({tr("A world refers to its maps by their files, so save this one first."), tr("Save"),
                            [this] { m_workspace.action("file.save")->trigger(); }, true});
        return;
    }
    World world;
    world.listed.append({{map.filePath(), {}}, {}, MapShape::of(m_workspace.document()->map()).frame().size()});
    QFileDialog dialog(m_workspace.window(), tr("New World"), map.path(), tr("Worlds (*.world)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.selectFile(map.completeBaseName() + ".world");
    if (dialog.exec() != QDialog::Accepted)
        return;
    world.path = dialog.selectedFiles().value(0);
    world.path += isWorldFile(world.path) ? "" : ".world";
    const Result<> saved = QFile::exists(world.path)
        ? failure(tr("there is such a world already; choose another name"), world.path)
        : saveWorld(world);
    if (!saved) {
        m_workspace.notify(saved.error());
        return;
    }
    m_workspace.setTool(kPlaceMapsTool);
    open(world.path);
}

void Worlds::offerWorld()
{
    const auto triggering = [this](const char *id) { return [action = m_workspace.action(id)] { action->trigger(); }; };
    if (current())
        m_workspace.notify({tr("The world is hidden."), tr("Show"), triggering("world.show"), true});
    else
        m_workspace.notify({tr("This map is in no world."), tr("New World…"), triggering("world.new"), true});
}

void runAcrossBorders(Workspace &workspace, const QString &text, int margin, const Edit &edit)
{
    Document &document = *workspace.document();
    const Worlds *worlds = Worlds::of(workspace);
    WorldView *view = worlds && workspace.isChecked("world.paintAcross") ? worlds->current() : nullptr;
    const CellRect own = document.map().extent();
    const CellRect reach{own.left - margin, own.top - margin, own.right + margin, own.bottom + margin};
    const std::shared_ptr<Crossing> crossing = view ? Crossing::of(workspace, *view, reach) : nullptr;
    if (!crossing) {
        document.run(text, edit);
        return;
    }
    const std::shared_ptr<Document> joined = document.standIn(crossing->joined().map(), document.selection().cells,
                                                              std::bind_front(&Crossing::apply, crossing));
    view->keepAlive(joined);
    joined->run(text, edit);
}

} // namespace lozenge
