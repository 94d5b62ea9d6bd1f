#include "core/exports/world_exports.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "core/project/world/world_layout.h"
#include "core/render/neighbours.h"

#include <QFile>
#include <QSet>

namespace lozenge {
namespace {

/// By its origin, so that its cells round to pixels as those of one large map would.
Map movedBy(Map map, Vec shift)
{
    const Vec origin = map.origin() + shift;
    setProperty(map.properties,
                Property::ofText(kOriginProperty, QStringLiteral("%1,%2").arg(origin.x, 0, 'f').arg(origin.y, 0, 'f')));
    return map;
}

} // namespace

Result<> exportWorldPng(std::span<const WorldMap> maps, const QString &path, const PngOptions &options,
                        Progress *progress)
{
    std::optional<Plot> first;
    std::vector<PngPart> parts;
    WorldRect bounds;
    for (const WorldMap &each : maps) {
        if (!each.map)
            continue;
        const Plot plot{MapShape::of(*each.map), each.member.position};
        first = first.value_or(plot);
        const SeenPlot seen = SeenPlot::of(plot, *first, options.view.turn);
        View view = options.view;
        view.turn = seen.turn;
        parts.push_back({movedBy(*each.map, seen.shift), view});
        bounds = bounds.united(
            seen.turn == 0 ? toWorldRect(plot.shape.frame()).translated(plot.shape.origin + seen.shift) : seen.box());
    }
    if (!first)
        return failure(Tr::tr("the world has no map that can be read, so there is nothing to draw"), path);
    forEachInParallel(parts.size(), [&parts](std::size_t index) {
        Scene scene(parts[index].map);
        parts[index].bounds = artBounds(scene, parts[index].view);
    });
    return exportPng(std::move(parts), bounds, path, options, progress);
}

Error gapWarning(const QString &worldPath, const WorldMap &gap)
{
    const bool isMissing = !identityOf(worldPath, gap.member).isEmpty() && !QFile::exists(gap.member.file.path);
    return {isMissing ? Tr::tr("the map %1 is missing").arg(gap.member.file.written)
                      : Tr::tr("a map cannot be read: %1").arg(gap.map.error().message()),
            worldPath};
}

} // namespace lozenge
