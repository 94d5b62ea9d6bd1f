#pragma once

#include "core/edit/tiles/tile_block.h"

namespace lozenge {

/// Tiles on their way to a new place. The map does not change until they are dropped, so they leave no trail.
class CarriedTiles {
public:
    /// From the clipboard: onto the current layer or, when there are several, onto those of the same names.
    static CarriedTiles pasted(TileBlock block) { return {std::move(block), Kind::Paste}; }
    /// From the map that they will be dropped on, and onto their own layers.
    static CarriedTiles lifted(TileBlock block, bool keepOriginal)
    {
        return {std::move(block), keepOriginal ? Kind::Copy : Kind::Move};
    }

    bool isPaste() const { return m_kind == Kind::Paste; }
    /// Where the held cell is now.
    Cell at() const { return m_at; }
    void moveTo(Cell at) { m_at = at; }
    /// Works in the background. Unless they are to be dropped at once and can be, keep() gets the changed tiles.
    void reorient(ToolContext &context, const Reorientation &change, bool thenDrop,
                  const std::function<void(CarriedTiles)> &keep) const;

    /// Costs in proportion to what is in view. When that is still too much, it gives a frame.
    Preview preview(const ToolContext &context);
    /// One undo step, after which they are selected.
    void drop(ToolContext &context) const;

private:
    enum class Kind : std::uint8_t { Paste, Move, Copy };
    struct Conditions {
        Cell at;
        Document::Revision revision = 0;
        int layerId = 0;
        int turn = 0;
        CellRect visible;

        friend bool operator==(const Conditions &, const Conditions &) = default;
    };

    CarriedTiles(TileBlock block, Kind kind);
    QString stepText() const;
    /// The outcome's marks go to `marks`, unless it is null.
    Edited dropped(Map map, Selection selection, const PaintTarget &target, std::vector<Mark> *marks) const;

    TileBlock m_block;
    Kind m_kind;
    CellSet m_vacated;
    Cell m_at;
    std::optional<std::pair<Conditions, Preview>> m_shown;
};

} // namespace lozenge
