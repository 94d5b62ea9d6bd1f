#include "core/base/allocator.h"
#include "tests/bench/bench.h"
#include "tests/bench/one_map.h"
#include "tests/support/suite.h"
#include "widgets/settings.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QJsonDocument>

#include "core/exports/built_in_formats.h"
#include <cstdio>

namespace {

using namespace lozenge;
using namespace lozenge::bench;

int refuse(const QString &message, int status)
{
    std::fprintf(stderr, "lozenge-bench: %s\n", qUtf8Printable(message));
    return status;
}

int runCases(const QStringList &names, Bench &bench)
{
    for (const QString &name : names) {
        if (std::ranges::none_of(cases(), [&](const Case &known) { return name == QLatin1StringView(known.name); }))
            return refuse("no such case: " + name, 2);
    }

    for (const Case &known : cases()) {
        const QLatin1StringView name(known.name);
        if (names.isEmpty() ? name == u"yours" && bench.maps().isEmpty() : !names.contains(name))
            continue;
        std::printf("### %s\n\n| Action | Input | Median ms | 95%% | Worst | Target |\n|---|---|--:|--:|--:|--:|\n",
                    known.title);
        known.run(bench);
        std::puts("");
    }
    return bench.failed() ? 1 : 0;
}

int runOneMap(QStringList arguments)
{
    if (arguments.isEmpty())
        return refuse("name a map, or give --all; see --help", 2);
    const QString path = arguments.takeFirst();
    for (const QString &zoom : arguments) {
        if (zoom != u"fit" && !(zoom.toDouble() > 0 && zoom.toDouble() <= Camera::kMaxZoom))
            return refuse("not a zoom: " + zoom, 2);
    }
    const Result<QJsonObject> result =
        measureMap(path, arguments.isEmpty() ? QStringList{"1", "0.25", "fit"} : arguments);
    if (!result)
        return refuse(result.error().message(), 1);
    std::puts(QJsonDocument(*result).toJson(QJsonDocument::Compact).constData());
    return 0;
}

} // namespace

int main(int argc, char **argv)
{
    tuneAllocator();
    addBuiltInFormats();
    test::isolateEnvironment();
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    locateSettings();

    QStringList names;
    for (const Case &known : cases())
        names.append(QLatin1StringView(known.name));
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "With a map and zooms (numbers or \"fit\"), prints its times as one line of JSON.\n"
        "With --all or --case, prints Markdown tables, which also cover any maps named.");
    parser.addHelpOption();
    parser.addOptions({{"all", "Run every case."},
                       {"case", "Run only this case: " + names.join(", ") + ". May be repeated.", "name"},
                       {"game-data", "A Fallout game folder, for the maps in the tables.", "dir"},
                       {"launch", "Start as the editor does, and end once the map is painted."},
                       {"cpu", "Give CPU time in the tables, not wall time."}});
    parser.addPositionalArgument("arguments", "MAP [ZOOM...], or with --all or --case, [MAP...]");
    parser.process(application);
    if (parser.isSet("launch"))
        return launchUntilPainted(parser.positionalArguments());
    if (!parser.isSet("all") && !parser.isSet("case"))
        return runOneMap(parser.positionalArguments());
    Bench bench(parser.positionalArguments(), parser.values("game-data"), parser.isSet("cpu"));
    return runCases(parser.values("case"), bench);
}
