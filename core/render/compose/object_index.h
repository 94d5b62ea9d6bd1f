#pragma once

#include "core/render/art/tile_catalog.h"
#include "core/render/object_placer.h"

namespace lozenge {

/// What drawing and hitting need of an object, without its layer's shift.
struct ObjectItem {
    WorldRect bounds;
    double order = 0;             ///< Rises in draw order, within a band.
    double depth = 0;             ///< The y of where it stands.
    const TileArt *art = nullptr; ///< Null for shapes and text.
    int index = 0;
    int id = 0;
    float opacity = 1;
    PlacedObject::Kind kind = PlacedObject::Kind::Shape;
    std::uint8_t band = 0;    ///< Flat art, then the rest.
    bool fillsBounds = false; ///< Its picture, or its rectangle, is upright.

    /// Sorts in draw order.
    struct Key {
        double order = 0;
        int index = 0;
        std::uint8_t band = 0;

        friend bool operator<(const Key &a, const Key &b)
        {
            return a.band != b.band ? a.band < b.band : a.order != b.order ? a.order < b.order : a.index < b.index;
        }
    };
    Key key() const { return {order, index, band}; }
    friend bool operator<(const ObjectItem &a, const ObjectItem &b) { return a.key() < b.key(); }
};

/// Makes the items of one layer. The map and the catalogue must outlive it.
class ObjectItemMaker {
public:
    ObjectItemMaker(const Map &map, PlacedLayer layer, TileCatalog &catalog);
    Q_DISABLE_COPY_MOVE(ObjectItemMaker)

    /// Empty for an object that shows nothing.
    std::optional<ObjectItem> item(int index);
    /// With the turn that a tile's flags give its picture on hexes.
    PlacedObject place(const Object &object);
    /// In the object's own frame: where its picture goes.
    WorldRect pictureBox(const Object &object, const PlacedObject &placed) const;
    const PlacedLayer &layer() const { return m_layer; }
    /// Another for the same layer, as each thread needs its own.
    std::unique_ptr<ObjectItemMaker> twin() const
    {
        return std::make_unique<ObjectItemMaker>(m_map, m_layer, m_catalog);
    }

private:
    const Map &m_map;
    PlacedLayer m_layer;
    TileCatalog &m_catalog;
    ObjectPlacer m_placer;
};

/// The items of one layer, by place and in draw order. A few edited objects are kept aside, and cost no rebuilding.
class ObjectIndex {
public:
    /// Catches up with the maker's layer.
    void update(ObjectItemMaker &maker);
    /// The items that touch the area, back to front. They live until the next update.
    std::vector<const ObjectItem *> find(WorldRect area) const;

private:
    /// A run of m_ranks that lie close together.
    struct Leaf {
        WorldRect bounds;
        int begin = 0;
        int end = 0;
    };

    void rebuild(ObjectItemMaker &maker);
    /// Fills that run of m_ranks.
    std::vector<Leaf> buildLeaves(int begin, int end);

    ObjectList m_indexed;
    ObjectList m_current;
    Grid m_grid;
    bool m_sorted = false;
    std::vector<ObjectItem> m_items; ///< Of m_indexed, in draw order.
    std::vector<int> m_rankOfIndex;  ///< -1 for an object with no item.
    std::vector<int> m_ranks;
    std::vector<Leaf> m_leaves;
    std::vector<int> m_replacedRanks;
    std::vector<ObjectItem> m_edited; ///< In draw order.
};

} // namespace lozenge
