#include "core/inspect/formulas.h"

#include "core/formats/points/point_list.h"

#include <numeric>

namespace lozenge {
namespace {

/// (a * x + b * y) / divisor, in lowest terms when the three are whole quarters.
QString reducedRatio(double a, const QString &x, double b, const QString &y, double divisor)
{
    qint64 common = 0;
    bool whole = true;
    for (const double value : {a * 4, b * 4, divisor * 4}) {
        whole = whole && std::abs(value) < 1e15 && value == std::floor(value);
        common = whole ? std::gcd(common, static_cast<qint64>(value)) : 4;
    }
    const double scale = std::copysign(static_cast<double>(common) / 4, divisor);
    return quotientOf(sumOf({{a / scale, x}, {b / scale, y}}), divisor / scale);
}

/// How many whole cells the staggering has moved this row or column along.
QString staggerOf(std::vector<Term> line, int parity)
{
    line.push_back({static_cast<double>(parity), {}});
    return "floor(" + quotientOf(sumOf(std::move(line)), 2) + ")";
}

} // namespace

QString exactNumber(double value)
{
    QByteArray digits;
    appendNumber(digits, value);
    return QString::fromLatin1(digits);
}

QString sumOf(std::vector<Term> terms)
{
    std::vector<Term> merged;
    for (Term &term : terms) {
        if (const auto same = std::ranges::find(merged, term.name, &Term::name); same != merged.end())
            same->factor += term.factor;
        else
            merged.push_back(std::move(term));
    }
    std::erase_if(merged, [](const Term &term) { return term.factor == 0; });
    // A sum reads best when it starts with something positive.
    const auto positive = std::ranges::find_if(merged, [](const Term &term) { return term.factor > 0; });
    if (positive != merged.end())
        std::rotate(merged.begin(), positive, positive + 1);
    QString text;
    for (const Term &term : merged) {
        const double size = std::abs(term.factor);
        if (!text.isEmpty())
            text += term.factor < 0 ? u" - " : u" + ";
        else if (term.factor < 0)
            text += u'-';
        text += term.name.isEmpty() ? exactNumber(size) : size == 1 ? term.name : exactNumber(size) + " * " + term.name;
    }
    return text.isEmpty() ? QStringLiteral("0") : text;
}

QString quotientOf(const QString &dividend, double divisor)
{
    const QString number = exactNumber(divisor);
    return (dividend.contains(u' ') ? u'(' + dividend + u')' : dividend) + " / " + number
        + (number.contains(u'.') ? "" : ".0");
}

FormulaPair latticeFormulas(const Grid &grid, const QString &x, const QString &y)
{
    const Vec q = grid.stepQ();
    const Vec r = grid.stepR();
    return {reducedRatio(r.y, x, -r.x, y, cross(q, r)), reducedRatio(-q.y, x, q.x, y, cross(q, r))};
}

FormulaPair cellFormulas(const Addressing &addressing)
{
    const auto line = [&](int Axial::*part) {
        return std::vector<Term>{{1.0 * (addressing.matrix.qTo.*part), "q"},
                                 {1.0 * (addressing.matrix.rTo.*part), "r"},
                                 {1.0 * (addressing.offset.*part), {}}};
    };
    std::vector<Term> column = line(&Axial::q);
    std::vector<Term> row = line(&Axial::r);
    if (addressing.shifted == Addressing::Shifted::Rows)
        column.push_back({1, staggerOf(row, addressing.parity)});
    if (addressing.shifted == Addressing::Shifted::Columns)
        row.push_back({1, staggerOf(column, addressing.parity)});
    return {sumOf(column), sumOf(row)};
}

FormulaPair axialFormulas(const Addressing &addressing)
{
    const LatticeMap back = addressing.matrix.inverted();
    const bool rows = addressing.shifted == Addressing::Shifted::Rows;
    const auto line = [&](int Axial::*part) {
        std::vector<Term> terms{{1.0 * (back.qTo.*part), "column"}, {1.0 * (back.rTo.*part), "row"}};
        if (addressing.shifted != Addressing::Shifted::None) {
            const QString stagger = staggerOf({{1, rows ? "row" : "column"}}, addressing.parity);
            terms.push_back({-1.0 * ((rows ? back.qTo : back.rTo).*part), stagger});
        }
        terms.push_back({-1.0 * (back(addressing.offset).*part), {}});
        return sumOf(terms);
    };
    return {line(&Axial::q), line(&Axial::r)};
}

QString typeset(QString formula)
{
    formula.replace(" * ", "").replace(".0)", ")").replace(u'-', u'−');
    return formula.endsWith(u".0") ? formula.chopped(2) : formula;
}

} // namespace lozenge
