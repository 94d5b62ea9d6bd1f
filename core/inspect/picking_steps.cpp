#include "core/inspect/picking_steps.h"

#include "core/inspect/formulas.h"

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
            true};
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

} // namespace lozenge
