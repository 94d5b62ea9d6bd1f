#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/inspect/mistakes.h"
#include "core/inspect/picking_code.h"
#include "core/inspect/trace_rows.h"
#include "core/render/scene.h"

#include <cstdio>

namespace lozenge::cli {
namespace {

struct PickRequest {
    View view;
    std::optional<WorldPoint> at;
};

QStringList languageIds()
{
    QStringList ids;
    for (const CodeLanguage &language : codeLanguages())
        ids.append(language.id);
    return ids;
}

Result<PickRequest> readPickOptions(const QCommandLineParser &parser)
{
    PickRequest request;
    for (const auto &[name, target] : {std::pair{"at", &request.at}, {"camera", &request.view.parallaxCamera}}) {
        if (!parser.isSet(name))
            continue;
        const Result<std::vector<WorldPoint>> points = parsePoints(parser.value(name).toUtf8());
        if (!points || points->size() != 1)
            return failure(Tr::tr("--%1 takes X,Y, not “%2”").arg(name, parser.value(name)));
        *target = points->front();
    }
    bool whole = true;
    request.view.elevation = parser.isSet("elevation") ? parser.value("elevation").toInt(&whole) : 0;
    if (!whole || request.view.elevation < 0)
        return failure(Tr::tr("--elevation takes a number from 0, not “%1”").arg(parser.value("elevation")));
    if (parser.isSet("code") && !languageIds().contains(parser.value("code")))
        return failure(Tr::tr("--code takes one of %1").arg(languageIds().join(", ")));
    const int jobs = (parser.isSet("at") || parser.isSet("explain")) + parser.isSet("verify") + parser.isSet("probes")
        + parser.isSet("code") + parser.isSet("compare");
    if (jobs > 1)
        return failure(Tr::tr("--verify, --probes, --code and --compare each go alone, without --at or --explain"));
    return request;
}

/// 0, which stands for the map's own grid, when no layer is named and there is no tile layer.
Result<int> chooseLayerToPick(const Map &map, const View &view, const QCommandLineParser &parser)
{
    if (const Result<> found = requireElevation(map, view.elevation); !found)
        return std::unexpected(found.error());
    const bool named = parser.isSet("layer");
    const QString name = parser.value("layer");
    std::vector<PlacedLayer> layers = placeLayers(map, view);
    std::erase_if(layers,
                  [&](const PlacedLayer &each) { return each.elevation >= 0 && each.elevation != view.elevation; });
    // A stack goes before its layers, and so stands for them when none is named.
    for (const Layer *group : map.allLayers()) {
        if (group->kind != LayerKind::Group || group->className != kStackClass)
            continue;
        const PlacedLayer stack = placeLayer(map, view, group->id);
        if (stack.elevation < 0 || stack.elevation == view.elevation)
            layers.insert(std::ranges::find(layers, group->id, &PlacedLayer::stackId), stack);
    }
    QStringList names;
    for (const PlacedLayer &placed : layers)
        names.append(placed.layer->name);
    for (const PlacedLayer &placed : layers) {
        if (named ? placed.layer->name != name : placed.layer->kind != LayerKind::Tiles && !placed.heights)
            continue;
        if (named && names.count(name) > 1)
            warn(Tr::tr("warning: several layers are called “%1”; taking the lowest").arg(name));
        if (placed.layer->kind == LayerKind::Group)
            return checkStack(*placed.layer).transform([&] { return placed.layer->id; });
        return placed.layer->id;
    }
    if (named)
        return failure(Tr::tr("there is no layer “%1”; the layers are: %2").arg(name, names.mid(0, 30).join(", ")));
    return 0;
}

Result<std::vector<WorldPoint>> readStandardInputPoints()
{
    return readInput(kStandardStream).and_then(parsePoints).transform_error([](const Error &error) {
        return Error{error.cause, Tr::tr("standard input"), error.line};
    });
}

/// Rows of numbers on standard output, written in large blocks.
class NumberPrinter {
public:
    explicit NumberPrinter(const char *header) : m_text(header) {}
    NumberPrinter(const NumberPrinter &) = delete;
    NumberPrinter &operator=(const NumberPrinter &) = delete;
    ~NumberPrinter() { flush(); }

    /// `word`, if there is one, is the last column.
    void row(std::initializer_list<std::optional<double>> values, const char *word = nullptr)
    {
        for (const std::optional<double> &value : values) {
            if (value)
                appendNumber(m_text, *value);
            m_text += &value + 1 == values.end() && !word ? '\n' : ',';
        }
        if (word)
            m_text.append(word).append('\n');
        if (m_text.size() > 1 << 16)
            flush();
    }

private:
    void flush()
    {
        std::fwrite(m_text.constData(), 1, static_cast<std::size_t>(m_text.size()), stdout);
        m_text.resize(0);
    }

    QByteArray m_text;
};

int printPicks(const PlacedLayer &placed, const GameLayer &game, std::span<const WorldPoint> points)
{
    for (const WorldPoint point : points) {
        const auto [q, r] = placed.grid.toLattice(point - placed.shift);
        if (std::max(std::abs(q), std::abs(r)) >= kMaxCoordinate - 1)
            return fail({Tr::tr("the point %1,%2 is more than %3 cells from zero")
                             .arg(point.x)
                             .arg(point.y)
                             .arg(kMaxCoordinate)});
    }
    NumberPrinter out(placed.heights ? "x,y,column,row,index,level,face\n" : "x,y,column,row,index\n");
    for (const WorldPoint point : points) {
        const Pick pick = placed.pick(point);
        const Cell cell = game.grid.toCell(pick.axial);
        const auto index = static_cast<double>(game.indexOf(cell));
        if (placed.heights)
            out.row({point.x, point.y, cell.column, cell.row, index, pick.level},
                    pick.face == Face::Top        ? "top"
                        : pick.face == Face::Side ? "side"
                                                  : "");
        else
            out.row({point.x, point.y, cell.column, cell.row, index});
    }
    return kDone;
}

int printExplanations(const Map &map, const View &view, int layerId, std::span<const WorldPoint> points)
{
    Scene scene(map);
    for (const WorldPoint &point : points) {
        const Inspection inspection(map, view, layerId, point);
        print((&point == points.data() ? "" : "\n") + traceText(pickTrace(inspection))
              + traceText(describeHits(map, scene.hitsAt(point, {view}))) + traceText(coordinateSystems(inspection)));
    }
    return kDone;
}

int printVerdict(const GameLayer &game, const QString &path)
{
    const Result<Verdict> verdict = readInput(path).and_then([&](const QByteArray &list) {
        return verifyList(game, list, path == kStandardStream ? Tr::tr("standard input") : path);
    });
    if (!verdict)
        return fail(verdict.error());
    print(verdict->summary() + u'\n');
    if (verdict->wrong.empty())
        return kDone;
    print(verdict->explanation + "\n\n");
    NumberPrinter out("line,x,y,game_column,game_row,column,row\n");
    for (const auto &[given, right] : verdict->wrong) {
        const auto part = [&cell = given.cell](int Cell::*which) {
            return cell ? std::optional<double>((*cell).*which) : std::nullopt;
        };
        out.row(
            {given.line, given.point.x, given.point.y, part(&Cell::column), part(&Cell::row), right.column, right.row});
    }
    return kFailed;
}

QString comparisonTable(const GameLayer &game)
{
    const auto line = [](const QString &title, const QString &onMap, const QString &belowZero) {
        return title.leftJustified(30) + onMap.rightJustified(12) + belowZero.rightJustified(12) + u'\n';
    };
    QString table = line(Tr::tr("Share picked wrongly by"), Tr::tr("on the map"), Tr::tr("below zero"));
    for (const Picker picker : pickersFor(game)) {
        const WrongShares shares = wrongShares(picker, game);
        table += line(describePicker(picker).title, percentText(shares.onMap), percentText(shares.belowZero));
    }
    return table;
}

int runPick(const QCommandLineParser &parser)
{
    const Result<PickRequest> request = readPickOptions(parser);
    if (!request)
        return wrongUsage(request.error().cause);
    const QString path = parser.positionalArguments().constFirst();
    const Result<Map> map = openMap(path, parser);
    if (!map)
        return fail(map.error());
    const Result<int> layerId = chooseLayerToPick(*map, request->view, parser);
    if (!layerId)
        return fail({layerId.error().cause, path});
    const GameLayer game = gameLayer(*map, request->view, *layerId);

    if (parser.isSet("verify"))
        return printVerdict(game, parser.value("verify"));
    if (parser.isSet("probes") || parser.isSet("code") || parser.isSet("compare")) {
        print(parser.isSet("probes")     ? QString::fromUtf8(probeCsv(game))
                  : parser.isSet("code") ? pickingCode(game, parser.value("code"))
                                         : comparisonTable(game));
        return kDone;
    }
    const Result<std::vector<WorldPoint>> points = request->at ? std::vector{*request->at} : readStandardInputPoints();
    if (!points)
        return fail(points.error());
    return parser.isSet("explain") ? printExplanations(*map, request->view, *layerId, *points)
                                   : printPicks(placeLayer(*map, request->view, *layerId), game, *points);
}

} // namespace

Command pickCommand()
{
    return {"pick",
            "MAP [--layer NAME] [--elevation N] [--camera X,Y] [--explain] [--at X,Y]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Give the cell of each world pixel x,y on standard input, as CSV."),
            1,
            1,
            {{"layer", Tr::tr("The layer or stack to pick on. The default is the lowest with tiles."), "NAME"},
             {"elevation", Tr::tr("The elevation that holds the layer, from 0."), "N"},
             {"camera", Tr::tr("The view's centre, for parallax."), "X,Y"},
             {"at", Tr::tr("Pick this one point, and read no input."), "X,Y"},
             {"explain", Tr::tr("Print each step from the point to its cell.")},
             {"probes", Tr::tr("Print points that try edges, corners, negative cells and both parities.")},
             {"verify",
              Tr::tr("Check a game's answers, x,y,column,row, and name its mistake; - is standard input. Status 1 if "
                     "any is wrong."),
              "FILE"},
             {"compare", Tr::tr("Print how much of this grid each well-known picker gets wrong.")},
             {"code", Tr::tr("Print picking functions for this layer: %1.").arg(languageIds().join(", ")), "LANGUAGE"},
             gameDataOption()},
            runPick};
}

} // namespace lozenge::cli
