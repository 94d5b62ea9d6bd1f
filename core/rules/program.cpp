#include "core/rules/program.h"

#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/tile_turner.h"

#include <QHash>

#include <iterator>
#include <map>
#include <ranges>

namespace lozenge::rules {
namespace {

/// An embedded tileset is known by its art, whatever it is called.
bool cutsSameArt(const Tileset &a, const Tileset &b)
{
    return (a.source.empty() || b.source.empty()) && !a.image.file.empty() && a.image.file.path == b.image.file.path
        && a.tileSize == b.tileSize && a.spacing == b.spacing && a.margin == b.margin && a.tileOffset == b.tileOffset;
}

std::uint64_t stirPlace(std::uint64_t hash, const QString &layer, Axial at)
{
    for (const QChar character : layer)
        hash = stir(hash, character.unicode());
    return stir(stir(hash, static_cast<std::uint32_t>(at.q)), static_cast<std::uint32_t>(at.r));
}

/// From what the rule says, so that chance falls the same when it is moved, or when rules are added around it.
std::uint64_t contentKey(const Map &map, const Rule &rule)
{
    const auto tileId = [&](Gid gid) { return static_cast<std::uint64_t>(map.tileRef(gid).id); };
    const Axial focus = rule.focus();
    std::uint64_t key = 0;
    for (const Condition &condition : rule.patterns | std::views::join) {
        for (const Gid gid : condition.wanted)
            key += stir(stirPlace(1, condition.layer, condition.at - focus), tileId(gid));
    }
    for (const OutputTile &tile : rule.always.tiles)
        key += stir(stirPlace(2, tile.layer, tile.at - focus), tileId(tile.gid));
    for (const Output &choice : rule.choices | std::views::take(1)) {
        for (const OutputTile &tile : choice.tiles)
            key += stir(stirPlace(3, tile.layer, tile.at - focus), tileId(tile.gid));
    }
    return key;
}

void widen(std::vector<Span> &spans, std::size_t target, Cell at)
{
    auto span = std::ranges::find(spans, target, &Span::target);
    if (span == spans.end())
        span = spans.insert(span, {target, {}});
    span->box = span->box.united(CellRect::of(at));
}

void measure(Step &step, const Shape &shape)
{
    for (const Check &check : shape.patterns | std::views::join)
        widen(step.reads, check.target, check.at);
    const auto addEffect = [&](const Effect &effect) {
        for (const Write &write : effect.writes)
            widen(step.writes, write.target, write.at);
        for (const Spawn &spawn : effect.spawns)
            widen(step.writes, spawn.target, spawn.at);
    };
    addEffect(shape.always);
    std::ranges::for_each(shape.choices, addEffect);
    step.box = step.box.united(shape.box);
}

void findFeedback(Step &step, bool inOrder)
{
    for (const Span &written : step.writes) {
        step.box = step.box.united(written.box);
        step.chains |= step.rule->options.noOverlap && written.box.area() > 1;
        if (const auto read = std::ranges::find(step.reads, written.target, &Span::target);
            inOrder && read != step.reads.end()) {
            step.readsOwnOutput = true;
            step.chains |= read->box.united(written.box).area() > 1;
        }
    }
}

/// Whether two poses ask for the same and write to the same cells, wherever they are.
bool coincide(const Rule &a, const Rule &b)
{
    const auto outline = [](const Rule &rule) {
        const Axial from = *std::min_element(rule.outputRegion.begin(), rule.outputRegion.end());
        std::vector<std::tuple<std::size_t, QString, int, int, std::vector<Gid>, std::vector<Gid>>> parts;
        for (std::size_t index = 0; index < rule.patterns.size(); ++index) {
            for (const auto &[layer, at, wanted, refused] : rule.patterns[index])
                parts.emplace_back(index + 1, layer, at.q - from.q, at.r - from.r, wanted, refused);
        }
        for (const Axial at : rule.outputRegion)
            parts.emplace_back(0, QString(), at.q - from.q, at.r - from.r, std::vector<Gid>(), std::vector<Gid>());
        std::sort(parts.begin(), parts.end());
        return parts;
    };
    return outline(a) == outline(b);
}

Rule reoriented(Rule rule, TileTurner &turner)
{
    const LatticeMap move = turner.change().lattice;
    for (std::vector<Axial> *region : {&rule.inputRegion, &rule.outputRegion})
        std::ranges::transform(*region, region->begin(), move);
    for (Condition &condition : rule.patterns | std::views::join) {
        condition.at = move(condition.at);
        for (std::vector<Gid> *gids : {&condition.wanted, &condition.refused}) {
            // A tile that stands for a meaning has no direction, unless it has facings or was painted with flags.
            for (Gid &gid : *gids) {
                const Gid turned = turner(gid).gid;
                gid = gid == withoutFlags(gid) ? withoutFlags(turned) : turned;
            }
            std::ranges::sort(*gids);
        }
    }
    forEachOutput(rule, [&](Output &output) {
        for (OutputTile &tile : output.tiles) {
            const auto [gid, shift] = turner(tile.gid);
            tile.at = move(tile.at) + shift;
            tile.gid = gid;
        }
        for (OutputObject &placed : output.objects) {
            placed.at = move(placed.at);
            placed.object.gid = turner(placed.object.gid).gid;
        }
    });
    return rule;
}

class Binder {
public:
    Binder(Program &program, const Map &map) : m_program(program), m_map(map) {}

    Stage stageOf(const RuleMap &source)
    {
        m_source = &source;
        m_grid = source.map.grid();
        m_firstGids.clear();
        m_turners.clear();
        Stage stage{.source = &source};
        for (const OutputLayer &output : source.outputs) {
            stage.outputs.push_back(targetOf(output.name, output.kind));
            Target &target = m_program.targets[stage.outputs.back()];
            target.written = true;
            target.madeWhenNew |= source.isFromPanel();
        }
        for (const QString &name : source.inputs)
            stage.inputs.push_back(targetOf(name));
        for (const Rule &rule : source.rules)
            stage.steps.push_back(stepOf(rule));
        return stage;
    }
    const std::vector<MapTileset> &tilesets() const { return m_map.tilesets; }

private:
    std::size_t targetOf(const QString &name, LayerKind kind = LayerKind::Tiles)
    {
        std::vector<Target> &targets = m_program.targets;
        const auto found = std::ranges::find_if(
            targets, [&](const Target &target) { return target.name == name && target.kind == kind; });
        const auto index = static_cast<std::size_t>(found - targets.begin());
        if (found == targets.end())
            targets.push_back({.name = name, .kind = kind});
        return index;
    }

    Gid inMap(Gid gid)
    {
        const TileRef tile = m_source->map.tileRef(gid);
        if (!tile)
            return 0;
        Gid &firstGid = m_firstGids[tile.entry->firstGid];
        if (firstGid == 0) {
            const auto same = std::ranges::find_if(
                m_map.tilesets, [&](const MapTileset &entry) { return cutsSameArt(*entry.tileset, tile.tileset()); });
            firstGid = same != m_map.tilesets.end() ? same->firstGid : adoptTileset(m_map, tile.entry->tileset);
        }
        return (gid & kGidFlags) | (firstGid + static_cast<Gid>(tile.id));
    }

    std::vector<Gid> inMap(const std::vector<Gid> &gids)
    {
        std::vector<Gid> found;
        found.reserve(gids.size());
        for (const Gid gid : gids)
            found.push_back(inMap(gid));
        std::ranges::sort(found);
        return found;
    }

    std::size_t testOf(std::size_t target, const Condition &condition)
    {
        Test test{inMap(condition.refused), condition.wanted.empty()};
        if (!test.negated) {
            const std::vector<Gid> refused = std::exchange(test.gids, inMap(condition.wanted));
            std::erase_if(test.gids, [&](Gid gid) { return std::ranges::binary_search(refused, gid); });
        }
        std::vector<Test> &tests = m_program.targets[target].tests;
        const auto [known, isNew] = m_tests.try_emplace({target, test}, tests.size());
        if (isNew)
            tests.push_back(std::move(test));
        return known->second;
    }

    /// `steps` 0 is the mirror.
    TileTurner &turner(int steps)
    {
        return m_turners
            .try_emplace(steps, m_source->map, m_grid, Reorientation::of(m_grid, steps, Qt::Horizontal),
                         TileTurner::Purpose::Map)
            .first->second;
    }

    Step stepOf(const Rule &rule)
    {
        Step step{.rule = &rule};
        const std::uint64_t content = contentKey(m_source->map, rule);
        const std::uint64_t key = stir(content, m_twins[content]++);
        if (rule.options.disabled || rule.inputRegion.empty())
            return step;
        std::vector<Rule> seen;
        for (int mirrored = 0; mirrored <= int{rule.options.mirror}; ++mirrored) {
            const Rule side = mirrored != 0 ? reoriented(rule, turner(0)) : rule;
            for (int turn = 0; turn < (rule.options.turn ? m_grid.sides() : 1); ++turn) {
                Rule posed = turn != 0 ? reoriented(side, turner(turn)) : side;
                if (std::ranges::any_of(seen, [&](const Rule &other) { return coincide(other, posed); }))
                    continue;
                step.poses.push_back({shapesOf(posed), turn, mirrored != 0, stir(key, seen.size())});
                seen.push_back(std::move(posed));
            }
        }
        for (const Pose &pose : step.poses) {
            for (const Shape &shape : pose.shapes)
                measure(step, shape);
        }
        findFeedback(step, m_source->inOrder);
        return step;
    }

    std::vector<Shape> shapesOf(const Rule &rule)
    {
        using enum Addressing::Shifted;
        const Addressing own = m_grid.addressing();
        Addressing onMap = m_program.numbering.grid().addressing();
        // An even Mod across the lines is how such rules are made to work in Tiled: one for each parity.
        const int modAcross = own.shifted == Rows ? rule.options.modY : rule.options.modX;
        if (own.shifted == None || own.shifted != onMap.shifted || modAcross % 2 == 0)
            return {shapeOf(rule, own, rule.origin, {})};
        // From the focus, which is the same cell of the pattern whichever line it was drawn on.
        onMap.matrix = own.matrix;
        const bool hasMod = rule.options.modX > 1 || rule.options.modY > 1;
        const Axial from = hasMod ? Axial{} : rule.focus();
        return {shapeOf(rule, onMap, {0, 0}, from), shapeOf(rule, onMap, {1, 1}, from)};
    }

    /// With the rule's cell `from` on the stored cell `position`.
    Shape shapeOf(const Rule &rule, const Addressing &addressing, Cell position, Axial from)
    {
        const Axial origin = addressing.toAxial(position) - from;
        const auto offsetOf = [&](Axial at) {
            return moved(addressing.toCell(origin + at), {-position.column, -position.row});
        };
        const auto effectOf = [&](const Output &output) {
            Effect effect{.weight = output.weight, .index = m_program.effectCount++};
            for (const OutputTile &tile : output.tiles)
                effect.writes.push_back({targetOf(tile.layer), offsetOf(tile.at), inMap(tile.gid), tile.writes});
            for (const auto &[layer, at, object] : output.objects) {
                effect.spawns.push_back({targetOf(layer, LayerKind::Objects), offsetOf(at), object});
                effect.spawns.back().object.gid = inMap(object.gid);
            }
            return effect;
        };
        Shape shape{.always = effectOf(rule.always), .focus = offsetOf(rule.focus())};
        std::ranges::transform(rule.choices, std::back_inserter(shape.choices), effectOf);
        std::ranges::transform(rule.outputRegion, std::back_inserter(shape.outputRegion), offsetOf);
        for (const Axial at : rule.inputRegion)
            shape.box = shape.box.united(CellRect::of(offsetOf(at)));
        for (const Pattern &pattern : rule.patterns) {
            std::vector<Check> &checks = shape.patterns.emplace_back();
            for (const Condition &condition : pattern) {
                const std::size_t target = targetOf(condition.layer);
                checks.push_back({target, offsetOf(condition.at), testOf(target, condition)});
            }
            // Those that want a tile fail most often, so they go first.
            std::ranges::stable_partition(checks, [&](const Check &check) {
                return !m_program.targets[check.target].tests[check.test].passes(0);
            });
        }
        return shape;
    }

    Program &m_program;
    Map m_map;
    std::map<std::pair<std::size_t, Test>, std::size_t> m_tests;
    std::map<std::uint64_t, std::uint64_t> m_twins; ///< How many rules so far have each content key.
    const RuleMap *m_source = nullptr;
    Grid m_grid;
    QHash<Gid, Gid> m_firstGids;
    std::map<int, TileTurner> m_turners;
};

} // namespace

Program::Program(RuleSet ruleSet, const Map &map) : rules(std::move(ruleSet)), ownTilesets(map.tilesets.size())
{
    numbering.spec = map.spec;
    Binder binder(*this, map);
    for (const auto &source : rules.maps)
        stages.push_back(binder.stageOf(*source));
    numbering.tilesets = binder.tilesets();
    for (Target &target : targets) {
        for (const Test &test : target.tests)
            target.mentioned.append_range(test.gids);
        std::ranges::sort(target.mentioned);
        target.mentioned.erase(std::ranges::unique(target.mentioned).begin(), target.mentioned.end());
    }
}

bool Program::fits(const Map &map) const
{
    // The map may have gained some of the rules' tilesets, in the places that were kept for them.
    const auto isKnown = [&](const MapTileset &entry) {
        const TileRef known = numbering.tileRef(entry.firstGid);
        return known && known.id == 0 && known.entry->tileset.sharesWith(entry.tileset);
    };
    return map.spec == numbering.spec && map.tilesets.size() >= ownTilesets
        && std::ranges::all_of(map.tilesets, isKnown)
        && (ownTilesets == 0 || map.tilesets[ownTilesets - 1].firstGid == numbering.tilesets[ownTilesets - 1].firstGid);
}

} // namespace lozenge::rules
