#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/map/game.h"
#include "core/project/library.h"
#include "core/rules/automap.h"

namespace lozenge::cli {
namespace {

int runAutomap(const QCommandLineParser &parser)
{
    bool isNumber = false;
    const int seed = parser.value("seed").toInt(&isNumber);
    if (parser.isSet("seed") && !isNumber)
        return wrongUsage(Tr::tr("--seed needs a whole number that fits 32 bits, not “%1”").arg(parser.value("seed")));

    const QString path = parser.positionalArguments().at(0);
    Result<Map> map = openMap(path, parser);
    if (!map)
        return fail(map.error());
    const QString file = parser.isSet("rules") ? parser.value("rules") : rules::findRules(path);
    if (file.isEmpty())
        return fail({Tr::tr("there is no rules.txt beside it, and no project names rules; give --rules FILE"), path});
    Result<rules::RuleSet> loaded = rules::loadRules(file, path, {.library = std::make_shared<Library>()});
    if (!loaded)
        return fail(loaded.error());
    if (loaded->maps.empty())
        warn(Tr::tr("warning: %1").arg(Error{Tr::tr("it names no rule map for this map"), file}.message()));
    for (const auto &ruleMap : loaded->maps) {
        for (const Error &warning : ruleMap->warnings)
            warn(Tr::tr("warning: %1").arg(warning.message()));
    }
    if (parser.isSet("seed"))
        setProperty(map->properties, Property::ofInt(rules::kSeedProperty, seed));
    const rules::Program program(std::move(*loaded), *map);
    Map result = rules::applyRules(program, *map);
    settleEdit(*map, result);
    return saveWithWarnings(result, parser.positionalArguments().at(1));
}

} // namespace

Command automapCommand()
{
    return {"automap",
            "MAP OUT [--rules FILE] [--seed N]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Apply the map's rules to all of it, and save the result"),
            2,
            2,
            {{"rules", Tr::tr("A list or a rule map, in place of rules.txt or the project's rules."), "FILE"},
             {"seed", Tr::tr("What chance starts from. It is saved in the map."), "N"},
             gameDataOption()},
            runAutomap};
}

} // namespace lozenge::cli
