#include "app/cli/world_commands.h"

#include "core/base/tr.h"
#include "core/exports/export_map.h"
#include "core/exports/grid_words.h"
#include "core/map/map_shape.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <ranges>

namespace lozenge::cli {
namespace {

/// Prints each warning once, as many maps share the art that it is about.
Result<std::vector<WorldMap>> openWorld(const QCommandLineParser &parser)
{
    const QString path = parser.positionalArguments().constFirst();
    std::vector<Error> warnings;
    const Result<World> world = loadWorld(path, &warnings);
    if (!world)
        return std::unexpected(world.error());
    std::vector<WorldMap> maps = loadWorldMaps(*world, {.gameFolders = parser.values("game-data")});
    for (const WorldMap &each : maps)
        warnings.append_range(each.map ? each.warnings : std::vector{gapWarning(path, each)});
    auto messages = warnings | std::views::transform(&Error::message) | std::ranges::to<QStringList>();
    messages.removeDuplicates();
    for (const QString &message : std::as_const(messages))
        warn(Tr::tr("warning: %1").arg(message));
    return maps;
}

} // namespace

int describeWorld(const QCommandLineParser &parser)
{
    const Result<std::vector<WorldMap>> maps = openWorld(parser);
    if (!maps)
        return fail(maps.error());
    QJsonArray list;
    QString lines;
    QRect all;
    for (const auto &[member, map, warnings] : *maps) {
        QJsonObject entry{{"file", member.file.written}, {"x", member.position.x()}, {"y", member.position.y()}};
        QString content;
        if (map) {
            const QRect frame = MapShape::of(*map).frame();
            all |= frame.translated(member.position);
            entry["width"] = frame.width();
            entry["height"] = frame.height();
            entry["orientation"] = QString(orientationName(map->spec.orientation));
            content =
                Tr::tr("%1x%2 pixels, %3").arg(frame.width()).arg(frame.height()).arg(entry["orientation"].toString());
        } else {
            entry["missing"] = true;
            entry["cause"] = map.error().cause;
            content = Tr::tr("missing (%1)").arg(map.error().cause);
        }
        list.append(entry);
        lines += "  "
            + oneLine(Tr::tr("%1 at %2,%3: %4")
                          .arg(member.file.written, QString::number(member.position.x()),
                               QString::number(member.position.y()), content))
            + u'\n';
    }
    const QJsonObject info{
        {"left", all.x()}, {"top", all.y()}, {"width", all.width()}, {"height", all.height()}, {"maps", list}};
    print(parser.isSet("json") ? QString::fromUtf8(QJsonDocument(info).toJson())
                               : Tr::tr("Size: %1x%2 pixels from %3,%4\nMaps: %5\n")
                                     .arg(all.width())
                                     .arg(all.height())
                                     .arg(all.x())
                                     .arg(all.y())
                                     .arg(list.size())
                  + lines);
    return kDone;
}

int renderWorld(const QCommandLineParser &parser, const QString &target, const PngOptions &options)
{
    const Result<std::vector<WorldMap>> maps = openWorld(parser);
    if (!maps)
        return fail(maps.error());
    const auto usesTarget = [&](const WorldMap &each) {
        return each.map && !ownFilesAmong({target}, *each.map, each.member.file.path).isEmpty();
    };
    if (!parser.isSet("force") && std::ranges::any_of(*maps, usesTarget))
        return fail({Tr::tr("a map of the world uses this file; choose another name, or add --force"), target});
    const auto hasElevation = [&](const WorldMap &each) {
        return each.map && requireElevation(*each.map, options.view.elevation);
    };
    if (options.view.elevation > 0 && std::ranges::none_of(*maps, hasElevation))
        return fail(
            {Tr::tr("no map has an elevation %1").arg(options.view.elevation), parser.positionalArguments().at(0)});
    const Result<> written = exportWorldPng(*maps, target, options);
    return written ? kDone : fail(written.error());
}

} // namespace lozenge::cli
