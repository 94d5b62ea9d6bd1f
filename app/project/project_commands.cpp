#include "app/project/project_commands.h"

#include "core/exports/project_check.h"
#include "core/formats/json_file.h"
#include "core/project/contents/type_drafts.h"
#include "widgets/controls.h"
#include "widgets/project/open_project.h"
#include "widgets/project/project_dialogs.h"
#include "widgets/project/project_panel.h"
#include "widgets/recent_maps.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QFileDialog>
#include <QSettings>
#include <QVBoxLayout>

namespace lozenge {
namespace {

constexpr QLatin1StringView kLastProjectKey{"window/project"};

QWidget *makePanelHolder()
{
    auto *holder = new QWidget;
    (new QVBoxLayout(holder))->setContentsMargins({});
    return holder;
}

Findings findingsOfCheck(const CheckReport &report)
{
    Findings findings;
    for (const auto &[file, line, problem, severity] : report.problems) {
        if (findings.files.empty() || findings.files.back().path != file)
            findings.files.push_back({file});
        // A problem's text names its place first.
        const qsizetype colon = severity == FileProblem::Severity::Problem ? problem.text.indexOf(u": ") : -1;
        const QString place = colon >= 0                 ? problem.text.first(colon)
            : line > 0                                   ? ProjectCommands::tr("line %1").arg(line)
            : severity == FileProblem::Severity::Warning ? ProjectCommands::tr("a warning")
                                                         : QString();
        findings.files.back().listed.push_back(
            {problem.text.sliced(colon < 0 ? 0 : colon + 2),
             place,
             {.layerId = problem.layerId, .objectId = problem.objectId, .cell = problem.cell}});
        ++findings.files.back().count;
    }
    return findings;
}

} // namespace

ProjectCommands::ProjectCommands(Workspace &workspace, FileCommands &files)
    : m_workspace(workspace), m_project(*new OpenProject(workspace)), m_changes(*new ChangeRunner(m_project, files)),
      m_docked(makePanelHolder()), m_welcomeSide(makePanelHolder())
{
    addActions();
    m_panel = new ProjectPanel(m_project);
    m_docked->layout()->addWidget(m_panel);
    m_welcomeSide->setFixedWidth(320);
    m_welcomeSide->hide();
    workspace.addPanel({.id = "project",
                        .title = tr("Project"),
                        .slot = PanelSlot::Middle,
                        .order = 25,
                        .widget = m_docked,
                        .forTilesets = true});
    workspace.addOpener([this](const QString &path) {
        const bool isOurs = isProjectFile(path) || QFileInfo(path).isDir();
        if (isOurs)
            open(path);
        return isOurs;
    });
    connect(&workspace, &Workspace::documentChanged, this, &ProjectCommands::placePanel);
    connect(&m_project, &OpenProject::rootChanged, this, [this] {
        if (QSettings().value(kLastProjectKey).toString() != m_project.root().opened)
            m_changes.forget();
        QSettings().setValue(kLastProjectKey, m_project.root().opened);
        placePanel();
        m_workspace.updateActions();
    });
}

void ProjectCommands::addActions()
{
    const auto add = [this](ActionSpec spec, std::function<void()> run) {
        spec.menu = Menu::File;
        spec.group = 15;
        spec.submenu = tr("Project");
        spec.forTilesets = true;
        return m_workspace.addAction(spec, std::move(run));
    };
    const auto inProject = [this](std::function<void()> run) {
        return [this, run = std::move(run)] {
            if (hasProject())
                run();
        };
    };
    const auto hasTile = [this] { return chosenTile() != 0; };
    add({.id = "project.openFolder",
         .text = tr("Open Folder…"),
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
         .needsDocument = false},
        [this] { chooseFolder(); });
    add({.id = "project.open", .text = tr("Open Project File…"), .needsDocument = false}, [this] {
        const QString path =
            QFileDialog::getOpenFileName(m_workspace.window(), tr("Open Project"), dialogFolder(m_workspace),
                                         tr("Tiled projects (*.tiled-project)"));
        if (!path.isEmpty())
            open(path);
    });
    add({.id = "project.search",
         .text = tr("Search All Maps…"),
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_F},
         .needsDocument = false},
        inProject([this] {
            showPanel();
            m_panel->startSearch();
        }));
    add({.id = "project.findTileUses", .text = tr("Where Is This Tile Used?"), .enabled = hasTile},
        inProject([this] { findTileUses(); }));
    add({.id = "project.findFileUses", .text = tr("Where Is This File Used?"), .needsDocument = false},
        inProject([this] { findUsesOf(chosenFile()); }));
    add({.id = "project.replaceTile", .text = tr("Replace a Tile Everywhere…"), .enabled = hasTile},
        inProject([this] { replaceTile(); }));
    add({.id = "project.move", .text = tr("Rename or Move…"), .keys = {Qt::SHIFT | Qt::Key_F2}, .needsDocument = false},
        inProject([this] { move(chosenFile()); }));
    add({.id = "project.types", .text = tr("Enums and Classes…"), .needsDocument = false}, inProject([this] {
            const QString file = typesFileOf(m_project.root());
            if (const Result<JsonFile> json = QFileInfo::exists(file) ? readJsonFile(file) : JsonFile())
                editTypes(std::make_shared<TypeDrafts>(json->object, file));
            else
                m_workspace.notify(json.error());
        }));
    add({.id = "project.check", .text = tr("Check All Files"), .needsDocument = false}, inProject([this] { check(); }));
    const auto canUndo = [&changes = m_changes, &workspace = m_workspace] {
        const QString title = changes.undoTitle();
        workspace.action("project.undo")
            ->setText(title.isEmpty() ? tr("Undo Change to Files") : tr("Undo %1").arg(plainMenuText(title)));
        return !title.isEmpty();
    };
    add({.id = "project.undo", .text = tr("Undo Change to Files"), .needsDocument = false, .enabled = canUndo},
        [this] { m_changes.undo(); });
    add({.id = "project.close",
         .text = tr("Close Project"),
         .needsDocument = false,
         .enabled = [&project = m_project] { return project.isOpen(); }},
        [this] { m_project.setRoot({}); });

    // For the palette's menu, which lists the actions of tilesets.
    const auto tilesetFile = [this] {
        const TileRef tile = m_workspace.document()->map().tileRef(chosenTile());
        return !tile                        ? QString()
            : tile.tileset().source.empty() ? tile.tileset().image.file.path
                                            : tile.tileset().source.path;
    };
    const auto addForTileset = [&](const char *id, const QString &text, void (ProjectCommands::*run)(const QString &)) {
        m_workspace.addAction({.id = id,
                               .text = text,
                               .menu = Menu::Map,
                               .group = 30,
                               .submenu = tr("Tilesets"),
                               .enabled = [tilesetFile] { return !tilesetFile().isEmpty(); },
                               .forTilesets = true},
                              inProject([this, tilesetFile, run] { (this->*run)(tilesetFile()); }));
    };
    addForTileset("tileset.findUses", tr("Where Is This Tileset Used?"), &ProjectCommands::findUsesOf);
    addForTileset("tileset.moveFile", tr("Rename or Move Its File…"), &ProjectCommands::move);
    connect(&m_workspace, &Workspace::tilesFocused, this, [this](Gid firstGid, const QList<int> &ids) {
        m_focusedTile = firstGid + static_cast<Gid>(ids.value(0));
        m_workspace.updateActions();
    });
    for (const auto signal : {&Workspace::documentChanged, &Workspace::brushChanged})
        connect(&m_workspace, signal, this, [this] { m_focusedTile = 0; });
}

void ProjectCommands::placePanel()
{
    const bool isAside = !m_workspace.document() && m_project.isOpen();
    m_welcomeSide->setVisible(isAside);
    QWidget *holder = isAside ? m_welcomeSide : m_docked;
    if (m_panel->parentWidget() == holder)
        return;
    holder->layout()->addWidget(m_panel);
    // Once the panels have their places.
    if (!isAside && m_panel->showsFindings())
        QMetaObject::invokeMethod(this, &ProjectCommands::showPanel, Qt::QueuedConnection);
}

void ProjectCommands::showPanel()
{
    if (m_workspace.document())
        emit m_workspace.panelRequested("project");
}

void ProjectCommands::reopenLast()
{
    if (const QString path = QSettings().value(kLastProjectKey).toString(); QFileInfo::exists(path))
        m_project.setRoot(ProjectRoot::open(path).value_or(ProjectRoot()));
}

void ProjectCommands::open(const QString &path)
{
    const Result<ProjectRoot> root = ProjectRoot::open(path);
    if (!root) {
        ask(m_workspace.window(), tr("The project could not be opened."), root.error().message(), {tr("OK")});
        return;
    }
    m_project.setRoot(*root);
    showPanel();
}

void ProjectCommands::chooseFolder()
{
    const QString folder = QFileDialog::getExistingDirectory(m_workspace.window(), tr("Open the Folder of Your Game"),
                                                             dialogFolder(m_workspace));
    if (!folder.isEmpty())
        open(folder);
}

bool ProjectCommands::hasProject()
{
    if (!m_project.isOpen())
        chooseFolder();
    return m_project.isOpen();
}

QString ProjectCommands::chosenFile() const
{
    QString chosen = m_panel->chosenPath();
    if (chosen.isEmpty() && m_workspace.document())
        chosen = m_workspace.document()->path();
    if (chosen.isEmpty())
        m_workspace.notify({.text = tr("Choose a file in the Project panel first."), .isProblem = true});
    return chosen;
}

Gid ProjectCommands::chosenTile() const
{
    const Document &document = *m_workspace.document();
    const Gid gid = withoutFlags(m_focusedTile != 0 ? m_focusedTile : document.brush().stamp.pieces.value(0).gid);
    return document.map().tileRef(gid) ? gid : 0;
}

void ProjectCommands::findUsesOf(const QString &path)
{
    if (path.isEmpty())
        return;
    showPanel();
    m_panel->find(tr("Uses of %1").arg(QFileInfo(path).fileName()), FileQuery{path});
}

void ProjectCommands::findTileUses()
{
    const TileRef tile = m_workspace.document()->map().tileRef(chosenTile());
    showPanel();
    m_panel->find(tr("Tile %1 of %2").arg(QString::number(tile.id), tile.tileset().name),
                  TileKey{tilesetKey(tile.tileset(), m_workspace.document()->path()), tile.id});
}

void ProjectCommands::replaceTile()
{
    const Map map = m_workspace.document()->map();
    const QString holder = m_workspace.document()->path();
    const std::optional<std::pair<Gid, Gid>> chosen = askForTileReplacement(m_workspace.window(), map, chosenTile());
    if (!chosen)
        return;
    const TileRef from = map.tileRef(chosen->first);
    const TileRef to = map.tileRef(chosen->second);
    const ChangeRunner::Request request{planTileReplacement(
        m_project.root(), {tilesetKey(from.tileset(), holder), from.id}, to.entry->tileset, to.id, holder)};
    // The files count tiles as their tilesets' files do.
    const auto isUnsaved = [this](const TileRef &tile) {
        const std::optional<SharedFile> file = m_workspace.library().find(tile.tileset().source.path);
        return file && file->edited;
    };
    if (isUnsaved(from) || isUnsaved(to))
        m_changes.saveAndRun(request);
    else
        m_changes.run(request);
}

void ProjectCommands::move(const QString &path)
{
    const QString to = path.isEmpty() ? QString() : askForNewPath(m_workspace.window(), path, m_project.root());
    if (to.isEmpty())
        return;
    m_changes.run({.plan = planMove(m_project.root(), path, to), .applied = [this, path, to] {
                       if (path == m_project.root().opened)
                           open(to);
                       m_panel->reveal(to);
                   }});
}

/// The dialog comes back with the edits in it if they cannot be applied.
void ProjectCommands::editTypes(const std::shared_ptr<TypeDrafts> &types)
{
    if (!lozenge::editTypes(m_workspace.window(), *types, typesFileOf(m_project.root())) || !types->isEdited())
        return;
    m_changes.run(
        {.plan = planTypeChange(m_project.root(), types->project().value(u"propertyTypes").toArray(), types->renames()),
         .listing = ChangeRunner::Listing::ForSeveralFiles,
         .refused = [this, types] { editTypes(types); }});
}

void ProjectCommands::check()
{
    m_workspace.runTask(
        tr("Checking %1").arg(m_project.root().name()),
        [opened = m_project.root().opened, gameFolders = m_workspace.loadOptions().gameFolders,
         edited = m_project.editedMaps()](Progress &progress) {
            return checkFiles({opened}, gameFolders, edited, &progress);
        },
        [this](const CheckReport &report) {
            showPanel();
            m_panel->showFindings(tr("Check of %L1 files").arg(report.files), findingsOfCheck(report));
        });
}

} // namespace lozenge
