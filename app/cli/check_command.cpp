#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/exports/map_references.h"

namespace lozenge::cli {
namespace {

int runCheck(const QCommandLineParser &parser)
{
    int status = kDone;
    for (const QString &path : parser.positionalArguments()) {
        // What loading would warn of is in the list.
        const Result<Map> map = openMap(path, parser, Warnings::Omit);
        if (!map) {
            status = fail(map.error());
            continue;
        }
        for (const Problem &problem : checkMap(*map)) {
            print(oneLine(path + ": " + problem.text) + u'\n');
            status = kFailed;
        }
    }
    return status;
}

} // namespace

Command checkCommand()
{
    return {
        "check",
        "MAP...",
        QT_TRANSLATE_NOOP("lozenge::Tr", "List broken references, cells with no tile and breaches of Fallout's rules."),
        1,
        std::numeric_limits<int>::max(),
        {gameDataOption()},
        runCheck};
}

} // namespace lozenge::cli
