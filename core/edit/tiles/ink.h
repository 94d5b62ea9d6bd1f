// A tile tool is a shape times an ink. The shape says where; the ink says what happens there.
#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// Where an ink may work. It holds values only, so it can go to another thread.
struct PaintTarget {
    int layerId = 0;
    int elevation = -1;
    Grid grid; ///< Turned as the view is, and shifted as the layer is.
    CellRect limits;
    std::optional<CellSet> selection;
    std::shared_ptr<const Heights> heights; ///< On a stack.
    int fromLevel = kMaxCoordinate;         ///< Decides between a bridge and the ground under it.

    static PaintTarget of(const PlacedLayer &placed, const CellSet &selection = {});
    bool allows(Cell cell) const { return limits.contains(cell) && (!selection || selection->contains(cell)); }
    CellSet allowed(CellSet cells) const;
    /// Of the ground that is painted in this cell: -1 where a stack has none, and 0 on other layers.
    int levelAt(Cell cell) const;
};

/// One straight piece of a brush's path, between two picks on the target's layer.
struct Stroke {
    Pick from;
    Pick to;
    bool continued = false;  ///< `from` has been painted already.
    bool ruled = false;      ///< A line drawn in one go, along which stamps do not overlap.
    bool wholeCells = false; ///< Terrain goes on cells, not on corners or edges.
};

/// What to show of an ink's work, besides the changed map.
struct InkOutcome {
    std::vector<Mark> marks;
    QString problem;

    /// Adds a green or red cell, while there are few enough to draw.
    void markCell(const PaintTarget &target, Cell cell, Mark::Tone tone);
    /// The first reason is the one that is kept.
    void refuse(const PaintTarget &target, Cell cell, const QString &reason);
};

class Ink {
public:
    virtual ~Ink() = default;
    virtual InkOutcome stroke(Map &map, const Stroke &stroke) const = 0;
    virtual InkOutcome fill(Map &map, const CellSet &cells) const = 0;
    /// Whether it links cells across their edges, so that a line may not step over a corner.
    virtual bool joinsEdges() const { return false; }
    /// Whether it matters where in a cell the pointer is.
    virtual bool followsPointer() const { return false; }
};

struct InkSettings {
    int size = 1; ///< As in brushOffsets().
    bool random = false;
    std::uint32_t seed = 0;
    int density = 100; ///< The percentage of cells that random mode paints.
};

/// In random mode each cell gets one of the stamp's tiles, by their probabilities.
std::shared_ptr<const Ink> stampInk(const Map &map, PaintTarget target, Stamp stamp, InkSettings settings);
/// Erases on all of `layerIds`. A building goes whole when any of its cells is touched.
std::shared_ptr<const Ink> eraserInk(const Map &map, PaintTarget target, std::vector<int> layerIds, int size);

/// The cells that a round brush of this size sweeps.
CellSet sweptCells(const Grid &grid, const Stroke &stroke, int size, bool joinEdges = false);
/// Nothing for a brush of one cell, which the canvas outlines itself.
std::vector<Mark> brushOutline(const Grid &grid, const Pick &at, int size);
/// The edges that part these cells from all others, as few marks.
std::vector<Mark> outlineMarks(const Grid &grid, const CellSet &cells, Mark::Tone tone);

} // namespace lozenge
