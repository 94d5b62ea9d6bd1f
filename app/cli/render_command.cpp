#include "app/cli/command.h"
#include "app/cli/world_commands.h"
#include "core/base/tr.h"
#include "core/exports/export_map.h"
#include "core/exports/png_export.h"
#include "core/formats/member_types.h"
#include "core/geometry/camera.h"

namespace lozenge::cli {
namespace {

Result<PngOptions> readRenderOptions(const QCommandLineParser &parser)
{
    if (parser.isSet("size") && parser.isSet("scale"))
        return failure(Tr::tr("give --size or --scale, not both"));
    PngOptions options;
    options.view.showRoofs = !parser.isSet("no-roofs");
    if (parser.isSet("scale"))
        options.scale = parser.value("scale").toDouble();
    if (options.scale <= 0 || options.scale > Camera::kMaxZoom || std::isnan(options.scale))
        return failure(Tr::tr("--scale takes a number above 0 and up to %1, not “%2”")
                           .arg(Camera::kMaxZoom)
                           .arg(parser.value("scale")));
    return readWholeOptions(parser,
                            {{"size", &options.fitWithin, 1},
                             {"elevation", &options.view.elevation, 0},
                             {"turn", &options.view.turn, -5}})
        .transform([&] { return options; });
}

/// Returns whether any of these layers is shown. One that is named shows even if it was hidden.
bool showOnly(std::vector<Layer> &layers, const QStringList &names)
{
    bool any = false;
    for (Layer &layer : layers) {
        layer.visible = names.contains(layer.name) || showOnly(layer.children, names);
        any |= layer.visible;
    }
    return any;
}

Result<> chooseLayersToRender(Map &map, const QStringList &names)
{
    QStringList all;
    for (const Layer *layer : map.allLayers())
        all.append(layer->name);
    for (const QString &name : names) {
        if (!all.contains(name))
            return failure(Tr::tr("there is no layer “%1”; the layers are: %2").arg(name, all.mid(0, 30).join(", ")));
    }
    if (!names.isEmpty())
        showOnly(map.layers, names);
    return {};
}

int runRender(const QCommandLineParser &parser)
{
    Result<PngOptions> options = readRenderOptions(parser);
    if (!options)
        return wrongUsage(options.error().cause);
    const QString source = parser.positionalArguments().at(0);
    const QString target = parser.positionalArguments().at(1);
    if (target != kStandardStream && !target.endsWith(u".png", Qt::CaseInsensitive))
        return wrongUsage(Tr::tr("%1: the picture's name has to end in .png").arg(target));
    if (isWorldFile(source) && parser.isSet("layer"))
        return wrongUsage(Tr::tr("--layer is for a single map"));
    if (const Result<PropertyTypes> types = propertyTypesNear(source))
        options->classColors = classColorsOf(*types);
    else
        warn(Tr::tr("warning: %1").arg(types.error().message()));
    const auto writeWorld = [&](const QString &path) { return renderWorld(parser, path, *options); };
    if (isWorldFile(source))
        return target == kStandardStream ? writeToOutput("png", writeWorld) : writeWorld(target);
    Result<Map> map = openMap(source, parser);
    if (!map)
        return fail(map.error());
    if (const Result<> found = requireElevation(*map, options->view.elevation); !found)
        return fail({found.error().cause, source});
    if (const Result<> chosen = chooseLayersToRender(*map, parser.values("layer")); !chosen)
        return fail({chosen.error().cause, source});
    options->view.turn = floorMod(options->view.turn, map->grid().sides());
    const QVariantMap values{{"scale", options->scale}, {"size", options->fitWithin}};
    const auto write = [&](const QString &path) {
        return exportWithWarnings(
            *map, {path, {.values = values, .view = options->view, .classColors = options->classColors}}, parser);
    };
    return target == kStandardStream ? writeToOutput("png", write) : write(target);
}

} // namespace

Command renderCommand()
{
    return {"render",
            "MAP|WORLD OUT.png [--size N | --scale F] [--elevation N] [--turn N] [--layer NAME]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Draw a map or a world as the game would, on a clear background."),
            2,
            2,
            {{"size", Tr::tr("Shrink the picture to fit within N by N pixels."), "N"},
             {"scale", Tr::tr("Picture pixels for each world pixel. The default is 1."), "F"},
             {"elevation", Tr::tr("The elevation to draw, from 0."), "N"},
             {"turn", Tr::tr("Turn the map clockwise by N quarters, or sixths on hexes."), "N"},
             {"layer", Tr::tr("Draw only this layer or group, even if it is hidden. It may be repeated."), "NAME"},
             {"no-roofs", Tr::tr("Leave out the roof layers.")},
             forceExportOption(),
             gameDataOption()},
            runRender,
            true};
}

} // namespace lozenge::cli
