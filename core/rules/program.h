// Rules made ready for one map: in its gids, and in the offsets of its stored rows and columns.
#pragma once

#include "core/rules/rule_list.h"

namespace lozenge::rules {

constexpr Cell moved(Cell cell, Cell by) { return {cell.column + by.column, cell.row + by.row}; }

/// The cells that a box of offsets covers from any of these positions.
constexpr CellRect coveredFrom(CellRect positions, CellRect box)
{
    if (positions.empty() || box.empty())
        return {};
    return {positions.left + box.left, positions.top + box.top, positions.right + box.right - 1,
            positions.bottom + box.bottom - 1};
}

/// The positions from which a box of offsets touches these cells.
constexpr CellRect touching(CellRect cells, CellRect box)
{
    return coveredFrom(cells, {1 - box.right, 1 - box.bottom, 1 - box.left, 1 - box.top});
}

constexpr CellRect within(int radius) { return {-radius, -radius, radius + 1, radius + 1}; }

/// Stirs a value into a hash. The same on every machine, as maps must come out the same.
constexpr std::uint64_t stir(std::uint64_t hash, std::uint64_t value)
{
    hash = (hash ^ value) + 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
    return hash ^ hash >> 31;
}

struct Test {
    std::vector<Gid> gids; ///< Sorted.
    bool negated = false;

    bool passes(Gid gid) const { return std::ranges::binary_search(gids, gid) != negated; }
    friend auto operator<=>(const Test &, const Test &) = default;
};

/// A layer that rules name. The map need not have it.
struct Target {
    QString name;
    LayerKind kind = LayerKind::Tiles;
    bool written = false;
    bool madeWhenNew = false; ///< If the rules have to add it, it is made by rules.
    std::vector<Test> tests;
    std::vector<Gid> mentioned; ///< By any test; sorted.
};

struct Check {
    std::size_t target = 0;
    Cell at;
    std::size_t test = 0;
};

struct Write {
    std::size_t target = 0;
    Cell at;
    Gid gid = 0;
    bool writes = true;
};

struct Spawn {
    std::size_t target = 0;
    Cell at;
    Object object; ///< Its position is from the centre of that cell.
};

struct Effect {
    double weight = 1;
    std::vector<Write> writes;
    std::vector<Spawn> spawns;
    std::size_t index = 0; ///< Among all the program's effects.
};

/// A rule as it lies on the stored cells, from one kind of position.
struct Shape {
    std::vector<std::vector<Check>> patterns;
    Effect always;
    std::vector<Effect> choices;
    CellRect box; ///< Of the input region.
    Cell focus;
    std::vector<Cell> outputRegion;
};

/// A rule at one turn and mirror.
struct Pose {
    std::vector<Shape> shapes; ///< One, or one for even and one for odd lines.
    int turn = 0;
    bool mirrored = false;
    std::uint64_t key = 0; ///< What chance knows it by.
};

/// The box of offsets at which a rule reads or writes one layer.
struct Span {
    std::size_t target = 0;
    CellRect box;
};

struct Step {
    const Rule *rule = nullptr;
    std::vector<Pose> poses; ///< None when it is disabled.
    std::vector<Span> reads;
    std::vector<Span> writes;
    CellRect box; ///< Around all that it covers, in any pose.
    /// It reads a layer that it writes to at once.
    bool readsOwnOutput = false;
    /// What it does at one position can depend on what it did at another.
    bool chains = false;
};

struct Stage {
    const RuleMap *source = nullptr;
    std::vector<Step> steps;
    std::vector<std::size_t> inputs;
    std::vector<std::size_t> outputs; ///< In the order of RuleMap::outputs.
};

/// It stays good for every version of the map that it fits().
struct Program {
    Program(RuleSet ruleSet, const Map &map);

    bool fits(const Map &map) const;

    RuleSet rules;
    std::vector<Target> targets;
    std::vector<Stage> stages;
    std::size_t effectCount = 0;
    /// The map's grid and tilesets, then the tilesets that only the rules have. It has no layers.
    Map numbering;
    std::size_t ownTilesets = 0;
};

} // namespace lozenge::rules
