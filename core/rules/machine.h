#pragma once

#include "core/rules/automap.h"
#include "core/rules/object_output.h"
#include "core/rules/sheet.h"

#include <deque>
#include <functional>
#include <map>

namespace lozenge::rules {

/// Wider than any map.
inline constexpr CellRect kEverywhere = within(kMaxCoordinate);

/// A box of cells for each of a program's targets.
using Boxes = std::vector<CellRect>;

/// Where to try a rule: in the box and, if there are `cells`, only on those.
struct Positions {
    CellRect box;
    const CellSet *cells = nullptr;
};

struct Patch {
    ChunkKey key;
    BitChunk bits;
};
/// Positions at which a pose matches, by rising key.
using Matches = std::vector<Patch>;

/// One of the maps of a world that were joined into one. Chance falls in each as it would there alone, and their
/// outline is the edge.
struct Member {
    CellRect cells;
    qint64 seed = 0;
};

/// The map that the others were joined to comes first. None for an ordinary map.
std::vector<Member> membersJoinedIn(const Map &map);

struct Application {
    const Stage &stage;
    const Step &step;
    const Shape &shape;
    Cell position;
    const Effect *choice;
};

/// One run of a program on one map.
class Machine {
public:
    enum class MadeLayers : std::uint8_t { Keep, Clear };
    /// Why a rule is not tried at a position.
    enum class Bar : std::uint8_t { None, Border, Mod, Chance };
    using Where = std::function<Positions(const Step &, const Shape &)>;

    /// The arguments must outlive it.
    Machine(const Program &program, const Map &map, Progress *progress, MadeLayers made);

    const Program &program() const { return m_program; }
    const Map &map() const { return m_map; }
    bool isMade(std::size_t target) const { return m_layers[target].made; }
    bool isLocked(std::size_t target) const { return m_layers[target].locked; }
    Sheet &sheet(std::size_t target) { return m_sheets[target]; }
    /// What a run on the whole map covers.
    CellRect wholeArea() const;

    /// The next calls are about this rule map.
    void enter(const Stage &stage);
    Border border() const { return m_border; }
    /// DeleteTiles.
    void eraseUnderInputs(const CellSet &area);
    /// Stops short of `end`, with the layers as that rule would see them.
    void run(const Where &where, const Step *end = nullptr);
    /// Checks of a target that is marked in `unknown` pass.
    Matches match(const Step &step, const Pose &pose, const Where &where, const std::vector<bool> &unknown);
    const Shape &shapeAt(const Pose &pose, Cell position) const;
    bool passes(const Check &check, Cell position);
    Bar barAt(const Step &step, const Pose &pose, Cell position) const;

    /// The map, with each written layer as it is now within its box.
    Map result(const Boxes &boxes) const;

    std::function<void(const Application &)> onApplied;

private:
    struct LayerState {
        const Layer *layer = nullptr;
        bool locked = false;
        bool made = false;
    };
    /// The first position and the box in which the others lie, whatever the area is.
    CellRect limitsOf(const Step &step, const Shape &shape) const;
    BitChunk candidates(const Step &step, const Pose &pose, std::size_t parity, ChunkKey key, CellRect box) const;
    BitChunk passingAll(const std::vector<Check> &checks, ChunkKey key, BitChunk bits,
                        const std::vector<bool> &unknown);
    /// From 0 up to 1.
    double roll(const Pose &pose, Cell position, std::uint64_t purpose) const;
    void applyAll(const Step &step, const Pose &pose, const Matches &matches);
    void apply(const Step &step, const Pose &pose, Cell position);
    bool claim(const Effect &always, const Effect *choice, Cell position);
    void perform(const Effect &effect, Cell position, bool ignoreLock);
    void addTilesetOf(Map &map, Gid gid) const;

    struct Performed {
        const Stage *stage;
        const Effect *effect;
        bool ignoreLock;
    };

    const Program &m_program;
    const Map &m_map;
    Progress *m_progress;
    std::vector<Member> m_members; ///< None unless the map is a join.
    Addressing m_addressing;
    qint64 m_seed;
    std::vector<LayerState> m_layers;
    std::deque<Sheet> m_sheets;
    ObjectOutput m_objects;
    const Stage *m_stage = nullptr;
    Border m_border = Border::Closed;
    std::map<std::size_t, CellSet> m_claimed; ///< By target, for the rule that is being applied.
    std::vector<std::uint8_t> m_wasPerformed; ///< By Effect::index.
    std::vector<Performed> m_performed;
};

/// Calls visit(Cell) for each, chunk by chunk.
template <class Visit>
void forEachMatch(const Matches &matches, Visit visit)
{
    for (const auto &[key, bits] : matches) {
        for (Cell start{key.cells().left, key.cells().top}; std::uint32_t word : bits) {
            for (; word != 0; word &= word - 1)
                visit(Cell{start.column + std::countr_zero(word), start.row});
            ++start.row;
        }
    }
}

} // namespace lozenge::rules
