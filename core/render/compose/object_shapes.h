// Objects that have no picture, and the outlines of selected ones.
#pragma once

#include "core/render/compose/object_index.h"

namespace lozenge {

/// How far outside its bounds an object may be drawn, in hairlines.
inline constexpr double kObjectMargin = 8;

/// All premultiplied.
struct ShapeColors {
    QRgb line = 0;
    QRgb fill = 0;
    QRgb shadow = 0;

    static ShapeColors of(const QColor &color, double opacity);
};

/// The surface is shifted with the maker's layer. For a picture or text, this draws its box.
void drawObjectShape(const Surface &surface, ObjectItemMaker &maker, const ObjectItem &item, const ShapeColors &colors,
                     double lineWidth = 1);

} // namespace lozenge
