#pragma once

#include "core/map/cell_set.h"
#include "core/rules/program.h"

#include <map>

namespace lozenge::rules {

/// The objects that a run places and erases. They reach the map at the end, where one that is there already is kept in
/// place of its copy.
class ObjectOutput {
public:
    struct Destination {
        int layerId = 0;   ///< 0 to leave the target alone.
        CellRect box;      ///< Only objects at home in it are touched.
        bool made = false; ///< Objects that were not placed again go.
    };

    explicit ObjectOutput(const Map &map) : m_grid(map.grid()), m_projection(map.objectProjection()) {}

    /// References among the objects of a group follow them.
    void beginGroup() { ++m_group; }
    void place(const Spawn &spawn, Cell cell) { m_placed.push_back({&spawn, cell, m_group}); }
    void erase(std::size_t target, const CellSet &cells);
    bool places(std::size_t target, CellRect box) const;
    /// `destinations` are by target.
    void deliver(Map &map, const std::vector<Destination> &destinations) const;

private:
    struct Placed {
        const Spawn *spawn;
        Cell cell;
        std::size_t group;
    };

    Object objectOf(const Placed &placed) const;
    bool touches(const Object &object, const CellSet &cells) const;
    bool isCondemned(const Object &object, std::size_t target, const Destination &destination) const;

    Grid m_grid;
    Affine m_projection;
    std::vector<Placed> m_placed;
    std::map<std::size_t, CellSet> m_erased;
    std::size_t m_group = 0;
};

} // namespace lozenge::rules
