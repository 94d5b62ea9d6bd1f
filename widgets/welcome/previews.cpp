#include "widgets/welcome/previews.h"

#include "core/edit/heights/stack_edits.h"
#include "core/map/qt_geometry.h"
#include "core/render/scene.h"
#include "core/samples/hills.h"
#include "core/samples/samples.h"

#include <QPainter>

namespace lozenge {
namespace {

Raster rasterAround(WorldPoint centre, double scale, QSize size)
{
    return {scale, std::llround(centre.x * scale - size.width() / 2.0),
            std::llround(centre.y * scale - size.height() / 2.0)};
}

QImage drawnPart(const Map &map, const Raster &raster, QSize size)
{
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    Scene(map).draw(picture, picture.rect(), raster, {});
    return picture;
}

} // namespace

QImage gridPreview(Map blank, QSize size)
{
    const bool hills = hasStack(blank);
    const CellRect cells = hills ? CellRect{} : paintVignette(blank);
    const Grid grid = blank.grid();
    WorldRect box = hills ? paintHillVignette(blank) : grid.bounds(cells);
    box.top -= grid.cellBox().width() * 0.3; // Room for what stands on the top row.
    const double scale = 0.88 * std::min(size.width() / box.width(), size.height() / box.height());
    const Raster raster = rasterAround(box.centre(), scale, size);
    if (hills)
        return drawnPart(blank, raster, size);

    // The outlines go between the ground and what stands on it.
    const auto only = [&](bool ground) {
        Map part = blank;
        bool first = true;
        for (Layer *layer : part.allLayers()) {
            if (layer->kind != LayerKind::Group)
                layer->visible = std::exchange(first, false) == ground;
        }
        return drawnPart(part, raster, size);
    };
    QImage picture = only(true);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(static_cast<double>(-raster.originX), static_cast<double>(-raster.originY));
    painter.scale(scale, scale);
    painter.setPen(QPen(QColor(16, 32, 24, 70), size.width() / 220.0 / scale));
    for (int row = cells.top; row < cells.bottom; ++row) {
        for (int column = cells.left; column < cells.right; ++column)
            painter.drawPolygon(toQt(grid.outline(grid.toAxial({column, row}))));
    }
    painter.resetTransform();
    painter.drawImage(0, 0, only(false));
    return picture;
}

QImage closeUpPreview(const Map &map, CellRect cells, QSize size)
{
    const Grid grid = map.grid();
    cells = cells.empty() ? map.extent() : cells;
    const WorldRect box = grid.bounds(cells);
    if (hasStack(map)) { // Hills show best with some of their outline.
        const WorldRect whole = withStackHeights(map, box);
        return drawnPart(map, rasterAround(whole.centre(), 1.3 * size.width() / whole.width(), size), size);
    }
    // The largest window of the picture's shape that has all its corners on those cells.
    double scale = std::max(size.width() / box.width(), size.height() / box.height()) * 1.1;
    const auto covered = [&] {
        const Vec half = Vec{size.width() / 2.0, size.height() / 2.0} / scale;
        return std::ranges::all_of(std::array{half, -half, Vec{half.x, -half.y}, Vec{-half.x, half.y}},
                                   [&](Vec corner) { return cells.contains(grid.pick(box.centre() + corner).cell); });
    };
    while (!covered())
        scale *= 1.05;
    return drawnPart(map, rasterAround(box.centre(), scale, size), size);
}

} // namespace lozenge
