#include "core/rules/explain.h"

#include "core/edit/heights/flat_stack.h"
#include "core/rules/reach.h"

#include <ranges>

namespace lozenge::rules {
namespace {

using Verdict = Diagnosis::Verdict;

Verdict verdictOn(Machine::Bar bar)
{
    switch (bar) {
    case Machine::Bar::Border:
        return Verdict::OffMap;
    case Machine::Bar::Mod:
        return Verdict::Mod;
    case Machine::Bar::Chance:
        return Verdict::Chance;
    case Machine::Bar::None:
        break;
    }
    return Verdict::Applies;
}

/// Lower is closer to applying.
auto distanceOf(const Diagnosis &diagnosis)
{
    return std::pair(std::ranges::count(diagnosis.findings, false, &Finding::passes), diagnosis.verdict);
}

Boxes around(const Program &program, Cell cell, CellRect box)
{
    return {program.targets.size(), coveredFrom(CellRect::of(cell), box)};
}

bool isAppliedAt(const Program &program, const Map &map, const Step &step, Cell cell)
{
    Machine machine(program, map, nullptr, Machine::MadeLayers::Clear);
    bool applied = false;
    machine.onApplied = [&](const Application &one) {
        applied |= &one.step == &step && moved(one.position, one.shape.focus) == cell;
    };
    runFor(machine, around(program, cell, touching(step.box, step.box)));
    return applied;
}

} // namespace

std::vector<Authorship> writersOf(const Program &program, const Map &map, Cell cell)
{
    const Map flat = surfaceOf(map);
    Machine machine(program, flat, nullptr, Machine::MadeLayers::Clear);
    std::map<std::size_t, RuleRef> last;
    machine.onApplied = [&](const Application &one) {
        const auto note = [&](std::size_t target, Cell at) {
            const Cell written = moved(one.position, at);
            if ((machine.border() == Border::Wrapped ? machine.sheet(target).wrapped(written) : written) == cell) {
                last[target] = {static_cast<std::size_t>(&one.stage - program.stages.data()),
                                static_cast<std::size_t>(&one.step - one.stage.steps.data())};
            }
        };
        for (const Effect *effect : {&one.shape.always, one.choice ? one.choice : &one.shape.always}) {
            for (const Write &write : effect->writes | std::views::filter(&Write::writes))
                note(write.target, write.at);
            for (const Spawn &spawn : effect->spawns)
                note(spawn.target, spawn.at);
        }
    };
    runFor(machine, around(program, cell, within(0)));

    std::vector<Authorship> writers;
    for (const auto &[index, rule] : last) {
        const Target &target = program.targets[index];
        const Layer *layer = layerNamed(flat, target.name, target.kind);
        writers.push_back({target.name, rule, !layer || layer->cells.at(cell) != machine.sheet(index).at(cell)});
    }
    return writers;
}

Diagnosis diagnose(const Program &program, const Map &map, RuleRef rule, Cell cell)
{
    const Map flat = surfaceOf(map);
    const Step &step = program.stages[rule.map].steps[rule.rule];
    if (step.poses.empty())
        return {};
    Machine machine(program, flat, nullptr, Machine::MadeLayers::Clear);
    runFor(machine, around(program, cell, touching(step.box, step.box)), &step);

    std::vector<Diagnosis> tries;
    for (const Pose &pose : step.poses) {
        for (const Shape &shape : pose.shapes) {
            const Cell position = moved(cell, {-shape.focus.column, -shape.focus.row});
            if (&machine.shapeAt(pose, position) != &shape)
                continue;
            for (const std::vector<Check> &checks : shape.patterns) {
                Diagnosis &one = tries.emplace_back(verdictOn(machine.barAt(step, pose, position)),
                                                    std::vector<Finding>(), pose.turn, pose.mirrored);
                for (const Check &check : checks) {
                    const Target &target = program.targets[check.target];
                    const Cell at = moved(position, check.at);
                    one.findings.push_back(
                        {target.name, at, target.tests[check.test], machine.sheet(check.target).at(at)});
                }
                if (one.verdict != Verdict::OffMap && !std::ranges::all_of(one.findings, &Finding::passes))
                    one.verdict = Verdict::PatternFails;
            }
        }
    }
    if (tries.empty())
        return {.verdict = Verdict::NoPattern};
    Diagnosis best = std::ranges::min(tries, {}, distanceOf);
    if (best.verdict != Verdict::Applies)
        return best;
    if (!step.rule->options.ignoreLock && !step.writes.empty()
        && std::ranges::all_of(step.writes, [&](const Span &span) { return machine.isLocked(span.target); }))
        best.verdict = Verdict::Locked;
    else if (step.chains && !isAppliedAt(program, flat, step, cell))
        best.verdict = Verdict::Overlaps;
    return best;
}

} // namespace lozenge::rules
