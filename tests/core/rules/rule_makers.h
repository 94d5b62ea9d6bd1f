// Rule maps made in code, layer by layer, as a user would paint them.
#pragma once

#include "core/map/match_tiles.h"
#include "core/rules/automap.h"
#include "tests/support/grids.h"

namespace lozenge::test {

inline constexpr Gid kFirstMatchTile = 101;
constexpr Gid matchTile(MatchType type) { return kFirstMatchTile + static_cast<Gid>(type); }

class RuleSheet {
public:
    /// With the grid and the tiles of `target`.
    explicit RuleSheet(const Map &target)
    {
        map.spec = target.spec;
        map.width = map.height = 40;
        map.tilesets = {target.tilesets.front(), {kFirstMatchTile, matchTiles(), {}}};
    }

    Layer &layer(const QString &name, LayerKind kind = LayerKind::Tiles)
    {
        const auto found = std::ranges::find(map.layers, name, &Layer::name);
        return found != map.layers.end() ? *found : map.layers.emplace_back(map.makeLayer(kind, name));
    }
    RuleSheet &put(const QString &name, Cell cell, Gid gid)
    {
        layer(name).cells.set(cell, gid);
        return *this;
    }
    RuleSheet &with(Property property)
    {
        setProperty(map.properties, std::move(property));
        return *this;
    }
    std::shared_ptr<const rules::RuleMap> read() const
    {
        return std::make_shared<rules::RuleMap>(rules::readRuleMap(map, "rules.tmx").value());
    }
    rules::Program programFor(const Map &target) const { return {{{}, {read()}}, target}; }
    Map appliedTo(const Map &target) const { return rules::applyRules(programFor(target), target); }

    Map map;
};

inline void markAsMade(Map &map, int layerId)
{
    setProperty(map.findLayer(layerId)->properties, Property::ofBool(rules::kMadeProperty, true));
}

} // namespace lozenge::test
