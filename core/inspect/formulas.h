// A grid's arithmetic as text, for the trace and for generated code. Formulas use only + - * / and floor(), and every
// divisor has a decimal point, so they mean the same in each language.
#pragma once

#include "core/geometry/grid.h"

#include <QString>

namespace lozenge {

struct Term {
    double factor = 1;
    QString name; ///< Empty for a constant.
};

using FormulaPair = std::array<QString, 2>;

/// Exact, and as short as that allows.
QString exactNumber(double value);
/// Such as "2 * y - x + 16".
QString sumOf(std::vector<Term> terms);
QString quotientOf(const QString &dividend, double divisor);

/// Fractional q and r, from the point (x, y) measured from the grid's origin.
FormulaPair latticeFormulas(const Grid &grid, const QString &x, const QString &y);
/// Column and row from q and r, and the way back.
FormulaPair cellFormulas(const Addressing &addressing);
FormulaPair axialFormulas(const Addressing &addressing);

/// For people: "(2y − x) / 64".
QString typeset(QString formula);

} // namespace lozenge
