#include "core/exports/grid_words.h"
#include "core/formats/tiled/words.h"

namespace lozenge {

namespace {

QString wordText(std::string_view word) { return QString::fromLatin1(word); }

} // namespace

QString orientationName(Orientation orientation) { return wordText(tiled::wordFor(orientation, tiled::kOrientations)); }

QList<std::pair<const char *, QVariant>> gridFields(const GridSpec &spec)
{
    QList<std::pair<const char *, QVariant>> fields;
    if (spec.orientation == Orientation::Hexagonal)
        fields.emplaceBack("hexsidelength", spec.hexSide);
    if (spec.orientation == Orientation::Hexagonal || spec.orientation == Orientation::Staggered) {
        fields.emplaceBack("staggeraxis", wordText(tiled::wordFor(spec.staggerAxis, tiled::kStaggerAxes)));
        fields.emplaceBack("staggerindex", wordText(tiled::wordFor(spec.staggerIndex, tiled::kStaggerIndexes)));
    }
    if (spec.orientation == Orientation::Oblique)
        fields += {{"skewx", spec.skewX}, {"skewy", spec.skewY}};
    return fields;
}

} // namespace lozenge
