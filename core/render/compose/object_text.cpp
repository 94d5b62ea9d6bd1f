#include "core/render/compose/object_text.h"

#include "core/map/qt_geometry.h"
#include "core/render/raster/polygons.h"

#include <QFontMetricsF>
#include <QPainter>

namespace lozenge {
namespace {

QFont fontOf(const ObjectText &text)
{
    constexpr int kLargest = 4096;
    QFont font(text.fontFamily);
    font.setPixelSize(std::clamp(text.pixelSize, 1, kLargest));
    font.setBold(text.bold);
    font.setItalic(text.italic);
    font.setUnderline(text.underline);
    font.setStrikeOut(text.strikeout);
    font.setKerning(text.kerning);
    // Hinting would change the width of a line from one zoom to the next.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

int layoutFlagsOf(const ObjectText &text)
{
    return static_cast<int>(text.alignment.toInt()) | Qt::TextDontClip | Qt::TextExpandTabs
        | (text.wrap ? Qt::TextWordWrap : 0);
}

} // namespace

WorldRect textExtent(const ObjectText &text, WorldRect box)
{
    const QRectF laidOut = QFontMetricsF(fontOf(text)).boundingRect(toQt(box), layoutFlagsOf(text), text.text);
    return box.united(toWorldRect(laidOut).grown(text.italic ? text.pixelSize / 4.0 : 0));
}

void drawObjectText(const Surface &surface, const ObjectText &text, WorldRect box, const Affine &toWorld,
                    double opacity)
{
    constexpr double kLeastLegible = 3; // Pixels.
    if (text.pixelSize * surface.scale < kLeastLegible) {
        const std::array<WorldPoint, 4> corners{toWorld({box.left, box.top}), toWorld({box.right, box.top}),
                                                toWorld({box.right, box.bottom}), toWorld({box.left, box.bottom})};
        fillPolygon(surface, toPixels(surface, corners), withOpacity(text.color, opacity / 6));
        return;
    }
    const PixelBox clip = surface.clip;
    QImage image(reinterpret_cast<uchar *>(surface.row(clip.top) + clip.left), clip.width(), clip.height(),
                 surface.stride * 4, QImage::Format_ARGB32_Premultiplied);
    const Vec corner = surface.origin + Vec{1.0 * clip.left, 1.0 * clip.top};
    QPainter painter(&image);
    painter.setTransform(toQt(Affine{{surface.scale, 0}, {0, surface.scale}, -corner} * toWorld));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(opacity);
    painter.setFont(fontOf(text));
    painter.setPen(text.color);
    painter.drawText(toQt(box), layoutFlagsOf(text), text.text);
}

} // namespace lozenge
