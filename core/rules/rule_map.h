// A rule map with its layers, special tiles and legacy masks resolved into plain rules. docs/rules.md has the format.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

#include <QStringList>

#include <vector>

namespace lozenge::rules {

/// Layer, bool: it holds what the rules make and nothing else.
inline constexpr QLatin1StringView kMadeProperty{"lozenge.madeByRules"};
/// Map, int: what the rules' chance starts from.
inline constexpr QLatin1StringView kSeedProperty{"lozenge.seed"};
/// Rule map or rule_options rectangle, bool: the rule also applies at every quarter or sixth of a turn.
inline constexpr QLatin1StringView kTurnProperty{"lozenge.turn"};
/// Likewise: it also applies with left and right exchanged.
inline constexpr QLatin1StringView kMirrorProperty{"lozenge.mirror"};
/// Rule map, bool: the Rules panel laid it out, and may do so again. Layers that it adds are made by rules.
inline constexpr QLatin1StringView kPanelProperty{"lozenge.rulesPanel"};

/// What one cell must hold. Here and below, gids are the rule map's, 0 is the empty cell, and places are on the rule
/// map's lattice, from Rule::origin.
struct Condition {
    QString layer;
    Axial at;
    std::vector<Gid> wanted; ///< None means any.
    std::vector<Gid> refused;

    friend bool operator==(const Condition &, const Condition &) = default;
};
using Pattern = std::vector<Condition>;

struct OutputTile {
    QString layer;
    Axial at;
    Gid gid = 0;
    bool writes = true; ///< If not, it only counts for NoOverlappingOutput.

    friend bool operator==(const OutputTile &, const OutputTile &) = default;
};

struct OutputObject {
    QString layer;
    Axial at;
    Object object; ///< Its position is from the centre of that cell.

    friend bool operator==(const OutputObject &, const OutputObject &) = default;
};

struct Output {
    double weight = 1;
    std::vector<OutputTile> tiles;
    std::vector<OutputObject> objects;

    bool empty() const { return tiles.empty() && objects.empty(); }
    friend bool operator==(const Output &, const Output &) = default;
};

struct RuleOptions {
    double chance = 1;
    int modX = 1;
    int modY = 1;
    int offsetX = 0;
    int offsetY = 0;
    bool noOverlap = false;
    bool disabled = false;
    bool ignoreLock = false;
    bool turn = false;
    bool mirror = false;

    friend bool operator==(const RuleOptions &, const RuleOptions &) = default;
};

struct Rule {
    QString name;                   ///< That of its rule_options rectangle, if it has one to itself.
    Cell origin;                    ///< The top-left of its input's box, in the rule map.
    std::vector<Axial> inputRegion; ///< Empty while it is being edited, and it then never applies.
    std::vector<Axial> outputRegion;
    std::vector<Pattern> patterns; ///< It matches where any of them does.
    Output always;
    std::vector<Output> choices; ///< One is drawn, by weight.
    RuleOptions options;

    /// The cell that it is about: of those that it writes, the nearest to the middle of its input.
    Axial focus() const;
    /// It asks for something and writes something.
    bool isComplete() const;
    friend bool operator==(const Rule &, const Rule &) = default;
};

/// Calls visit(Output &) for the one that is always written, and for each choice.
template <class AnyRule, class Visit>
void forEachOutput(AnyRule &rule, Visit visit)
{
    visit(rule.always);
    std::ranges::for_each(rule.choices, visit);
}

/// What lies beyond the edge of a finite map.
enum class Border : std::uint8_t { Closed, Empty, Nearest, Wrapped };

struct OutputLayer {
    QString name;
    LayerKind kind = LayerKind::Tiles;
    Properties properties; ///< For the layer that is written to.
};

struct RuleMap {
    QString file;
    Map map;
    bool inOrder = false;
    bool deleteTiles = false;
    Border border = Border::Closed;
    int radius = 0;
    QStringList inputs;
    std::vector<OutputLayer> outputs;
    std::vector<Rule> rules;
    std::vector<Error> warnings;

    bool isFromPanel() const { return boolProperty(map.properties, kPanelProperty); }
    /// The rule's name, else its number.
    QString titleOf(std::size_t rule) const;
};

Result<RuleMap> readRuleMap(Map map, const QString &file);
/// Lays the rules out side by side, with the grid and tilesets of `rules.map`. Reading the result gives the same rules
/// in the same order, less those that are not complete.
Map layOutRuleMap(const RuleMap &rules);

/// The cell that an object belongs to.
Cell homeCell(const Grid &grid, const Affine &projection, const Object &object);
/// The cells under its box, which is taken from its position whatever its alignment and rotation. Never empty.
CellRect cellsUnder(const Grid &grid, const Affine &projection, const Object &object);
/// A cell's centre, in the coordinates in which objects are stored.
Vec storedCentre(const Grid &grid, const Affine &projection, Cell cell);

} // namespace lozenge::rules
