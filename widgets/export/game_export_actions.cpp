#include "widgets/export/game_export_actions.h"

#include "core/base/tr.h"
#include "core/project/project.h"
#include "core/project/versions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/export/game_export_dialog.h"
#include "widgets/project/open_project.h"
#include "widgets/recent_maps.h"
#include "widgets/world/worlds.h"

#include <QPointer>
#include <QSettings>

#include <algorithm>

namespace lozenge {
namespace {

constexpr const char *kUntitledGameExport = "lastGameExport";
constexpr QLatin1StringView kLastEngineKey{"gameExport/engine"};

/// An untitled map stands beside the last one that was opened.
QString placeOf(const Document &document)
{
    const QString folder = recentMaps().isEmpty() ? QDir::currentPath() : QFileInfo(recentMaps().constFirst()).path();
    return document.path().isEmpty() ? folder + u'/' + document.title() + ".tmx" : document.path();
}

/// Null unless the map is in the open project.
const ProjectRoot *projectAround(const Workspace &workspace)
{
    const OpenProject *project = OpenProject::of(workspace);
    return project && findEntry(project->entries(), workspace.document()->path()) ? &project->root() : nullptr;
}

/// The maps of one project, or of one folder, are for one game.
QString homeOf(const Workspace &workspace)
{
    const ProjectRoot *project = projectAround(workspace);
    return project ? project->folder : QFileInfo(placeOf(*workspace.document())).path();
}

QString gameExportKey(const QString &path) { return "gameExport/" + storageKey(path); }

QVariantMap lastGameExport(const Document &document)
{
    const QVariant own = document.path().isEmpty() ? QVariant() : QSettings().value(gameExportKey(document.path()));
    return (own.isValid() ? own : document.property(kUntitledGameExport)).toMap();
}

void storeGameExport(Document &document, const QVariantMap &kept)
{
    if (document.path().isEmpty())
        document.setProperty(kUntitledGameExport, kept);
    else if (!kept.isEmpty() || !lastGameExport(document).isEmpty())
        QSettings().setValue(gameExportKey(document.path()), kept);
}

GameExport requestFrom(const QVariantMap &kept, const Workspace &workspace)
{
    const QString id = kept.value("engine", QSettings().value(kLastEngineKey)).toString();
    const auto facts = std::ranges::find(kEngines, QStringView(id), &EngineFacts::id);
    GameExport request{.sources = {kept.value("source", placeOf(*workspace.document())).toString()},
                       .engine = facts == kEngines.end() ? Engine::Godot : facts->engine,
                       .folder = kept.value("folder", homeOf(workspace) + "/export").toString(),
                       .elevation = kept["elevation"].toInt(),
                       .turn = kept["turn"].toInt(),
                       .root = homeOf(workspace),
                       .gameFolders = workspace.loadOptions().gameFolders};
    for (const Editor *editor : workspace.editors()) {
        if (const Document &open = editor->document(); open.isModified() || open.path().isEmpty())
            request.openMaps.insert(placeOf(open), open.ownMap());
    }
    if (!workspace.library().unsettled().empty())
        request.editedFiles = workspace.project()->library();
    return request;
}

QString firstLines(const QStringList &lines)
{
    constexpr qsizetype kMost = 8;
    const QString shown = lines.mid(0, kMost).join(u'\n');
    return lines.size() > kMost ? shown + u'\n' + Tr::tr("And %1 more.").arg(lines.size() - kMost) : shown;
}

/// Asks about what is new since the last export. Empty when the user cancels.
std::optional<OnConflict> agreeOn(QWidget *window, const ExportPlan &plan)
{
    if (!plan.newNotes.isEmpty()
        && ask(window, Tr::tr("%1 will not have all of it as the editor does.").arg(factsOf(plan.engine).title),
               firstLines(plan.newNotes), {Tr::tr("Export"), Tr::tr("Cancel")})
            != 0)
        return {};
    if (plan.conflicts.isEmpty())
        return OnConflict::Keep;
    const int answer = ask(window, Tr::tr("These files were edited since the last export, or are not from an export."),
                           firstLines(plan.conflicts), {Tr::tr("Keep Them"), Tr::tr("Replace"), Tr::tr("Cancel")});
    return answer == 0 ? std::optional(OnConflict::Keep)
        : answer == 1  ? std::optional(OnConflict::Replace)
                       : std::nullopt;
}

void reportGameExportFailure(const Workspace &workspace, const Error &error)
{
    ask(workspace.window(), Tr::tr("The export failed."), error.message(), {Tr::tr("OK")});
}

void writeGameExport(Workspace &workspace, const ExportPlan &plan, OnConflict onConflict)
{
    const QString folder = QDir::toNativeSeparators(plan.folder);
    const bool keeps = onConflict == OnConflict::Keep && !plan.conflicts.isEmpty();
    workspace.runTask(
        Tr::tr("Writing to %1").arg(folder),
        [plan, onConflict](Progress &progress) { return writeExport(plan, onConflict, &progress); },
        [&workspace, folder, keeps](const Result<int> &written) {
            if (!written)
                reportGameExportFailure(workspace, written.error());
            else if (*written == 0 && !keeps)
                workspace.notify(Notice{Tr::tr("%1 is up to date.").arg(folder)});
            else
                workspace.notify(
                    Notice{Tr::tr("Exported to %1. Files written: %2.").arg(folder, QString::number(*written))});
        });
}

void runGameExport(Workspace &workspace, const GameExport &request)
{
    QVariantMap kept{{"engine", factsOf(request.engine).id.toString()}, {"folder", request.folder}};
    QSettings().setValue(kLastEngineKey, kept["engine"]);
    QSettings().setValue(gameExportKey(request.root), kept);
    kept.insert(QVariantMap{{"elevation", request.elevation}, {"turn", request.turn}});
    if (request.sources.constFirst() != placeOf(*workspace.document()))
        kept.insert("source", request.sources.constFirst());
    workspace.runTask(
        Tr::tr("Exporting for %1").arg(factsOf(request.engine).title),
        [request](Progress &progress) { return planExport(request, &progress); },
        [&workspace, document = QPointer(workspace.document()), kept](const Result<ExportPlan> &plan) {
            if (!plan) {
                reportGameExportFailure(workspace, plan.error());
            } else if (const std::optional<OnConflict> onConflict = agreeOn(workspace.window(), *plan)) {
                if (document)
                    storeGameExport(*document, kept);
                writeGameExport(workspace, *plan, *onConflict);
            }
        });
}

} // namespace

void chooseGameExport(Workspace &workspace)
{
    const Document &document = *workspace.document();
    QList<GameExportDialog::Source> sources{{Tr::tr("This map: %1").arg(document.title()), placeOf(document)}};
    if (const WorldView *view = Worlds::viewOf(workspace.editor())) {
        const QString path = view->world().world().path;
        sources.append({Tr::tr("Its world: %1").arg(QFileInfo(path).fileName()), path});
    }
    if (const ProjectRoot *project = projectAround(workspace))
        sources.append({Tr::tr("The whole project: %1").arg(project->name()), project->opened});
    const QVariantMap last = lastGameExport(document);
    GameExport start =
        requestFrom(last.isEmpty() ? QSettings().value(gameExportKey(homeOf(workspace))).toMap() : last, workspace);
    if (last.isEmpty())
        start.elevation = workspace.canvas()->look().view.elevation;
    GameExportDialog dialog(workspace.window(), document.map(), sources, start);
    if (dialog.exec() == QDialog::Accepted)
        runGameExport(workspace, dialog.request());
}

bool repeatGameExport(Workspace &workspace)
{
    const QVariantMap last = lastGameExport(*workspace.document());
    if (last.isEmpty())
        return false;
    if (const GameExport request = requestFrom(last, workspace); QFileInfo(request.folder).dir().exists())
        runGameExport(workspace, request);
    else
        chooseGameExport(workspace);
    return true;
}

void forgetGameExport(Document &document) { storeGameExport(document, {}); }

} // namespace lozenge
