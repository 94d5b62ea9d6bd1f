#include "core/rules/reach.h"

#include "core/edit/tiles/cell_access.h"

#include <ranges>
#include <set>
#include <unordered_map>

namespace lozenge::rules {
namespace {

class Reach {
public:
    explicit Reach(Machine &machine) : m_machine(machine), m_map(machine.map())
    {
        for (const Target &target : machine.program().targets)
            m_derived.push_back(target.written);
    }

    bool isDerived(std::size_t target) const { return m_derived[target]; }

    /// With the cells across the map's edge that stand for the same ones.
    CellRect spread(CellRect cells, const Stage &stage, const Step &step) const
    {
        const Border border = m_machine.border();
        if (cells.empty() || (border != Border::Wrapped && border != Border::Nearest))
            return cells;
        const int margin = stage.source->radius + 2 * std::max(step.box.width(), step.box.height())
            + std::max(step.rule->options.modX, step.rule->options.modY);
        const auto spreadAxis = [&](int &from, int &to, int size) {
            const bool wraps = border == Border::Wrapped && (from < margin || to > size - margin);
            const std::pair was(from, to);
            if (wraps || was.first <= 0)
                std::tie(from, to) = std::pair(std::min(from, -margin), std::max(to, 1));
            if (wraps || was.second >= size)
                std::tie(from, to) = std::pair(std::min(from, size - 1), std::max(to, size + margin));
        };
        spreadAxis(cells.left, cells.right, m_map.width);
        spreadAxis(cells.top, cells.bottom, m_map.height);
        return cells;
    }

    /// Objects may lie off the map, but tiles cannot.
    CellRect possibleOn(std::size_t target, CellRect cells) const
    {
        const bool isBounded = !m_map.infinite && m_machine.program().targets[target].kind == LayerKind::Tiles;
        return isBounded ? cells.intersected(m_map.extent()) : cells;
    }

    /// The box around those of the positions at which the painted layers let the rule match.
    CellRect possibleIn(const Step &step, CellRect positions)
    {
        CellRect box;
        forEachPossible(step, positions, [&](Cell position) { box = box.united(CellRect::of(position)); });
        return box;
    }

    /// With every position that a chain of possible matches links to them.
    CellRect withChains(const Stage &stage, const Step &step, CellRect positions)
    {
        constexpr std::size_t kLongestChain = 2048;
        if (!step.chains || positions.empty())
            return positions;
        const CellRect link = touching(step.box, step.box);
        std::set<Cell> seen;
        std::vector<Cell> open;
        const auto follow = [&](CellRect from) {
            forEachPossible(step, coveredFrom(from, link), [&](Cell position) {
                if (!positions.contains(position) && seen.insert(position).second)
                    open.push_back(position);
            });
        };
        CellRect linked = positions;
        for (follow(positions); !open.empty() && seen.size() < kLongestChain;) {
            const CellRect next = CellRect::of(open.back());
            open.pop_back();
            linked = linked.united(next);
            follow(next);
        }
        if (open.empty() && (m_machine.border() != Border::Wrapped || spread(linked, stage, step) == linked))
            return linked;
        const CellRect whole = coveredFrom(m_machine.wholeArea(), within(stage.source->radius));
        return linked.united(spread(touching(whole, step.box), stage, step));
    }

private:
    template <class Visit>
    void forEachPossible(const Step &step, CellRect positions, Visit visit)
    {
        const auto where = [&](const Step & /*step*/, const Shape & /*shape*/) { return Positions{positions}; };
        for (const Pose &pose : step.poses)
            forEachMatch(m_machine.match(step, pose, where, m_derived), visit);
    }

    Machine &m_machine;
    const Map &m_map;
    std::vector<bool> m_derived; ///< By target: rules write it, so its cells are not known beforehand.
};

CellRect unionOf(const Boxes &boxes, const std::vector<std::size_t> &targets)
{
    CellRect all;
    for (const std::size_t target : targets)
        all = all.united(boxes[target]);
    return all;
}

void widenAll(Boxes &boxes, const std::vector<std::size_t> &targets, CellRect by)
{
    for (const std::size_t target : targets)
        boxes[target] = boxes[target].united(by);
}

} // namespace

Boxes affectedBy(Machine &machine, Boxes changed)
{
    Reach reach(machine);
    for (const Stage &stage : machine.program().stages) {
        machine.enter(stage);
        if (stage.source->deleteTiles)
            widenAll(changed, stage.outputs, unionOf(changed, stage.inputs));
        const Boxes atStart = changed;
        const Boxes &seen = stage.source->inOrder ? changed : atStart;
        for (const Step &step : stage.steps) {
            CellRect positions;
            CellRect atSecondHand;
            for (const auto &[target, box] : step.reads) {
                CellRect &into = reach.isDerived(target) ? atSecondHand : positions;
                into = into.united(touching(reach.spread(seen[target], stage, step), box));
            }
            if (positions.united(atSecondHand) != positions)
                positions = positions.united(reach.possibleIn(step, atSecondHand));
            positions = reach.withChains(stage, step, positions);
            for (const auto &[target, box] : step.writes) {
                const CellRect written = reach.spread(coveredFrom(positions, box), stage, step);
                changed[target] = changed[target].united(reach.possibleOn(target, written));
            }
        }
    }
    return changed;
}

void runFor(Machine &machine, Boxes needed, const Step *end)
{
    const auto holdsEnd = [&](const Stage &stage) {
        return std::ranges::any_of(stage.steps, [&](const Step &step) { return &step == end; });
    };
    const std::vector<Stage> &all = machine.program().stages;
    const auto last = std::ranges::find_if(all, holdsEnd);
    const std::ranges::subrange stages(all.begin(), last == all.end() ? last : last + 1);

    Reach reach(machine);
    std::unordered_map<const Step *, CellRect> positionsOf;
    std::unordered_map<const Stage *, CellRect> erasedBy;
    for (const Stage &stage : stages | std::views::reverse) {
        machine.enter(stage);
        const Boxes atEnd = needed;
        const Boxes &wanted = stage.source->inOrder ? needed : atEnd;
        for (const Step &step : stage.steps | std::views::reverse) {
            CellRect positions;
            for (const auto &[target, box] : step.writes)
                positions = positions.united(touching(reach.spread(wanted[target], stage, step), box));
            if (step.chains || std::ranges::any_of(step.reads, [&](Span read) { return reach.isDerived(read.target); }))
                positions = reach.withChains(stage, step, reach.possibleIn(step, positions));
            positionsOf[&step] = positions;
            for (const auto &[target, box] : step.reads) {
                const CellRect read = reach.spread(coveredFrom(positions, box), stage, step);
                needed[target] =
                    needed[target].united(reach.isDerived(target) ? reach.possibleOn(target, read) : CellRect());
            }
        }
        if (stage.source->deleteTiles)
            widenAll(needed, stage.inputs, erasedBy[&stage] = unionOf(needed, stage.outputs));
    }

    for (const Stage &stage : stages) {
        machine.enter(stage);
        machine.eraseUnderInputs(cellsOf(erasedBy[&stage]));
        machine.run([&](const Step &step, const Shape & /*shape*/) { return Positions{positionsOf[&step]}; }, end);
    }
}

} // namespace lozenge::rules
