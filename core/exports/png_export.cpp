#include "core/exports/png_export.h"

#include "core/base/tr.h"
#include "core/exports/png_stream.h"
#include "core/map/game.h"
#include "core/render/scene.h"

namespace lozenge {
namespace {

struct PngFrame {
    Raster raster;
    QSize size;
};

Result<PngFrame> framePng(const Map &map, const PngOptions &options)
{
    WorldRect bounds = pictureBounds(map, options.view);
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
    return framePng(map, options).transform([](const PngFrame &frame) { return frame.size; });
}

Result<> exportPng(const Map &map, const QString &path, const PngOptions &options, Progress *progress)
{
    Map shown = map;
    if (auto plain = map.game ? map.game->withoutMarkers(map) : nullptr)
        shown.game = std::move(plain);
    Look look{options.view};
    look.view.parallaxCamera.reset();
    look.view.showElevationBelow = false;
    const Result<PngFrame> frame = framePng(map, {look.view, options.scale, options.fitWithin});
    if (!frame)
        return failure(frame.error().cause, path);
    const auto makePainter = [&]() -> PiecePainter {
        return [&, scene = std::make_shared<Scene>(shown)](QImage &piece, QPoint corner) {
            const auto [scale, x, y] = frame->raster;
            scene->draw(piece, piece.rect(), {scale, x + corner.x(), y + corner.y()}, look);
        };
    };
    return writeFile(path, [&](const ByteSink &sink) { return streamPng(sink, frame->size, makePainter, progress); });
}

} // namespace lozenge
