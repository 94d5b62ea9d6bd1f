#include "core/render/art/placeholders.h"

#include "core/render/raster/surface.h"

namespace lozenge {

Picture cellPlaceholder(const CellShape &shape)
{
    const WorldRect box = shape.box;
    const auto side = [](double length) { return std::clamp(floorPixel(length + 0.5), 1, 256); };
    QImage image(side(box.width()), side(box.height()), QImage::Format_ARGB32_Premultiplied);
    const Vec pixel{box.width() / image.width(), box.height() / image.height()};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double outside =
                shape.distanceOutside({box.left + (x + 0.5) * pixel.x, box.top + (y + 0.5) * pixel.y});
            const bool marked = outside > -std::max(pixel.x, pixel.y) || (x + y) % 8 < 2;
            image.setPixel(x, y,
                           outside > 0 ? 0 : qPremultiply(marked ? qRgba(214, 84, 112, 225) : qRgba(92, 60, 76, 150)));
        }
    }
    return {image, image.rect(), {}};
}

Picture boxPlaceholder() { return cellPlaceholder(CellShape(Grid::parallelograms({}, {48, 0}, {0, 48}, {}, {}))); }

} // namespace lozenge
