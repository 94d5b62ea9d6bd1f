#include "core/base/tr.h"
#include "core/map/cell_set.h"
#include "core/map/match_tiles.h"
#include "core/rules/rule_layers.h"

#include <QHash>

#include <set>
#include <utility>

namespace lozenge::rules {
namespace {

constexpr std::int64_t kMostRuleCells = 1 << 20;

/// The cells of one rule, row by row.
struct Piece {
    CellRect box;
    std::vector<Cell> input;
    std::vector<Cell> output;
};

void addOccupied(CellSet &cells, const Layer &layer)
{
    for (const ChunkKey key : layer.cells.keys()) {
        const TileChunk &chunk = *layer.cells.find(key);
        BitChunk &bits = cells.edit(key);
        for (std::size_t i = 0; i < chunk.size(); ++i)
            bits[i / kChunkSide] |= chunk[i] != 0 ? 1U << i % kChunkSide : 0;
    }
}

/// Cells that touch, also at a corner, in the file's rows and columns.
std::vector<Piece> piecesOf(const CellSet &input, const CellSet &output)
{
    std::set<Cell> left;
    for (const CellSet *cells : {&input, &output})
        cells->forEach([&](Cell cell) { left.insert(cell); });
    std::vector<Piece> pieces;
    while (!left.empty()) {
        std::vector<Cell> found{left.extract(left.begin()).value()};
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (int i = 0; i < 9; ++i) {
                const Cell beside{found[next].column + i % 3 - 1, found[next].row + i / 3 - 1};
                if (left.erase(beside) != 0)
                    found.push_back(beside);
            }
        }
        std::sort(found.begin(), found.end());
        Piece piece;
        for (const Cell cell : found) {
            piece.box = piece.box.united(CellRect::of(cell));
            if (input.contains(cell))
                piece.input.push_back(cell);
            if (output.contains(cell))
                piece.output.push_back(cell);
        }
        if (!piece.input.empty() && !piece.output.empty())
            pieces.push_back(std::move(piece));
    }
    std::ranges::stable_sort(pieces, {}, [](const Piece &piece) { return std::pair(piece.box.top, piece.box.left); });
    return pieces;
}

/// With every mix of the ignored flags.
void addSpellings(std::vector<Gid> &gids, Gid gid, Gid ignoredFlags)
{
    for (Gid flags = ignoredFlags; flags != 0; flags = (flags - 1) & ignoredFlags)
        gids.push_back((gid & ~ignoredFlags) | flags);
    gids.push_back(gid & ~ignoredFlags);
}

void dropRepeats(std::vector<Gid> &gids)
{
    std::ranges::sort(gids);
    gids.erase(std::ranges::unique(gids).begin(), gids.end());
}

class RuleReader {
public:
    RuleReader(const Map &map, const RuleLayers &layers)
        : m_map(map), m_layers(layers), m_grid(map.grid()), m_projection(map.objectProjection())
    {
    }

    std::vector<Rule> read()
    {
        const std::vector<Piece> pieces = piecesOf(inputRegion(), outputRegion());
        std::vector<Rule> rules;
        rules.reserve(pieces.size());
        for (const Piece &piece : pieces)
            rules.push_back(ruleOf(piece));
        for (const Object *box : m_layers.optionBoxes) {
            const CellRect cells = cellsUnder(m_grid, m_projection, *box);
            std::vector<Rule *> inside;
            for (std::size_t i = 0; i < rules.size(); ++i) {
                if (cells.united(pieces[i].box) == cells)
                    inside.push_back(&rules[i]);
            }
            for (Rule *rule : inside)
                rule->options = withOptions(rule->options, box->properties);
            if (inside.size() == 1 && !box->name.isEmpty())
                inside.front()->name = box->name;
        }
        return rules;
    }

private:
    CellSet inputRegion() const
    {
        CellSet cells;
        for (const Layer *mask : m_layers.inputMasks)
            addOccupied(cells, *mask);
        if (m_layers.inputMasks.empty()) {
            for (const InputIndex &index : m_layers.inputs) {
                for (const InputGroup &group : index.groups) {
                    for (const InputLayer &input : group.layers)
                        addOccupied(cells, *input.layer);
                }
            }
        }
        requireModest(cells.count());
        return cells;
    }

    CellSet outputRegion() const
    {
        CellSet cells;
        for (const Layer *mask : m_layers.outputMasks)
            addOccupied(cells, *mask);
        if (m_layers.outputMasks.empty()) {
            for (const OutputIndex &index : m_layers.outputs) {
                for (const auto &[target, layer] : index.layers) {
                    addOccupied(cells, *layer);
                    for (const Object &object : layer->objects) {
                        const CellRect under = cellsUnder(m_grid, m_projection, object);
                        requireModest(under.area());
                        cells.insert(under);
                    }
                }
            }
        }
        requireModest(cells.count());
        return cells;
    }

    static void requireModest(std::int64_t cells)
    {
        if (cells > kMostRuleCells)
            throw Error{Tr::tr("its rules cover more than %L1 cells").arg(kMostRuleCells)};
    }

    /// Empty for an ordinary tile.
    std::optional<MatchType> typeOf(Gid gid)
    {
        auto known = m_types.find(withoutFlags(gid));
        if (known == m_types.end()) {
            const TileRef tile = m_map.tileRef(gid);
            if (!tile)
                throw Error{Tr::tr("it uses the tile %1, which none of its tilesets has").arg(withoutFlags(gid))};
            const Tileset &tileset = tile.tileset();
            if (!tileset.loadError.isEmpty())
                throw Error{Tr::tr("its tileset “%1” was not read: %2").arg(tileset.source.written, tileset.loadError)};
            known = m_types.insert(withoutFlags(gid), matchTypeOf(tileset, tile.id));
        }
        return *known;
    }

    Rule ruleOf(const Piece &piece)
    {
        Rule rule;
        rule.origin = {std::ranges::min(piece.input, {}, &Cell::column).column, piece.input.front().row};
        rule.options = m_layers.defaults;
        m_origin = m_grid.toAxial(rule.origin);
        for (const Cell cell : piece.input)
            rule.inputRegion.push_back(placeOf(cell));
        for (const Cell cell : piece.output)
            rule.outputRegion.push_back(placeOf(cell));
        for (const InputIndex &index : m_layers.inputs) {
            Pattern pattern;
            bool joined = false;
            for (const InputGroup &group : index.groups)
                addConditions(pattern, group, piece, joined);
            if (joined || !pattern.empty())
                rule.patterns.push_back(std::move(pattern));
        }
        for (const OutputIndex &index : m_layers.outputs) {
            Output output = outputOf(index, piece);
            if (index.name.isEmpty() && !m_layers.isLegacy())
                rule.always = std::move(output);
            else if (index.weight > 0 && (m_layers.isLegacy() || !output.empty()))
                rule.choices.push_back(std::move(output));
        }
        return rule;
    }

    Axial placeOf(Cell cell) const { return m_grid.toAxial(cell) - m_origin; }

    /// What "any other tile" leaves out.
    std::vector<Gid> usedBy(const InputGroup &group, const Piece &piece)
    {
        std::vector<Gid> used;
        for (const InputLayer &input : group.layers) {
            for (const Cell cell : piece.input) {
                const Gid gid = input.refuses ? 0 : input.layer->cells.at(cell);
                if (gid != 0 && !typeOf(gid))
                    addSpellings(used, gid, input.ignoredFlags);
                else if (gid != 0 && typeOf(gid) == MatchType::Empty)
                    used.push_back(0);
            }
        }
        dropRepeats(used);
        return used;
    }

    /// Sets `joined` on meeting an Ignore tile.
    void addConditions(Pattern &pattern, const InputGroup &group, const Piece &piece, bool &joined)
    {
        const std::vector<Gid> used = usedBy(group, piece);
        const bool blanksWantOther = m_layers.isLegacy() && std::ranges::none_of(group.layers, &InputLayer::refuses);
        for (const Cell cell : piece.input) {
            Condition condition{group.target, placeOf(cell), {}, {}};
            bool negated = false;
            for (const InputLayer &input : group.layers) {
                std::vector<Gid> &yes = input.refuses ? condition.refused : condition.wanted;
                std::vector<Gid> &no = input.refuses ? condition.wanted : condition.refused;
                const Gid gid = input.layer->cells.at(cell);
                if (gid == 0 && !input.autoEmpty)
                    continue;
                const std::optional<MatchType> type = gid == 0 ? MatchType::Empty : typeOf(gid);
                if (!type)
                    addSpellings(yes, gid, input.ignoredFlags);
                else if (type == MatchType::Empty)
                    yes.push_back(0);
                else if (type == MatchType::NonEmpty)
                    no.push_back(0);
                else if (type == MatchType::Other)
                    no.append_range(used);
                negated |= type == MatchType::Negate;
                joined |= type == MatchType::Ignore;
            }
            if (blanksWantOther && condition.wanted.empty()) {
                condition.refused.append_range(used);
                condition.refused.push_back(0);
            }
            if (negated)
                std::swap(condition.wanted, condition.refused);
            dropRepeats(condition.wanted);
            dropRepeats(condition.refused);
            if (!condition.wanted.empty() || !condition.refused.empty())
                pattern.push_back(std::move(condition));
        }
    }

    Output outputOf(const OutputIndex &index, const Piece &piece)
    {
        Output output{.weight = index.weight};
        for (const auto &[target, layer] : index.layers) {
            for (const Cell cell : piece.output) {
                if (const Gid gid = layer->cells.at(cell); gid != 0) {
                    const std::optional<MatchType> type = typeOf(gid);
                    output.tiles.push_back({target, placeOf(cell), type ? 0 : gid, !type || type == MatchType::Empty});
                }
            }
            for (const Object &object : layer->objects) {
                const CellRect under = cellsUnder(m_grid, m_projection, object);
                if (std::ranges::none_of(piece.output, [&](Cell cell) { return under.contains(cell); }))
                    continue;
                const Cell home = homeCell(m_grid, m_projection, object);
                output.objects.push_back({target, placeOf(home), object});
                output.objects.back().object.position = object.position - storedCentre(m_grid, m_projection, home);
            }
        }
        return output;
    }

    const Map &m_map;
    const RuleLayers &m_layers;
    Grid m_grid;
    Affine m_projection;
    Axial m_origin; ///< Of the rule being read.
    QHash<Gid, std::optional<MatchType>> m_types;
};

} // namespace

Result<RuleMap> readRuleMap(Map map, const QString &file)
{
    RuleMap rules{.file = file, .map = std::move(map)};
    try {
        const RuleLayers layers = sortRuleLayers(rules);
        rules.rules = RuleReader(rules.map, layers).read();
    } catch (const Error &error) {
        return failure(error.cause, file);
    }
    return rules;
}

} // namespace lozenge::rules
