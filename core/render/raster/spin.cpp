#include "core/render/raster/spin.h"

#include "core/base/parallel.h"
#include "core/render/raster/pixel_math.h"

#include <QPainter>

namespace lozenge {
namespace {

constexpr int kSpinRows = 60;
/// A whole slanting row would run through more of the picture than the processor's cache holds.
constexpr int kSpinColumns = 128;

void spinSmoothly(const Surface &strip, const QImage &picture, const QTransform &toTarget)
{
    const PixelBox area = strip.clip;
    QImage pixels(reinterpret_cast<uchar *>(strip.row(area.top) + area.left), area.width(), area.height(),
                  strip.stride * 4, QImage::Format_RGB32);
    QPainter painter(&pixels);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int left = 0; left < area.width(); left += kSpinColumns) {
        painter.resetTransform();
        painter.setClipRect(left, 0, kSpinColumns, area.height());
        painter.setTransform(toTarget * QTransform::fromTranslate(-area.left, -area.top));
        painter.drawImage(QPoint(), picture);
    }
}

/// Three times quicker than QPainter, which has to mind the picture's edges.
void spinQuickly(const Surface &strip, Pixels source, const QTransform &toSource)
{
    const auto fixed = [](double value) { return static_cast<qint64>(value * 0x1p32); };
    const PixelBox area = strip.clip;
    const qint64 stepU = fixed(toSource.m11());
    const qint64 stepV = fixed(toSource.m12());
    const qsizetype ahead = qRound(8 * toSource.m22()) * source.stride + qRound(8 * toSource.m21());
    const qsizetype last = (source.height - 1) * source.stride;
    for (int left = area.left; left < area.right; left += kSpinColumns) {
        const int count = std::min(kSpinColumns, area.right - left);
        for (int y = area.top; y < area.bottom; ++y) {
            const QPointF start = toSource.map(QPointF(left + 0.5, y + 0.5));
            qint64 u = fixed(start.x());
            qint64 v = fixed(start.y());
            const auto next = [&] {
                return (std::exchange(v, v + stepV) >> 32) * source.stride + (std::exchange(u, u + stepU) >> 32);
            };
            QRgb *const target = strip.row(y) + left;
            int x = 0;
            for (; x + 4 <= count; x += 4) {
                const qsizetype first = next();
                prefetch(source.bits + std::clamp<qsizetype>(first + ahead, 0, last));
                target[x] = source.bits[first];
                target[x + 1] = source.bits[next()];
                target[x + 2] = source.bits[next()];
                target[x + 3] = source.bits[next()];
            }
            for (; x < count; ++x)
                target[x] = source.bits[next()];
        }
    }
}

} // namespace

void spinPicture(const Surface &target, const QImage &picture, const QTransform &toTarget, bool smooth)
{
    const PixelBox area = target.clip;
    const QTransform toSource = toTarget.inverted();
    const bool covered = QRectF(picture.rect()).contains(toSource.mapRect(QRectF(area.toRect())));
    forEachInParallel((area.height() + kSpinRows - 1) / kSpinRows, [&](std::size_t index) {
        const int top = area.top + static_cast<int>(index) * kSpinRows;
        const Surface strip = target.clipped({area.left, top, area.right, top + kSpinRows});
        if (smooth || !covered)
            spinSmoothly(strip, picture, toTarget);
        else
            spinQuickly(strip, Pixels::of(picture, picture.rect()), toSource);
    });
}

} // namespace lozenge
