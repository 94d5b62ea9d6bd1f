// The steps from a point to its cell, with their numbers, for the inspector and the command line.
#pragma once

#include "core/geometry/camera.h"
#include "core/map/view.h"

#include <functional>

namespace lozenge {

struct Hit;

/// Each has one colour, in pictures, formulas and numbers alike.
enum class Axis : std::uint8_t { None, X, Y, Q, R, S };

struct TraceText {
    QString text;
    Axis axis = Axis::None;

    friend bool operator==(const TraceText &, const TraceText &) = default;
};

/// What a row is about, and so what the canvas draws for it.
enum class Stage : std::uint8_t { Screen, World, Layer, Lattice, Box, Axial, Cell, Check, System, Measure, Seen };

struct TraceRow {
    Stage stage = Stage::System;
    QString label;
    std::vector<TraceText> steps; ///< How the values follow from the row before.
    std::vector<TraceText> values;
    QString remark;
    /// The world point at which the row would have these values. Empty for rows that cannot be typed in.
    std::function<std::optional<WorldPoint>(std::span<const double>)> locate;
};

using Trace = std::vector<TraceRow>;

/// One point on one layer, and the pick that the tools get there. It points into the map.
struct Inspection {
    Inspection(const Map &shownMap, const View &shownView, int layerId, WorldPoint point);

    const Map &map;
    View view;
    PlacedLayer layer;
    WorldPoint world;
    Pick pick;
};

/// From the screen, or without a camera from the world, to the cell, and a check of the result.
Trace pickTrace(const Inspection &inspection, const std::optional<Camera> &camera = {}, double pixelRatio = 1);
/// The picked cell in every other coordinate system that applies.
Trace coordinateSystems(const Inspection &inspection);
Trace measureTo(const Inspection &inspection, WorldPoint second);
/// What is seen at the point, front first.
Trace describeHits(const Map &map, std::span<const Hit> hits);

QString traceText(const Trace &trace);
/// The numbers in "12, -3.5", or nothing when there is anything else.
std::optional<std::vector<double>> typedNumbers(const QString &text);

} // namespace lozenge
