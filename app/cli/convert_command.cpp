#include "app/cli/command.h"
#include "core/map/tr.h"

namespace lozenge::cli {
namespace {

int runConvert(const QCommandLineParser &parser)
{
    const Result<Map> map = openMap(parser.positionalArguments().at(0), parser);
    return map ? saveWithWarnings(*map, parser.positionalArguments().at(1)) : fail(map.error());
}

} // namespace

Command convertCommand()
{
    return {"convert",
            "IN OUT",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Write a map in the format of OUT's suffix: .tmx .tmj .json .map .sav"),
            2,
            2,
            {gameDataOption()},
            runConvert};
}

} // namespace lozenge::cli
