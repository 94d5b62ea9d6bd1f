#include "core/exports/png_export.h"

#include "core/base/tr.h"
#include "core/exports/png_stream.h"
#include "core/map/game.h"
#include "core/render/raster/surface.h"
#include "core/render/scene.h"

#include <ranges>

namespace lozenge {
namespace {

struct PngFrame {
    Raster raster;
    QSize size;
};

Result<PngFrame> framePng(WorldRect bounds, const PngOptions &options)
{
    if (bounds.empty())
        bounds = WorldRect::of({});
    double scale = options.scale;
    if (options.fitWithin > 0)
        scale = std::min(scale, options.fitWithin / std::max({bounds.width(), bounds.height(), 1.0}));
    const double width = std::max(1.0, std::round(bounds.width() * scale));
    const double height = std::max(1.0, std::round(bounds.height() * scale));
    if (std::max(width, height) > kLongestPngSide)
        return failure(Tr::tr("the picture would be %1 by %2 pixels, and the limit is %3 a side; choose a smaller size")
                           .arg(width, 0, 'f', 0)
                           .arg(height, 0, 'f', 0)
                           .arg(kLongestPngSide));
    return PngFrame{{scale, std::llround(bounds.left * scale), std::llround(bounds.top * scale)},
                    {static_cast<int>(width), static_cast<int>(height)}};
}

} // namespace

Result<QSize> pngSize(const Map &map, const PngOptions &options)
{
    return framePng(pictureBounds(map, options.view), options).transform([](const PngFrame &frame) {
        return frame.size;
    });
}

Result<> exportPng(const Map &map, const QString &path, const PngOptions &options, Progress *progress)
{
    return exportPng({{map, options.view}}, pictureBounds(map, options.view), path, options, progress);
}

Result<> exportPng(std::vector<PngPart> parts, WorldRect bounds, const QString &path, const PngOptions &options,
                   Progress *progress)
{
    const Result<PngFrame> frame = framePng(bounds, options);
    if (!frame)
        return failure(frame.error().cause, path);
    for (PngPart &part : parts) {
        if (auto plain = part.map.game ? part.map.game->withoutMarkers(part.map) : nullptr)
            part.map.game = std::move(plain);
        part.view.parallaxCamera.reset();
        part.view.showElevationBelow = false;
    }
    const auto makePainter = [&]() -> PiecePainter {
        return [&, scenes = std::vector<std::shared_ptr<Scene>>(parts.size())](QImage &piece, QPoint corner) mutable {
            const Raster raster{frame->raster.scale, frame->raster.originX + corner.x(),
                                frame->raster.originY + corner.y()};
            const WorldRect shown =
                Surface::of(piece, raster.scale,
                            {static_cast<double>(raster.originX), static_cast<double>(raster.originY)})
                    .world(2);
            for (const auto &[part, scene] : std::views::zip(parts, scenes)) {
                if (part.bounds && part.bounds->intersected(shown).empty()) {
                    scene.reset();
                    continue;
                }
                if (!scene)
                    scene = std::make_shared<Scene>(part.map);
                scene->draw(piece, piece.rect(), raster, {.view = part.view, .classColors = options.classColors});
            }
        };
    };
    return writeFile(path, [&](const ByteSink &sink) { return streamPng(sink, frame->size, makePainter, progress); });
}

} // namespace lozenge
