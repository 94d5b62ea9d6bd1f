#include "core/map/footprint.h"

#include "core/map/conventions.h"
#include "core/map/tileset.h"

#include <QRegularExpression>

namespace lozenge {

std::vector<Axial> footprintOf(const Tile *tile)
{
    std::vector<Axial> cells{Axial{}};
    const QString text = tile ? textProperty(tile->properties, kFootprintProperty) : QString();
    if (text.isEmpty())
        return cells;
    static const QRegularExpression pair(QStringLiteral(R"((-?\d{1,9})\s*,\s*(-?\d{1,9}))"));
    for (const QRegularExpressionMatch &match : pair.globalMatch(text)) {
        const Axial cell{match.captured(1).toInt(), match.captured(2).toInt()};
        const bool inReach = std::max(std::abs(cell.q), std::abs(cell.r)) <= kMaxFootprintReach;
        if (inReach && std::ranges::find(cells, cell) == cells.end())
            cells.push_back(cell);
    }
    return cells;
}

Vec footprintCentre(const Grid &grid, std::span<const Axial> footprint)
{
    Axial sum;
    for (const Axial cell : footprint)
        sum = sum + cell;
    const Vec whole = grid.centre(grid.turn(grid.turnSteps())(sum)) - grid.centre(Axial{});
    return footprint.empty() ? Vec{} : whole / static_cast<double>(footprint.size());
}

} // namespace lozenge
