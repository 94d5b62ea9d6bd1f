#pragma once

#include "core/edit/tiles/carried_tiles.h"
#include "core/edit/tiles/tile_options.h"

namespace lozenge {

/// Selects cells, moves them by pointer or arrow keys, and carries a paste until it is dropped.
class SelectTool : public Tool {
public:
    enum class Kind : std::uint8_t { Outline, Wand };

    /// The options must outlive it.
    SelectTool(const TileOptions &options, Kind kind) : m_options(options), m_kind(kind) {}

    /// The block follows the pointer until a click or Enter drops it.
    void beginPaste(ToolContext &context, TileBlock block);
    /// Flips or turns what it carries, else the selected cells. False when there is neither.
    bool reorient(ToolContext &context, const Reorientation &change);
    bool isCarrying() const { return m_carried.has_value(); }

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    Preview idle(ToolContext &context) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    void reset() override;
    std::vector<Hint> hints(const ToolContext &context) const override;

private:
    struct Sought {
        Document::Revision revision = 0;
        std::vector<int> layerIds;
        CellSet cells;

        friend bool operator==(const Sought &, const Sought &) = default;
    };

    /// To show which objects would go along with the selected cells.
    Selection withItsObjects(const ToolContext &context);
    Combine combineFor(Qt::KeyboardModifiers modifiers) const;
    bool wouldMove(const ToolContext &context, const Input &input) const;
    bool lift(ToolContext &context);
    void dropCarried(ToolContext &context, bool keep);
    void selectLike(ToolContext &context, const Input &input) const;
    /// What was lifted from the map is void once that map has changed.
    void forgetIfStale(const ToolContext &context);

    const TileOptions &m_options;
    Kind m_kind;
    std::optional<CarriedTiles> m_carried;
    std::optional<Cell> m_hovered;
    Document::Revision m_liftedAt = 0;
    CellSet m_liftedCells;
    Sought m_sought;
    QSet<int> m_objectsOnCells;
};

} // namespace lozenge
