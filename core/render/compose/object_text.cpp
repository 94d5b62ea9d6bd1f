#include "core/render/compose/object_text.h"

#include "core/map/qt_geometry.h"
#include "core/render/raster/polygons.h"

#include <QPainter>
#include <QTextOption>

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

bool hasTextBox(const Object &object) { return object.size.x > 0 && object.size.y > 0; }

QTextOption textOptionOf(const ObjectText &text)
{
    QTextOption option(text.alignment);
    option.setWrapMode(text.wrap ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::ManualWrap);
    return option;
}

QRectF laidOutIn(WorldRect box, const ObjectText &text)
{
    QImage unused(1, 1, QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&unused);
    painter.setFont(fontOf(text));
    return painter.boundingRect(toQt(box), text.text, textOptionOf(text));
}

} // namespace

WorldRect textExtent(const Object &object, WorldRect box)
{
    const ObjectText &text = *object.text;
    return hasTextBox(object)
        ? box
        : box.united(toWorldRect(laidOutIn(box, text)).grown(text.italic ? text.pixelSize / 4.0 : 0));
}

Vec sizeShowingText(const Object &object)
{
    if (!hasTextBox(object))
        return object.size;
    const QRectF needed = laidOutIn({0, 0, object.size.x, object.size.y}, *object.text);
    return {object.text->wrap ? object.size.x : std::max(object.size.x, std::ceil(needed.width())),
            std::max(object.size.y, std::ceil(needed.height()))};
}

void drawObjectText(const Surface &surface, const Object &object, WorldRect box, const Affine &toWorld, double opacity)
{
    const ObjectText &text = *object.text;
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
    painter.drawText(hasTextBox(object) ? toQt(box) : toQt(box) | laidOutIn(box, text), text.text, textOptionOf(text));
}

} // namespace lozenge
