#include "core/rules/automap.h"

#include "core/edit/heights/flat_stack.h"
#include "core/edit/tiles/cell_access.h"
#include "core/map/cell_difference.h"
#include "core/rules/reach.h"

#include <bit>
#include <ranges>
#include <tuple>

namespace lozenge::rules {
namespace {

/// Above this many cells, a box on an infinite map is mostly the void between islands.
constexpr std::int64_t kLargestBox = std::int64_t{1} << 26;

/// Each cell stands for the box at it.
CellSet grownBy(const CellSet &cells, CellRect box)
{
    if (box == within(0))
        return cells;
    CellSet grown;
    for (const ChunkKey key : cells.keys()) {
        const BitChunk &bits = *cells.find(key);
        const CellRect all = key.cells();
        for (int first = 0, end = 1; first < kChunkSide; first = end++) {
            std::uint32_t word = bits[static_cast<std::size_t>(first)];
            while (end < kChunkSide && bits[static_cast<std::size_t>(end)] == word)
                ++end;
            for (; word != 0; word &= word + (word & (0 - word))) {
                const int left = all.left + std::countr_zero(word);
                const int length = std::countr_one(word >> std::countr_zero(word));
                grown.insert(coveredFrom({left, all.top + first, left + length, all.top + end}, box));
            }
        }
    }
    return grown;
}

Boxes everywhere(const Program &program) { return {program.targets.size(), kEverywhere}; }

/// Each rule map also covers what those before it wrote. With `touched`, by target, only the rule maps run that read
/// a touched layer.
void runWithin(Machine &machine, CellSet area, std::vector<bool> *touched = nullptr)
{
    for (const Stage &stage : machine.program().stages) {
        if (touched && std::ranges::none_of(stage.inputs, [&](std::size_t input) -> bool { return (*touched)[input]; }))
            continue;
        machine.enter(stage);
        const CellSet grown = grownBy(area, within(stage.source->radius));
        machine.eraseUnderInputs(grown);
        CellSet written;
        CellSetWriter writer(written);
        machine.onApplied = [&](const Application &applied) {
            for (const Cell at : applied.shape.outputRegion) {
                if (machine.map().contains(moved(applied.position, at)))
                    writer.insert(moved(applied.position, at));
            }
            for (const Span &span : applied.step.writes) {
                if (touched)
                    (*touched)[span.target] = true;
            }
        };
        std::map<std::tuple<int, int, int, int>, CellSet> byBox;
        machine.run([&](const Step & /*step*/, const Shape &shape) {
            const auto [entry, isNew] =
                byBox.try_emplace({shape.box.left, shape.box.top, shape.box.right, shape.box.bottom});
            if (isNew)
                entry->second = grownBy(grown, touching(within(0), shape.box));
            return Positions{kEverywhere, &entry->second};
        });
        machine.onApplied = {};
        area.unite(written);
    }
}

/// Empty for the other targets.
Boxes forMadeLayers(const Machine &machine, Boxes boxes, bool made = true)
{
    for (std::size_t target = 0; target < boxes.size(); ++target) {
        if (!machine.program().targets[target].written || machine.isMade(target) != made)
            boxes[target] = {};
    }
    return boxes;
}

bool isNowhere(const Boxes &boxes) { return std::ranges::all_of(boxes, &CellRect::empty); }

const TileData &cellsNamed(const Map &map, const Target &target)
{
    static const TileData none;
    const Layer *layer = layerNamed(map, target.name, target.kind);
    return layer ? layer->cells : none;
}

Map rebuildMadeLayers(const Program &program, const Map &map, Progress *progress, bool andOthers)
{
    Machine machine(program, map, progress, Machine::MadeLayers::Clear);
    const Boxes kept = andOthers ? everywhere(program) : forMadeLayers(machine, everywhere(program));
    if (isNowhere(kept))
        return map;
    const CellRect whole = machine.wholeArea();
    if (map.infinite && whole.area() > kLargestBox) {
        CellSet islands;
        for (const Layer *layer : map.allLayers())
            islands.unite(isMadeByRules(*layer) ? CellSet() : cellsOfChunks(layer->cells));
        runWithin(machine, islands);
    } else if (map.infinite) {
        runWithin(machine, cellsOf(whole));
    } else {
        for (const Stage &stage : program.stages) {
            machine.enter(stage);
            machine.eraseUnderInputs(stage.source->deleteTiles ? cellsOf(whole) : CellSet());
            const CellRect all = coveredFrom(whole, within(1 << 22));
            machine.run([&](const Step & /*step*/, const Shape & /*shape*/) { return Positions{all}; });
        }
    }
    return machine.result(kept);
}

/// Brings the layers that are made by rules up to date with a change of these cells.
Map updateMadeLayers(const Program &program, const Map &map, const Boxes &changed, Progress *progress)
{
    if (std::ranges::any_of(changed, [](CellRect box) { return box.area() > kLargestBox; }))
        return rebuildMadeLayers(program, map, progress, false);
    Machine machine(program, map, progress, Machine::MadeLayers::Clear);
    if (isNowhere(forMadeLayers(machine, everywhere(program))))
        return map;
    const Boxes stale = forMadeLayers(machine, affectedBy(machine, changed));
    if (std::ranges::any_of(stale, [](CellRect box) { return box.area() > kLargestBox; }))
        return rebuildMadeLayers(program, map, progress, false);
    runFor(machine, stale);
    return machine.result(stale);
}

/// Widens `changed` by what it writes.
Map updateOtherLayers(const Program &program, const Map &map, const CellSet &area, std::vector<bool> *touched,
                      Boxes &changed, Progress *progress)
{
    Machine machine(program, map, progress, Machine::MadeLayers::Keep);
    const Boxes others = forMadeLayers(machine, everywhere(program), false);
    if (isNowhere(others))
        return map;
    runWithin(machine, area, touched);
    Map result = machine.result(others);
    for (const auto &[target, box] : std::views::zip(program.targets, changed)) {
        if (!target.tests.empty())
            box = box.united(differingCells(cellsNamed(map, target), cellsNamed(result, target)).bounds());
    }
    return result;
}

Map followEdit(const Program &program, const Map &before, const Map &after, Following following, Progress *progress)
{
    const auto frameOf = [](const Map &map) {
        return std::tuple(map.spec, map.width, map.height, map.infinite, intProperty(map.properties, kSeedProperty));
    };
    if (frameOf(before) != frameOf(after))
        return rebuildMadeLayers(program, after, progress, false);

    Boxes changed(program.targets.size());
    std::vector<bool> touched(changed.size());
    CellSet drawn;
    for (std::size_t index = 0; index < changed.size(); ++index) {
        const Target &target = program.targets[index];
        const Layer *old = layerNamed(before, target.name, target.kind);
        const Layer *now = layerNamed(after, target.name, target.kind);
        if (target.kind != LayerKind::Tiles || (now ? target.written && isMadeByRules(*now) : target.madeWhenNew))
            continue;
        const CellSet cells = differingCells(cellsNamed(before, target), cellsNamed(after, target));
        changed[index] = cells.bounds();
        // Adding, removing or renaming a layer is not drawing.
        touched[index] = old && now && old->id == now->id && !changed[index].empty();
        if (touched[index])
            drawn.unite(cells);
    }
    if (isNowhere(changed))
        return after;
    if (following == Following::MadeLayers || drawn.empty())
        return updateMadeLayers(program, after, changed, progress);
    const Map others = updateOtherLayers(program, after, drawn, &touched, changed, progress);
    return updateMadeLayers(program, others, changed, progress);
}

} // namespace

bool isMadeByRules(const Layer &layer) { return boolProperty(layer.properties, kMadeProperty); }

const Layer *layerNamed(const Map &map, const QString &name, LayerKind kind)
{
    for (const Layer *layer : map.allLayers()) {
        if (layer->kind == kind && layer->name == name)
            return layer;
    }
    return nullptr;
}

Map applyRules(const Program &program, const Map &map, Progress *progress)
{
    if (const std::vector<Member> members = membersJoinedIn(map); !members.empty())
        return applyRulesWithin(program, map, cellsOf(members.front().cells), progress);
    return editSurface(map, [&](const Map &flat) { return rebuildMadeLayers(program, flat, progress, true); });
}

Map refreshMadeLayers(const Program &program, const Map &map, Progress *progress)
{
    const std::vector<Member> members = membersJoinedIn(map);
    return editSurface(map, [&](const Map &flat) {
        if (members.empty())
            return rebuildMadeLayers(program, flat, progress, false);
        return updateMadeLayers(program, flat, Boxes(program.targets.size(), members.front().cells), progress);
    });
}

Map applyRulesWithin(const Program &program, const Map &map, const CellSet &area, Progress *progress)
{
    return editSurface(map, [&](const Map &flat) {
        Boxes changed(program.targets.size(), area.bounds());
        const Map others = updateOtherLayers(program, flat, area, nullptr, changed, progress);
        return updateMadeLayers(program, others, changed, progress);
    });
}

Map applyRulesAfterEdit(const Program &program, const Map &before, const Map &after, Following following,
                        Progress *progress)
{
    return editSurface(
        after, [&](const Map &flat) { return followEdit(program, surfaceOf(before), flat, following, progress); });
}

} // namespace lozenge::rules
