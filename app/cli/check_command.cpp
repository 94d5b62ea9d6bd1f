#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/exports/project_check.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <array>

namespace lozenge::cli {
namespace {

QJsonObject problemJson(const FileProblem &found)
{
    constexpr std::array severities{"warning", "problem", "unreadable"};
    QJsonObject json{{"file", found.file},
                     {"severity", severities[std::to_underlying(found.severity)]},
                     {"message", found.problem.text}};
    for (const auto &[key, number] :
         {std::pair{"line", found.line}, {"layer", found.problem.layerId}, {"object", found.problem.objectId}}) {
        if (number != 0)
            json.insert(QLatin1StringView(key), number);
    }
    if (const std::optional<Cell> &cell = found.problem.cell)
        json.insert(u"cell", QJsonArray{cell->column, cell->row});
    return json;
}

int runCheck(const QCommandLineParser &parser)
{
    using enum FileProblem::Severity;
    const Result<QStringList> gameFolders = gameFoldersOf(parser);
    if (!gameFolders)
        return fail(gameFolders.error());
    const CheckReport report = checkFiles(parser.positionalArguments(), *gameFolders);
    const bool isSound =
        std::ranges::all_of(report.problems, [](const FileProblem &found) { return found.severity == Warning; });
    QJsonArray problems;
    QJsonArray warnings;
    for (const FileProblem &found : report.problems) {
        const QString message = Error{found.problem.text, found.file, found.line}.message();
        if (parser.isSet("json"))
            (found.severity == Warning ? warnings : problems).append(problemJson(found));
        else if (found.severity == Problem)
            print(oneLine(message) + u'\n');
        else
            warn(found.severity == Warning ? Tr::tr("warning: %1").arg(message) : message);
    }
    if (parser.isSet("json")) {
        const QJsonObject json{{"files", report.files}, {"problems", problems}, {"warnings", warnings}};
        print(QString::fromUtf8(QJsonDocument(json).toJson()));
    } else if (report.files == 0) {
        warn(Tr::tr("warning: there is no map, tileset, template or world there"));
    }
    return isSound ? kDone : kFailed;
}

} // namespace

Command checkCommand()
{
    return {"check",
            "PATH...",
            QT_TRANSLATE_NOOP("lozenge::Tr",
                              "List broken references, cells with no tile and breaches of Fallout's rules, in maps, "
                              "worlds, projects and folders."),
            1,
            std::numeric_limits<int>::max(),
            {{"json", Tr::tr("Print one JSON object.")}, gameDataOption()},
            runCheck};
}

} // namespace lozenge::cli
