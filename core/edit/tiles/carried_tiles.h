#pragma once

#include "core/edit/tiles/tile_block.h"

namespace lozenge {

/// A block on its way to a new place. The map does not change until it is dropped, so it leaves no trail. Once dropped
/// it floats: while it stays selected it can be lifted again, and what it covered comes back.
class CarriedTiles {
public:
    /// From the clipboard: onto the current layer or, when it has several, onto those like them.
    static CarriedTiles pasted(TileBlock block) { return {std::move(block), Kind::Paste}; }
    /// What floats or, without that, the selected cells of the working layers. Empty, and the user is told, if there is
    /// nothing to lift.
    static std::optional<CarriedTiles> lifted(ToolContext &context, bool allLayers, bool keepOriginal = false);

    /// Whether it is fresh from the clipboard.
    bool isPaste() const { return m_kind == Kind::Paste && !m_ground; }
    /// Whether the current layer can take it. If not, tells the user why.
    bool requireLayer(ToolContext &context) const;
    /// Where the held cell is now.
    Cell at() const { return m_at; }
    void moveTo(Cell at) { m_at = at; }
    /// It stays where it is.
    void holdBy(const Map &map, Cell cell);
    /// Works in the background. Unless they are to be dropped at once and can be, keep() gets the changed tiles.
    void reorient(ToolContext &context, const Reorientation &change, bool thenDrop,
                  const std::function<void(CarriedTiles)> &keep) const;

    /// Costs in proportion to what is in view. When that is still too much, it gives a frame.
    Preview preview(const ToolContext &context);
    /// One undo step, after which it is selected.
    void drop(ToolContext &context) const;

private:
    friend struct FloatingTiles;

    enum class Kind : std::uint8_t { Paste, Move, Copy };
    struct Conditions {
        Cell at;
        Document::Revision revision = 0;
        int layerId = 0;
        int turn = 0;
        CellRect visible;

        friend bool operator==(const Conditions &, const Conditions &) = default;
    };
    struct Site;

    CarriedTiles(TileBlock block, Kind kind);
    QString stepText() const;
    /// Returns the ids that its objects have there. After a failure, or with a problem in the outcome, `map` is void.
    Result<QSet<int>> putOn(Map &map, const Site &site, InkOutcome &outcome) const;
    /// That, once a stack which is only stood on has been pressed flat.
    Result<QSet<int>> putOnLayers(Map &map, const Site &site, InkOutcome &outcome) const;
    Edited dropped(const Site &site) const;

    TileBlock m_block;
    Kind m_kind;
    CellSet m_vacated;
    Cell m_at;
    std::optional<Map> m_ground; ///< The map before its first drop, once it has floated.
    std::optional<std::pair<Conditions, Preview>> m_shown;
};

/// What Selection::floating holds.
struct FloatingTiles {
    /// Null when the map, the selected cells or the working layers have changed since the drop.
    static const FloatingTiles *in(const ToolContext &context, bool allLayers);

    /// Its own tiles and objects, where they are now.
    TileBlock block(const ToolContext &context) const;
    /// The map as it would be, had they been deleted instead of dropped.
    Map mapWithout() const;

    CarriedTiles tiles;
    CellSet cells;
    QSet<int> objects;
    int layerId = 0;
    Map shown; ///< The document's, just after the drop.
};

} // namespace lozenge
