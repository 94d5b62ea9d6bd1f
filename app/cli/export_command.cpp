#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/exports/engines/game_export.h"

#include <algorithm>
#include <limits>

namespace lozenge::cli {
namespace {

Result<GameExport> readExportOptions(const QCommandLineParser &parser)
{
    const QString id = parser.value("for").toLower().replace(u'ö', u'o');
    const auto facts = std::ranges::find(kEngines, QStringView(id), &EngineFacts::id);
    if (facts == kEngines.end())
        return failure(Tr::tr("--for takes godot, phaser or love"));
    if (parser.value("out").isEmpty())
        return failure(Tr::tr("--out takes the folder to write to"));
    GameExport request{parser.positionalArguments(), facts->engine, parser.value("out")};
    request.gameFolders = parser.values("game-data");
    return readWholeOptions(parser, {{"elevation", &request.elevation, 0}, {"turn", &request.turn, -5}}).transform([&] {
        return request;
    });
}

int runExport(const QCommandLineParser &parser)
{
    const Result<GameExport> request = readExportOptions(parser);
    if (!request)
        return wrongUsage(request.error().cause);
    const Result<ExportPlan> plan = planExport(*request);
    if (!plan)
        return fail(plan.error());
    for (const QString &note : plan->notes)
        warn(Tr::tr("warning: %1").arg(note));
    const bool force = parser.isSet("force");
    const Result<int> written =
        parser.isSet("dry-run") ? 0 : writeExport(*plan, force ? OnConflict::Replace : OnConflict::Keep);
    if (!written)
        return fail(written.error());
    int status = kDone;
    for (const QString &name : plan->files.keys()) {
        const QString path = QDir::toNativeSeparators(QDir(request->folder).filePath(name));
        if (force || !plan->conflicts.contains(name))
            print(oneLine(path) + u'\n');
        else
            status = fail({Tr::tr("kept, as it was edited or is not from an export; --force replaces it"), path});
    }
    return status;
}

} // namespace

Command exportCommand()
{
    return {"export",
            "MAP... --for godot|phaser|love --out DIR [--elevation N] [--turn N]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Export maps, worlds or a project, with their art, for a game engine."),
            1,
            std::numeric_limits<int>::max(),
            {{"for", Tr::tr("The engine: godot, phaser or love."), "ENGINE"},
             {"out", Tr::tr("The folder to write to. Only what changed is written, and listed."), "DIR"},
             {"elevation", Tr::tr("The elevation to export, from 0."), "N"},
             {"turn", Tr::tr("Turn the maps clockwise by N quarters, or sixths on hexes."), "N"},
             {"dry-run", Tr::tr("Say what would be written, and write nothing.")},
             {"force", Tr::tr("Also replace files that were edited, or are not from an export.")},
             gameDataOption()},
            runExport,
            true};
}

} // namespace lozenge::cli
