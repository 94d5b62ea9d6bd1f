#include "widgets/export/export_actions.h"

#include "core/base/tr.h"
#include "core/formats/conflict_file.h"
#include "core/project/versions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/export/export_dialog.h"
#include "widgets/export/game_export_actions.h"
#include "widgets/export/problem_list.h"
#include "widgets/recent_maps.h"
#include "widgets/workspace.h"

#include <QDir>
#include <QPointer>
#include <QSettings>

namespace lozenge {
namespace {

constexpr QLatin1StringView kLastFormatKey{"export/format"};
constexpr const char *kUntitledExport = "lastExport";

QString lastExportKey(const Document &document) { return "export/" + storageKey(document.path()); }

/// A saved map's is kept in the settings, and an untitled map's only while it is open.
std::optional<ExportRequest> lastExport(const Document &document)
{
    const QVariant own = document.path().isEmpty() ? QVariant() : QSettings().value(lastExportKey(document));
    QVariantMap kept = (own.isValid() ? own : document.property(kUntitledExport)).toMap();
    if (kept.contains("localIds")) // As version 0.1 kept it.
        kept.insert("local-ids", kept.take("localIds"));
    const View view{
        .turn = kept["turn"].toInt(), .elevation = kept["elevation"].toInt(), .showRoofs = kept["roofs"].toBool()};
    const ExportRequest request{kept["path"].toString(),
                                {.format = kept["format"].toString(), .values = kept, .view = view}};
    return request.format() ? std::optional(request) : std::nullopt;
}

void rememberExport(Document &document, const ExportRequest &request)
{
    forgetGameExport(document);
    const SaveOptions &options = request.options;
    QVariantMap kept = options.values;
    kept.insert(QVariantMap{{"path", request.path},
                            {"format", options.format},
                            {"turn", options.view.turn},
                            {"elevation", options.view.elevation},
                            {"roofs", options.view.showRoofs}});
    QSettings settings;
    settings.setValue(kLastFormatKey, QFileInfo(request.path).suffix());
    if (document.path().isEmpty())
        document.setProperty(kUntitledExport, kept);
    else
        settings.setValue(lastExportKey(document), kept);
}

ExportRequest firstExport(const Document &document, const QString &folder)
{
    const QFileInfo map(document.path().isEmpty() ? folder + u'/' + document.title() : document.path());
    SharedFormat format = ExportRequest{u'.' + QSettings().value(kLastFormatKey).toString()}.format();
    if (!format)
        format = formats(FileKind::Map, FormatUse::Export).front();
    const QString path = map.dir().filePath(map.completeBaseName() + u'.' + format->suffixes.value(0));
    return {offeredExportPath(path, *format, document.map(), document.path())};
}

/// Asks before replacing anything but the result of this map's last export, and always before replacing a file
/// that an open map needs.
bool mayReplaceTargets(const Workspace &workspace, const ExportRequest &request)
{
    const Document &document = *workspace.document();
    const QStringList targets = exportTargets(document.map(), request);
    for (const Editor *editor : workspace.editors()) {
        const Document &open = editor->document();
        if (const QStringList own = ownFilesAmong(targets, open.map(), open.path()); !own.isEmpty())
            return ask(workspace.window(),
                       Tr::tr("%1 needs the file %2.").arg(open.title(), QFileInfo(own[0]).fileName()),
                       Tr::tr("If the export replaces it, what it holds now is lost."),
                       {Tr::tr("Keep It"), Tr::tr("Replace"), Tr::tr("Cancel")})
                == 1;
    }
    const auto existing = std::ranges::find_if(targets, [](const QString &file) { return QFileInfo::exists(file); });
    if (const std::optional<ExportRequest> last = lastExport(document);
        existing == targets.end() || (last && last->path == request.path))
        return true;
    return ask(workspace.window(), Tr::tr("%1 already exists.").arg(QFileInfo(*existing).fileName()),
               Tr::tr("Replace it with the export?"), {Tr::tr("Replace"), Tr::tr("Cancel")})
        == 0;
}

QString exportedText(const Map &map, const ExportRequest &request)
{
    const QStringList targets = exportTargets(map, request);
    const QString first = QDir::toNativeSeparators(targets.value(0));
    const QString text = targets.size() == 1
        ? Tr::tr("Exported %1").arg(first)
        : Tr::tr("Exported %1 and %2 more").arg(first, QString::number(targets.size() - 1));
    return (QStringList{text} + exportCaveats(map, request)).join(u'\n');
}

void runExport(Workspace &workspace, ExportRequest request)
{
    request.options.classColors = workspace.canvas()->look().classColors;
    const QPointer<Document> document = workspace.document();
    workspace.runTask(
        Tr::tr("Exporting %1").arg(QFileInfo(request.path).fileName()),
        [map = document->ownMap(), path = document->path(), request](Progress &progress) {
            return requireNoConflicts(path).and_then([&] { return exportMap(map, request, &progress); }).transform([&] {
                return exportedText(map, request);
            });
        },
        [&workspace, document, request](const Result<QString> &text) {
            if (!text) {
                ask(workspace.window(), Tr::tr("The map could not be exported."), text.error().message(),
                    {Tr::tr("OK")});
                return;
            }
            if (document)
                rememberExport(*document, request);
            workspace.notify(Notice{*text});
        });
}

void chooseExport(Workspace &workspace)
{
    const Document &document = *workspace.document();
    const std::optional<ExportRequest> last = lastExport(document);
    ExportRequest start = last ? *last : firstExport(document, dialogFolder(workspace));
    start.options.view = workspace.canvas()->look().view;
    start.options.view.parallaxCamera.reset();
    start.options.view.showElevationBelow = false;
    ExportDialog dialog(workspace.window(), document.map(), document.path(), start);
    while (dialog.exec() == QDialog::Accepted) {
        if (mayReplaceTargets(workspace, dialog.request())) {
            runExport(workspace, dialog.request());
            return;
        }
    }
}

void repeatExport(Workspace &workspace)
{
    if (repeatGameExport(workspace))
        return;
    const std::optional<ExportRequest> last = lastExport(*workspace.document());
    if (!last || !QFileInfo(last->path).dir().exists())
        chooseExport(workspace);
    else if (mayReplaceTargets(workspace, *last))
        runExport(workspace, *last);
}

} // namespace

void installExport(Workspace &workspace)
{
    workspace.addAction(
        {.id = "file.exportGame", .text = Tr::tr("Export for a Game…"), .menu = Menu::File, .group = 40},
        [&workspace] { chooseGameExport(workspace); });
    workspace.addAction({.id = "file.export",
                         .text = Tr::tr("Export…"),
                         .menu = Menu::File,
                         .group = 40,
                         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
                        [&workspace] { chooseExport(workspace); });
    workspace.addAction({.id = "file.exportAgain",
                         .text = Tr::tr("Export Again"),
                         .menu = Menu::File,
                         .group = 40,
                         .keys = {Qt::CTRL | Qt::Key_E}},
                        [&workspace] { repeatExport(workspace); });
    workspace.addAction({.id = "map.check", .text = Tr::tr("Check Map"), .menu = Menu::Map, .group = 40},
                        [&workspace] { showMapProblems(workspace); });
}

} // namespace lozenge
