#include "core/inspect/picking_steps.h"

#include "core/inspect/formulas.h"

#include <ranges>

namespace lozenge {
namespace {

using StepKind = CodeStep::Kind;

CodeStep remark(const QString &text) { return {StepKind::Comment, {}, text}; }

QStringList cameraParameters(const GameLayer &layer)
{
    return layer.factor == Vec{1, 1} ? QStringList{} : QStringList{"cameraX", "cameraY"};
}

/// `terms` plus, times `sign`, where the layer's point `zero` is drawn along one axis.
QString shiftedSum(std::vector<Term> terms, double sign, const GameLayer &layer, WorldPoint zero, double Vec::*axis)
{
    const double lag = 1 - layer.factor.*axis;
    const Vec fixed = zero - WorldPoint{} + layer.offset;
    terms.push_back({sign * lag, axis == &Vec::x ? "cameraX" : "cameraY"});
    terms.push_back({sign * (fixed.*axis - lag * layer.parallaxOrigin.*axis), {}});
    return sumOf(std::move(terms));
}

std::vector<CodeStep> measureFrom(const GameLayer &layer, WorldPoint zero, const QString &what)
{
    return {remark("Measure from " + what + "."),
            {StepKind::Real, "px", shiftedSum({{1, "x"}}, -1, layer, zero, &Vec::x)},
            {StepKind::Real, "py", shiftedSum({{1, "y"}}, -1, layer, zero, &Vec::y)}};
}

std::vector<CodeStep> parallelogramSteps(const GameLayer &layer)
{
    const FormulaPair lattice = latticeFormulas(layer.grid, "px", "py");
    std::vector<CodeStep> steps = measureFrom(layer, layer.grid.origin(), "the grid's origin");
    steps.insert(steps.end(),
                 {remark("Count steps along each axis. Round down, never towards zero."),
                  {StepKind::Whole, "q", "floor(" + lattice[0] + ")"},
                  {StepKind::Whole, "r", "floor(" + lattice[1] + ")"}});
    return steps;
}

std::vector<CodeStep> hexagonSteps(const GameLayer &layer, const Hexagon &shape)
{
    const WorldRect box = layer.grid.cellBox();
    const double half = shape.across / 2;
    const double pitch = shape.side + shape.tip;
    const QString band = shape.pointy ? "r" : "q";
    const QString slot = shape.pointy ? "q" : "r";
    const QString lengthwise = shape.pointy ? "py" : "px";
    const QString crosswise = shape.pointy ? "px" : "py";
    const bool neighbourOwnsEdge = !shape.pointy && shape.tip > 0;

    std::vector<CodeStep> steps =
        measureFrom(layer, layer.grid.origin() + Vec{box.left, box.top}, "the corner of the first hexagon's box");
    steps.insert(
        steps.end(),
        {remark("Find the rectangle that covers one tip and the body of a hexagon."),
         {StepKind::Whole, band, "floor(" + quotientOf(lengthwise, pitch) + ")"},
         {StepKind::Whole, slot, "floor(" + quotientOf(sumOf({{1, crosswise}, {-half, band}}), shape.across) + ")"},
         remark("Its two corners beside the tip belong to neighbours."),
         {StepKind::Real, "depth", sumOf({{1, lengthwise}, {-pitch, band}})},
         {StepKind::Real, "side", sumOf({{1, crosswise}, {-half, band}, {-shape.across, slot}, {-half, {}}})},
         {StepKind::Real, "beyond", sumOf({{shape.tip, "abs(side)"}, {-half, "depth"}})},
         {StepKind::If, {}, neighbourOwnsEdge ? "beyond > 0 || (beyond == 0 && side >= 0)" : "beyond > 0"},
         {StepKind::Assign, band, band + " - 1"},
         {StepKind::If, {}, "side >= 0"},
         {StepKind::Assign, slot, slot + " + 1"},
         {StepKind::End},
         {StepKind::End}});
    return steps;
}

} // namespace

CodeFunction pixelToCellSteps(const GameLayer &layer)
{
    const std::optional<Hexagon> &shape = layer.grid.hexagon();
    const FormulaPair cell = cellFormulas(layer.grid.addressing());
    std::vector<CodeStep> steps = shape ? hexagonSteps(layer, *shape) : parallelogramSteps(layer);
    steps.insert(steps.end(),
                 {remark("From the lattice to the map's column and row."),
                  {StepKind::Whole, "column", cell[0]},
                  {StepKind::Whole, "row", cell[1]}});
    const QStringList camera = cameraParameters(layer);
    return {QStringLiteral("The cell whose outline holds a world pixel (y down).")
                + (camera.isEmpty() ? "" : " The camera is the view's centre."),
            "pixelToCell",
            {},
            QStringList{"x", "y"} + camera,
            steps,
            CodeFunction::Returns::Cell};
}

CodeFunction cellToPixelSteps(const GameLayer &layer)
{
    const Grid &grid = layer.grid;
    const FormulaPair axial = axialFormulas(grid.addressing());
    const auto centre = [&](double Vec::*axis) {
        return shiftedSum({{grid.stepQ().*axis, "q"}, {grid.stepR().*axis, "r"}}, 1, layer, grid.centre(Axial{}), axis);
    };
    return {"The world pixel at a cell's centre.",
            "cellToPixel",
            {"column", "row"},
            cameraParameters(layer),
            {{StepKind::Whole, "q", axial[0]},
             {StepKind::Whole, "r", axial[1]},
             {StepKind::Real, "x", centre(&Vec::x)},
             {StepKind::Real, "y", centre(&Vec::y)}}};
}

CodeFunction neighbourSteps(const Grid &grid)
{
    const FormulaPair axial = axialFormulas(grid.addressing());
    const FormulaPair cell = cellFormulas(grid.addressing());
    std::vector<CodeStep> steps{{StepKind::Whole, "q", axial[0]}, {StepKind::Whole, "r", axial[1]}};
    for (const auto &[name, part] : {std::pair{"q", &Axial::q}, {"r", &Axial::r}}) {
        for (const int sign : {1, -1}) {
            QStringList tests;
            for (const auto [number, way] : std::views::enumerate(grid.directions())) {
                if (way.*part == sign)
                    tests.append("direction == " + QString::number(number));
            }
            steps.insert(steps.end(),
                         {{StepKind::If, {}, tests.join(" || ")},
                          {StepKind::Assign, name, sumOf({{1, name}, {1.0 * sign, {}}})},
                          {StepKind::End}});
        }
    }
    steps.insert(steps.end(), {{StepKind::Assign, "column", cell[0]}, {StepKind::Assign, "row", cell[1]}});
    const Vec first = grid.centre(grid.directions().front()) - grid.centre(Axial{});
    const QString upOrDown = first.y < 0 ? "upper" : first.y > 0 ? "lower" : "";
    const QString side = first.x < 0 ? " left" : first.x > 0 ? " right" : "";
    return {QStringLiteral("The cell across one edge. Directions run clockwise from 0, the %1 edge, to %2.")
                .arg((upOrDown + side).trimmed())
                .arg(grid.sides() - 1),
            "neighbour",
            {"column", "row", "direction"},
            {},
            steps,
            CodeFunction::Returns::Cell};
}

CodeFunction distanceSteps(const Grid &grid)
{
    const auto difference = [](const QString &formula) {
        const auto of = [&](const QString &number) {
            const QString text = QString(formula).replace("column", "column" + number).replace("row", "row" + number);
            return text.contains(u' ') ? u'(' + text + u')' : text;
        };
        return of("2") + " - " + of("1");
    };
    const FormulaPair axial = axialFormulas(grid.addressing());
    return {"The fewest edges to cross from one cell to another.",
            "distance",
            {"column1", "row1", "column2", "row2"},
            {},
            {{StepKind::Whole, "q", difference(axial[0])},
             {StepKind::Whole, "r", difference(axial[1])},
             {StepKind::Whole, "steps",
              grid.hexagon() ? "floor((abs(q) + abs(r) + abs(q + r)) / 2.0)" : "abs(q) + abs(r)"}},
            CodeFunction::Returns::Steps};
}

CodeFunction depthKeySteps(const Grid &grid)
{
    const FormulaPair axial = axialFormulas(grid.addressing());
    std::vector<CodeStep> steps;
    if (grid.stepQ().y != 0)
        steps.push_back({StepKind::Whole, "q", axial[0]});
    if (grid.stepR().y != 0)
        steps.push_back({StepKind::Whole, "r", axial[1]});
    steps.push_back(
        {StepKind::Real, "key", sumOf({{grid.stepQ().y, "q"}, {grid.stepR().y, "r"}, {grid.centre(Axial{}).y, {}}})});
    return {"Draw what stands in cells by rising key. It is the centre's y, before any layer's offset lifts it.",
            "depthKey",
            {"column", "row"},
            {},
            steps,
            CodeFunction::Returns::Key};
}

} // namespace lozenge
