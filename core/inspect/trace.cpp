#include "core/inspect/trace.h"

#include "core/base/tr.h"
#include "core/geometry/pickers.h"
#include "core/inspect/formulas.h"
#include "core/inspect/inspector_tool.h"
#include "core/inspect/trace_rows.h"
#include "core/map/stack.h"

#include <QRegularExpression>

#include <ranges>

namespace lozenge {
namespace {

template <class Locate>
TraceRow pixelRow(Stage stage, const QString &label, Vec at, std::vector<TraceText> steps, Locate locate)
{
    return {stage,
            label,
            std::move(steps),
            {{decimalText(at.x, 2), Axis::X}, {decimalText(at.y, 2), Axis::Y}},
            {},
            [locate](std::span<const double> typed) {
                return typed.size() == 2 ? std::optional<WorldPoint>(locate(typed[0], typed[1])) : std::nullopt;
            }};
}

Trace cameraRows(WorldPoint world, const std::optional<Camera> &camera, double pixelRatio)
{
    Trace rows;
    std::vector<TraceText> steps;
    if (camera) {
        rows.push_back(pixelRow(Stage::Screen, Tr::tr("Screen"), camera->toScreen(world) - ScreenPoint{}, {},
                                [view = *camera](double x, double y) { return view.toWorld({x, y}); }));
        if (pixelRatio != 1)
            rows.back().remark = Tr::tr("logical pixels; the display has %1 to each").arg(briefText(pixelRatio));
        const Vec pan = camera->transform().shift;
        steps.push_back({Tr::tr("undo pan %1").arg(briefText(pan.x, 1) + ", " + briefText(pan.y, 1))});
        const QString zoom = briefText(camera->zoom * 100, camera->zoom < 0.1 ? 2 : 1);
        if (camera->angle == 0)
            steps.back().text += Tr::tr("; zoom %1%").arg(zoom);
        else
            steps.push_back({Tr::tr("undo angle %1° and zoom %2%").arg(briefText(camera->angle), zoom)});
    }
    rows.push_back(pixelRow(Stage::World, Tr::tr("World"), world - WorldPoint{}, std::move(steps),
                            [](double x, double y) { return WorldPoint{x, y}; }));
    return rows;
}

TraceRow layerRow(const Inspection &at)
{
    const PlacedLayer &layer = at.layer;
    std::vector<TraceText> steps;
    if (layer.offset != Vec{})
        steps.push_back({Tr::tr("subtract the layer's offset %1").arg(pairText(layer.offset))});
    if (layer.shift != layer.offset) {
        steps.push_back({Tr::tr("subtract parallax %1 (factor %2)")
                             .arg(pairText(layer.shift - layer.offset), pairText(layer.parallax))});
    }
    if (steps.empty())
        steps.push_back({Tr::tr("no offset or parallax")});
    return pixelRow(Stage::Layer, Tr::tr("Layer"), at.world - layer.shift - WorldPoint{}, std::move(steps),
                    [shift = layer.shift](double x, double y) { return WorldPoint{x, y} + shift; });
}

/// Where the pick was made, on the level ground under the face that was met.
WorldPoint groundPoint(const Inspection &at) { return at.layer.grid.origin() + at.pick.fromOrigin; }

/// The layer's cells, raised to the level that was picked.
Grid pickedGrid(const Inspection &at) { return at.layer.shiftedGrid().translated(at.layer.lift(at.pick.level)); }

Trace rayRows(const Inspection &at)
{
    constexpr std::size_t kMostLevelsListed = 12;
    std::vector<Pick> ray;
    pickBlock(at.layer.grid, at.layer.heights->blocks(), at.world - at.layer.shift, &ray);
    TraceRow row{Stage::Layer, Tr::tr("Block")};
    for (const auto places :
         ray | std::views::chunk_by([](const Pick &a, const Pick &b) { return a.level == b.level; })) {
        QString text = Tr::tr("level %1:").arg(places.front().level);
        for (const Pick &place : places)
            text += (place.face == Face::Top ? Tr::tr(" top %1") : Tr::tr("; side %1")).arg(cellText(place.cell));
        row.steps.push_back({text});
    }
    if (row.steps.size() > kMostLevelsListed) {
        row.steps.erase(row.steps.begin(), row.steps.end() - kMostLevelsListed + 1);
        const int lowestLeftOut = ray.back().level + static_cast<int>(row.steps.size());
        row.steps.insert(row.steps.begin(),
                         {Tr::tr("levels %1 to %2: no block").arg(ray.front().level).arg(lowestLeftOut)});
    }
    row.steps.insert(row.steps.begin(), {Tr::tr("from the top, add level × %1 to y").arg(at.layer.heights->step)});
    if (at.pick.level < 0) {
        row.values = {{Tr::tr("none")}};
        row.remark = Tr::tr("the rest is for level 0");
        return {row};
    }
    row.values = {
        {(at.pick.face == Face::Top ? Tr::tr("level %1, top") : Tr::tr("level %1, side")).arg(at.pick.level)}};
    row.remark = Tr::tr("over the ground at %1").arg(pairText(groundPoint(at) - WorldPoint{}));
    return {row};
}

/// On parallelograms it is never rounded up to the next whole number, which would name another cell.
QString fractionText(const Grid &grid, double value)
{
    return decimalText(grid.hexagon() ? value : std::min(value, std::floor(value) + 0.999), 3);
}

TraceRow latticeRow(const Inspection &at)
{
    const Grid &grid = at.layer.grid;
    const FormulaPair formulas = latticeFormulas(grid, "x", "y");
    TraceRow row{Stage::Lattice, Tr::tr("Lattice")};
    if (grid.origin() != WorldPoint{}) {
        row.steps.push_back(
            {Tr::tr("from origin %1: %2").arg(pairText(grid.origin() - WorldPoint{}), pairText(at.pick.fromOrigin))});
    }
    row.steps.push_back({"q = " + typeset(formulas[0]), Axis::Q});
    row.steps.push_back({"r = " + typeset(formulas[1]), Axis::R});
    row.values = {{fractionText(grid, at.pick.lattice.q), Axis::Q}, {fractionText(grid, at.pick.lattice.r), Axis::R}};
    row.locate = [shifted = pickedGrid(at)](std::span<const double> typed) {
        return typed.size() == 2 ? std::optional(shifted.toWorld({typed[0], typed[1]})) : std::nullopt;
    };
    return row;
}

TraceRow axialRow(Stage stage, const QString &label, Axial cell, const Grid &grid)
{
    TraceRow row =
        cellRow(label, {cell.q, cell.r}, [grid](Cell typed) { return grid.centre(Axial{typed.column, typed.row}); });
    row.stage = stage;
    row.values[0].axis = Axis::Q;
    row.values[1].axis = Axis::R;
    return row;
}

Trace roundingRows(const Inspection &at)
{
    const Grid grid = pickedGrid(at);
    Trace rows;
    TraceText last{Tr::tr("round both down")};
    if (const std::optional<Pick::BoxTest> &test = at.pick.boxTest) {
        rows.push_back(axialRow(Stage::Box, Tr::tr("Box"), test->box, grid));
        rows.back().steps = {{Tr::tr("find the rectangle; %1 within it").arg(pairText(test->inside))}};
        const QString relation = test->reach > test->limit ? ">" : test->reach < test->limit ? "<" : "=";
        last.text = (test->outside ? Tr::tr("edge test %1 %2 %3: the neighbour") : Tr::tr("edge test %1 %2 %3: stay"))
                        .arg(briefText(test->reach, 1), relation, briefText(test->limit, 1));
    }
    rows.push_back(axialRow(Stage::Axial, Tr::tr("Axial"), at.pick.axial, grid));
    rows.back().steps = {last};
    if (grid.addressing() != Addressing{}) {
        const FormulaPair formulas = cellFormulas(grid.addressing());
        rows.push_back(cellRow({}, at.pick.cell, [grid](Cell typed) { return grid.centre(typed); }));
        if (grid.turnSteps() != 0)
            rows.back().steps = {{Tr::tr("turn back by %1°").arg(grid.turnSteps() * 360 / grid.sides())}};
        rows.back().steps.push_back({Tr::tr("column = %1").arg(typeset(formulas[0]))});
        rows.back().steps.push_back({Tr::tr("row = %1").arg(typeset(formulas[1]))});
    }
    rows.back().stage = Stage::Cell;
    rows.back().label = Tr::tr("Cell");
    rows.back().remark =
        (at.layer.limits.contains(at.pick.cell) ? Tr::tr("on the map; centre %1") : Tr::tr("off the map; centre %1"))
            .arg(pairText(grid.centre(at.pick.axial) - WorldPoint{}));
    return rows;
}

TraceRow checkRow(const Inspection &at)
{
    const Grid &grid = at.layer.grid;
    const WorldPoint local = at.world - at.layer.shift - at.layer.lift(at.pick.level);
    const double depth = depthInside(grid, at.pick.axial, local);
    TraceRow row{Stage::Check, Tr::tr("Check")};
    if (at.pick.face == Face::Side) {
        row.values = {{Tr::tr("%1 px down the side").arg(decimalText(local.y - groundPoint(at).y, 2))}};
        row.remark = Tr::tr("which is %1 px high").arg(at.layer.heights->step);
    } else if (std::abs(depth) < 1e-9) {
        row.values = {{Tr::tr("exactly on an edge")}};
        row.remark = grid.hexagon() ? Tr::tr("the cell below it, or else right of it, owns it")
                                    : Tr::tr("the cell with the higher q or r owns it");
    } else {
        row.values = {{(depth > 0 ? Tr::tr("%1 px inside the outline") : Tr::tr("%1 px outside the outline"))
                           .arg(decimalText(std::abs(depth), 2))}};
        row.remark =
            Tr::tr("round-trip error %1 px").arg(decimalText(length(grid.toWorld(at.pick.lattice) - local), 3));
    }
    return row;
}

} // namespace

Inspection::Inspection(const Map &shownMap, const View &shownView, int layerId, WorldPoint point)
    : map(shownMap), view(shownView), layer(placeLayer(map, view, layerId)), world(point), pick(layer.pick(point))
{
}

Trace pickTrace(const Inspection &inspection, const std::optional<Camera> &camera, double pixelRatio)
{
    Trace rows = cameraRows(inspection.world, camera, pixelRatio);
    if (inspection.view.turn != 0)
        rows.back().remark = Tr::tr("turned; %1 on the unturned map")
                                 .arg(pairText(storedAt(inspection.layer, inspection.world) - WorldPoint{}));
    rows.push_back(layerRow(inspection));
    if (inspection.layer.heights)
        rows.append_range(rayRows(inspection));
    rows.push_back(latticeRow(inspection));
    std::ranges::move(roundingRows(inspection), std::back_inserter(rows));
    rows.push_back(checkRow(inspection));
    return rows;
}

QString traceText(const Trace &trace)
{
    constexpr int kLabelWidth = 14;
    QString text;
    for (const TraceRow &row : trace) {
        for (const TraceText &step : row.steps)
            text += "  " + step.text + u'\n';
        QStringList values;
        for (const TraceText &value : row.values)
            values.append(value.text);
        text += row.label.leftJustified(kLabelWidth) + u' ' + values.join(", ");
        text += row.remark.isEmpty() ? QStringLiteral("\n") : "    (" + row.remark + ")\n";
    }
    return text.replace(u'−', u'-');
}

std::optional<std::vector<double>> typedNumbers(const QString &text)
{
    std::vector<double> numbers;
    for (QString &part : text.split(QRegularExpression(R"([\s,;()]+)"), Qt::SkipEmptyParts)) {
        bool ok = false;
        numbers.push_back(part.replace(u'−', u'-').toDouble(&ok));
        if (!ok || !(std::abs(numbers.back()) < kMaxCoordinate))
            return {};
    }
    return numbers;
}

} // namespace lozenge
