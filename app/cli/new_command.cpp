#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/edit/heights/sculpt.h"
#include "core/edit/heights/stack_edits.h"
#include "core/edit/new_map.h"
#include "core/formats/file_limits.h"
#include "core/formats/format_table.h"
#include "core/formats/map_file.h"

#include <QFileInfo>

namespace lozenge::cli {
namespace {

QString presetIds()
{
    QStringList ids;
    for (const PresetInfo &info : gridPresets())
        ids.append(info.id);
    return ids.join(", ");
}

/// Empty when the option is absent.
Result<QSize> sizeOption(const QCommandLineParser &parser, const QString &name, int lowest, int highest)
{
    if (!parser.isSet(name))
        return QSize();
    const QStringList sides = parser.value(name).toLower().split(u'x');
    const QSize size = sides.size() == 2 ? QSize(sides[0].toInt(), sides[1].toInt()) : QSize();
    if (std::min(size.width(), size.height()) < lowest || std::max(size.width(), size.height()) > highest)
        return failure(Tr::tr("--%1 takes WxH, each from %2 to %3, not “%4”")
                           .arg(name, QString::number(lowest), QString::number(highest), parser.value(name)));
    return size;
}

int runNew(const QCommandLineParser &parser)
{
    const std::vector<PresetInfo> presets = gridPresets();
    const auto preset = std::ranges::find(presets, parser.value("grid"), &PresetInfo::id);
    if (preset == presets.end())
        return wrongUsage(Tr::tr("--grid takes one of %1").arg(presetIds()));
    const Result<QSize> size = sizeOption(parser, "size", 1, limits::kMapSide);
    const Result<QSize> cell = sizeOption(parser, "cell", kSmallestNewCell, kLargestNewCell);
    if (!size || !cell)
        return wrongUsage((size ? cell : size).error().cause);
    const auto differs = [](QSize given, QSize usual) { return given.isValid() && given != usual; };
    if (preset->preset == GridPreset::Fallout && (differs(*size, preset->mapSize) || differs(*cell, preset->cellSize)))
        return wrongUsage(Tr::tr("a Fallout-style map has one size; leave out --size and --cell"));

    const bool hills = parser.isSet("hills") || parser.isSet("heights");
    if (hills && preset->preset == GridPreset::Fallout)
        return wrongUsage(Tr::tr("a Fallout-style map has no hills"));
    const int levels = parser.isSet("levels") ? parser.value("levels").toInt() : kUsualImportedLevels;
    if (levels < 2 || (parser.isSet("levels") && !parser.isSet("heights")))
        return wrongUsage(Tr::tr("--levels takes a number from 2, and goes with --heights"));

    const QString path = parser.positionalArguments().constFirst();
    if (!findFormat(FileKind::Map, FormatUse::Save, path))
        return wrongUsage(unknownSuffixError(path, formats(FileKind::Map, FormatUse::Save)).message());
    if (QFileInfo(path).size() > 0 && !parser.isSet("force"))
        return fail({Tr::tr("the file exists; add --force to replace it"), path});
    Map map = newMap(preset->preset, *size, *cell);
    if (hills)
        map = withHills(std::move(map));
    if (parser.isSet("heights")) {
        ImageRef image{.file = {parser.value("heights")}};
        const Result<> done =
            loadPixels(image).and_then([&] { return importHeights(map, map.layers.front().id, image.pixels, levels); });
        if (!done)
            return fail(done.error());
    }
    return saveWithWarnings(map, path);
}

} // namespace

Command newCommand()
{
    return {"new",
            "OUT --grid GRID [--size WxH] [--cell WxH] [--hills] [--heights IMAGE]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Make an empty map, with starter art beside it."),
            1,
            1,
            {{"grid", Tr::tr("One of %1.").arg(presetIds()), "GRID"},
             {"size", Tr::tr("Columns and rows."), "WxH"},
             {"cell", Tr::tr("A cell's size in pixels."), "WxH"},
             {"hills", Tr::tr("Make it of blocks, to be sculpted.")},
             {"heights", Tr::tr("Make hills from a grey image: black is low, white is high."), "IMAGE"},
             {"levels", Tr::tr("How many levels the image spans. The default is %1.").arg(kUsualImportedLevels), "N"},
             {"force", Tr::tr("Replace OUT if it exists.")}},
            runNew};
}

} // namespace lozenge::cli
