#include "core/rules/machine.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/world/joined_map.h"
#include "core/map/view.h"

#include <ranges>

namespace lozenge::rules {
namespace {

constexpr std::uint64_t kWhichOutput = 2;

/// Chunks that come out equal stay shared with the old version.
void copyCells(TileData &into, const TileData &from, CellRect box)
{
    const TileChunk blank{};
    const auto copyPart = [&](ChunkKey key, CellRect part) {
        const TileChunk &source = from.find(key) ? *from.find(key) : blank;
        const TileChunk &old = into.find(key) ? *into.find(key) : blank;
        TileChunk mixed = old;
        for (int row = part.top; row < part.bottom; ++row) {
            const std::size_t first = indexInChunk({part.left, row});
            std::copy_n(&source[first], part.width(), &mixed[first]);
        }
        if (mixed != old)
            into.slot(key) = mixed == blank ? Cow<TileChunk>() : Cow(mixed);
    };
    if (box.area() <= kLargeEdit) {
        forEachChunkPart(box, copyPart);
        return;
    }
    TileData shared = from;
    for (const ChunkKey key : from.changedSince(into)) {
        const CellRect part = box.intersected(key.cells());
        if (part == key.cells() && !into.find(key))
            into.slot(key) = *from.find(key) == blank ? Cow<TileChunk>() : shared.slot(key);
        else if (!part.empty())
            copyPart(key, part);
    }
}

} // namespace

std::vector<Member> membersJoinedIn(const Map &map)
{
    std::vector<Member> members;
    for (const QString &entry : textProperty(map.properties, kJoinedProperty).split(u';', Qt::SkipEmptyParts)) {
        const auto part = [&](int index) { return entry.section(u',', index, index); };
        members.push_back({{part(0).toInt(), part(1).toInt(), part(2).toInt(), part(3).toInt()}, part(4).toLongLong()});
    }
    return members;
}

Machine::Machine(const Program &program, const Map &map, Progress *progress, MadeLayers made)
    : m_program(program), m_map(map), m_progress(progress), m_members(membersJoinedIn(map)),
      m_addressing(map.grid().addressing()), m_seed(intProperty(map.properties, kSeedProperty)), m_objects(map),
      m_wasPerformed(program.effectCount)
{
    for (const Target &target : program.targets) {
        LayerState state{layerNamed(map, target.name, target.kind)};
        // As in Tiled, a locked group protects objects but not tiles.
        state.locked = state.layer
            && (target.kind == LayerKind::Tiles ? state.layer->locked : placeLayer(map, {}, state.layer->id).locked);
        state.made =
            target.written && !state.locked && (state.layer ? isMadeByRules(*state.layer) : target.madeWhenNew);
        const bool blank = !state.layer || (state.made && made == MadeLayers::Clear);
        m_sheets.emplace_back(target, blank ? TileData() : state.layer->cells,
                              map.infinite ? CellRect() : CellRect{0, 0, map.width, map.height});
        m_layers.push_back(state);
    }
}

CellRect Machine::wholeArea() const
{
    if (!m_map.infinite)
        return m_map.extent();
    CellRect used;
    for (const Member &member : m_members)
        used = used.united(member.cells);
    if (!used.empty())
        return used;
    for (const Layer *layer : m_map.allLayers())
        used = used.united(isMadeByRules(*layer) ? CellRect() : layer->cells.usedCells());
    // To the chunks that Tiled keeps.
    return {used.left & ~15, used.top & ~15, (used.right + 15) & ~15, (used.bottom + 15) & ~15};
}

void Machine::enter(const Stage &stage)
{
    m_stage = &stage;
    m_border = m_map.infinite ? Border::Empty : stage.source->border;
    for (Sheet &sheet : m_sheets)
        sheet.setBorder(m_border);
}

void Machine::eraseUnderInputs(const CellSet &area)
{
    if (!m_stage->source->deleteTiles)
        return;
    CellSet erased;
    CellSetWriter writer(erased);
    area.forEach([&](Cell cell) {
        const auto hasTile = [&](std::size_t input) { return m_sheets[input].at(cell) != 0; };
        if (m_map.contains(cell) && std::ranges::any_of(m_stage->inputs, hasTile))
            writer.insert(cell);
    });
    for (const std::size_t output : m_stage->outputs) {
        if (m_program.targets[output].kind == LayerKind::Objects)
            m_objects.erase(output, erased);
        else
            erased.forEach([&](Cell cell) { m_sheets[output].set(cell, 0); });
    }
}

void Machine::run(const Where &where, const Step *end)
{
    const bool inOrder = m_stage->source->inOrder;
    const auto stageNumber = static_cast<double>(m_stage - m_program.stages.data());
    std::vector<std::vector<Matches>> pending;
    std::vector<bool> unknown(m_sheets.size());
    const auto applyStep = [&](const Step &step, const std::vector<Matches> &matches) {
        m_claimed.clear();
        for (const auto &[pose, found] : std::views::zip(step.poses, matches))
            applyAll(step, pose, found);
    };
    for (const auto [index, step] : std::views::enumerate(m_stage->steps)) {
        const double done = stageNumber + static_cast<double>(index) / static_cast<double>(m_stage->steps.size());
        if (&step == end || !advance(m_progress, done / static_cast<double>(m_program.stages.size())))
            return;
        // What it writes itself is looked at position by position, in apply().
        for (const Span &written : step.writes)
            unknown[written.target] = step.readsOwnOutput;
        std::vector<Matches> matches;
        matches.reserve(step.poses.size());
        for (const Pose &pose : step.poses)
            matches.push_back(match(step, pose, where, unknown));
        unknown.assign(unknown.size(), false);
        if (inOrder)
            applyStep(step, matches);
        else
            pending.push_back(std::move(matches));
    }
    for (const auto &[step, matches] : std::views::zip(m_stage->steps, pending))
        applyStep(step, matches);
}

void Machine::applyAll(const Step &step, const Pose &pose, const Matches &matches)
{
    // In rows as they are seen: where columns are staggered, the raised ones come first.
    const bool inTwoPasses = pose.shapes.size() == 2 && m_addressing.shifted == Addressing::Shifted::Columns;
    const std::uint32_t firstPass = inTwoPasses ? 0x55555555U << m_addressing.parity : ~0U;
    const auto sameRows = [](const Patch &a, const Patch &b) { return a.key.y == b.key.y; };
    for (const auto band : matches | std::views::chunk_by(sameRows)) {
        for (int row = 0; row < kChunkSide; ++row) {
            for (int pass = 0; pass <= int{inTwoPasses}; ++pass) {
                for (const auto &[key, bits] : band) {
                    std::uint32_t word = bits[static_cast<std::size_t>(row)] & (pass == 0 ? firstPass : ~firstPass);
                    for (; word != 0; word &= word - 1)
                        apply(step, pose, {key.x * kChunkSide + std::countr_zero(word), key.y * kChunkSide + row});
                }
            }
        }
    }
}

void Machine::apply(const Step &step, const Pose &pose, Cell position)
{
    const Shape &shape = shapeAt(pose, position);
    const auto holds = [&](const std::vector<Check> &checks) {
        return std::ranges::all_of(checks, [&](const Check &check) { return passes(check, position); });
    };
    if (step.readsOwnOutput && std::ranges::none_of(shape.patterns, holds))
        return;
    const Effect *choice = shape.choices.empty() ? nullptr : shape.choices.data();
    if (shape.choices.size() > 1) {
        double total = 0;
        for (const Effect &effect : shape.choices)
            total += effect.weight;
        double rest = roll(pose, position, kWhichOutput) * total;
        for (; choice != &shape.choices.back() && rest >= choice->weight; ++choice)
            rest -= choice->weight;
    }
    const RuleOptions &options = step.rule->options;
    if (options.noOverlap && !claim(shape.always, choice, position))
        return;
    perform(shape.always, position, options.ignoreLock);
    if (choice)
        perform(*choice, position, options.ignoreLock);
    if (onApplied)
        onApplied({*m_stage, step, shape, position, choice});
}

bool Machine::claim(const Effect &always, const Effect *choice, Cell position)
{
    const auto everyCell = [&](const auto &test) {
        const auto holds = [&](const auto &part) { return test(m_claimed[part.target], moved(position, part.at)); };
        const auto holdsFor = [&](const Effect &effect) {
            return std::ranges::all_of(effect.writes, holds) && std::ranges::all_of(effect.spawns, holds);
        };
        return holdsFor(always) && (!choice || holdsFor(*choice));
    };
    return everyCell([](const CellSet &claimed, Cell cell) { return !claimed.contains(cell); })
        && everyCell([](CellSet &claimed, Cell cell) {
               CellSetWriter(claimed).insert(cell);
               return true;
           });
}

void Machine::perform(const Effect &effect, Cell position, bool ignoreLock)
{
    for (const Write &write : effect.writes) {
        if (write.writes && (ignoreLock || !m_layers[write.target].locked))
            m_sheets[write.target].set(moved(position, write.at), write.gid);
    }
    if (!effect.spawns.empty())
        m_objects.beginGroup();
    for (const Spawn &spawn : effect.spawns) {
        const Cell cell = moved(position, spawn.at);
        if (ignoreLock || !m_layers[spawn.target].locked)
            m_objects.place(spawn, m_border == Border::Wrapped ? m_sheets[spawn.target].wrapped(cell) : cell);
    }
    if (std::exchange(m_wasPerformed[effect.index], 1) == 0)
        m_performed.push_back({m_stage, &effect, ignoreLock});
}

void Machine::addTilesetOf(Map &map, Gid gid) const
{
    const TileRef tile = m_program.numbering.tileRef(gid);
    if (!tile)
        return;
    const auto place = std::ranges::lower_bound(map.tilesets, tile.entry->firstGid, {}, &MapTileset::firstGid);
    if (place == map.tilesets.end() || place->firstGid != tile.entry->firstGid)
        map.tilesets.insert(place, *tile.entry);
}

Map Machine::result(const Boxes &boxes) const
{
    Map map = m_map;
    std::vector<ObjectOutput::Destination> destinations(m_layers.size());
    std::vector<int> layerIds(m_layers.size());
    for (std::size_t index = 0; index < m_layers.size(); ++index) {
        const Target &target = m_program.targets[index];
        if (!target.written || boxes[index].empty())
            continue;
        const Layer *old = m_layers[index].layer;
        TileData cells = old ? old->cells : TileData();
        copyCells(cells, m_sheets[index].cells(), boxes[index]);
        if (!old && cells.keys().empty() && !m_objects.places(index, boxes[index]))
            continue;
        if (!old)
            map.layers.push_back(map.makeLayer(target.kind, target.name));
        Layer &layer = old ? *map.findLayer(old->id) : map.layers.back();
        layer.cells = std::move(cells);
        if (!old && target.madeWhenNew)
            setProperty(layer.properties, Property::ofBool(kMadeProperty, true));
        layerIds[index] = layer.id;
        if (target.kind == LayerKind::Objects)
            destinations[index] = {layer.id, boxes[index], m_layers[index].made};
    }
    m_objects.deliver(map, destinations);

    for (const auto &[stage, effect, ignoreLock] : m_performed) {
        const auto received = [&](std::size_t target, Gid gid) {
            if (layerIds[target] == 0 || (m_layers[target].locked && !ignoreLock))
                return;
            addTilesetOf(map, gid);
            const auto output = std::ranges::find(stage->outputs, target) - stage->outputs.begin();
            for (const Property &property : stage->source->outputs[static_cast<std::size_t>(output)].properties) {
                if (property.name != kMadeProperty)
                    setProperty(map.findLayer(layerIds[target])->properties, property);
            }
        };
        for (const Write &write : effect->writes)
            received(write.target, write.gid);
        for (const Spawn &spawn : effect->spawns)
            received(spawn.target, spawn.object.gid);
    }
    return map;
}

} // namespace lozenge::rules
