// What the drawing tests share.
#pragma once

#include "core/render/view_painter.h"
#include "tests/support/grids.h"

#include <QPainter>

#include <random>

namespace lozenge::test {

inline QImage solidImage(QSize size, QRgb color)
{
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(qPremultiply(color));
    return image;
}

/// Adds a tileset of this one picture, and returns its gid.
inline Gid addPicture(Map &map, const QImage &picture, QPoint offset = {})
{
    Tileset tileset;
    tileset.tileSize = picture.size();
    tileset.tileOffset = offset;
    tileset.image.pixels = picture;
    tileset.image.unsavedName = "picture.png";
    return map.addTileset(Cow(std::move(tileset)));
}

inline Gid patternGid(Cell cell) { return 1 + static_cast<Gid>(floorMod(cell.column + 5 * cell.row, 16)); }

/// makeTestMap(), with the ground filled by patternGid() or with one gid.
inline Map filledMap(const GridSpec &spec, int side = 12, Gid gid = 0)
{
    Map map = makeTestMap(spec, side, side);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column)
            map.layers[0].cells.set({column, row}, gid != 0 ? gid : patternGid({column, row}));
    }
    return map;
}

/// A drawn part of the world.
struct Drawing {
    Drawing(const Map &map, WorldRect area, double scale = 1, const Look &look = {})
        : raster{scale, static_cast<qint64>(std::floor(area.left * scale)),
                 static_cast<qint64>(std::floor(area.top * scale))},
          image(solidImage({qCeil(area.width() * scale), qCeil(area.height() * scale)}, 0))
    {
        Scene(map).draw(image, image.rect(), raster, look);
    }
    explicit Drawing(const Map &map, const Look &look = {}) : Drawing(map, pictureBounds(map, look.view), 1, look) {}

    /// Premultiplied.
    QRgb pixel(int x, int y) const
    {
        return image.valid(x, y) ? reinterpret_cast<const QRgb *>(image.constScanLine(y))[x] : 0;
    }
    QRgb at(WorldPoint point) const
    {
        return pixel(qFloor(point.x * raster.scale - static_cast<double>(raster.originX)),
                     qFloor(point.y * raster.scale - static_cast<double>(raster.originY)));
    }
    WorldPoint centreOf(int x, int y) const
    {
        return {(static_cast<double>(raster.originX + x) + 0.5) / raster.scale,
                (static_cast<double>(raster.originY + y) + 0.5) / raster.scale};
    }

    Raster raster;
    QImage image;
};

/// The largest difference in any channel.
inline int colorGap(QRgb a, QRgb b)
{
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b)),
                     std::abs(qAlpha(a) - qAlpha(b))});
}

inline int differingPixels(const QImage &a, const QImage &b, int tolerance = 0)
{
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        const auto *first = reinterpret_cast<const QRgb *>(a.constScanLine(y));
        const auto *second = reinterpret_cast<const QRgb *>(b.constScanLine(y));
        for (int x = 0; x < a.width(); ++x)
            count += first[x] != second[x] && colorGap(first[x], second[x]) > tolerance ? 1 : 0;
    }
    return count;
}

/// A frame of 200x150 that looks at the middle of the map.
inline ViewFrame frameOf(const Map &map, double zoom = 1, double angle = 0)
{
    ViewFrame frame;
    frame.map = map;
    frame.camera = {map.grid().bounds(map.extent()).centre(), zoom, angle, {200, 150}};
    frame.surround = QColor(10, 10, 10);
    frame.paper = QColor(250, 0, 250);
    frame.accent = QColor(0, 200, 255);
    frame.gridLayer = 1;
    return frame;
}

/// Plays the window's part: it keeps the pixels, and repaints only what the painter says has changed.
class TestScreen {
public:
    const QImage &show(const ViewFrame &frame)
    {
        repainted = painter.setFrame(frame);
        const QSize size = QSizeF(frame.camera.viewport.x, frame.camera.viewport.y).toSize() * frame.pixelRatio;
        if (m_image.size() != size)
            m_image = QImage(size, QImage::Format_RGB32);
        m_image.setDevicePixelRatio(frame.pixelRatio);
        QPainter target(&m_image);
        painter.paint(target, repainted);
        return m_image;
    }

    Scene scene;
    ViewPainter painter{scene};
    QRegion repainted;

private:
    QImage m_image;
};

class TestDice {
public:
    explicit TestDice(unsigned seed) : m_engine(seed) {}
    double between(double low, double high) { return low + (high - low) * static_cast<double>(m_engine()) / 0x1p32; }
    int below(int count) { return static_cast<int>(between(0, count)); }

private:
    std::mt19937 m_engine;
};

} // namespace lozenge::test
