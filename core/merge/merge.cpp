#include "core/merge/merge.h"

#include "core/base/tr.h"
#include "core/edit/tiles/reshape.h"
#include "core/map/game.h"
#include "core/map/gids.h"
#include "core/merge/alignment.h"
#include "core/merge/combiner.h"

namespace lozenge {
namespace {

using merge::Combiner;

/// The map, whose cells lie at `from`, with those at `to` instead.
Result<Map> reframed(const Map &map, CellRect from, CellRect to)
{
    if (from == to || map.infinite)
        return map;
    const CellRect keep{to.left - from.left, to.top - from.top, to.right - from.left, to.bottom - from.top};
    return resizedMap(map, keep).transform([](Reshaped &&reshaped) { return std::move(reshaped.map); });
}

/// The earlier of two versions in the terms of the later, whose tilesets may have to make room.
struct Pair {
    Pair(Map earlier, Map later) : before(std::move(earlier)), after(std::move(later))
    {
        Map copy = before;
        merge::alignTilesets(copy, after, before);
        keepsOrder = merge::alignIds(copy, after, before);
        before = copy;
        const CellRect own{0, 0, before.width, before.height};
        frame = merge::frameWithin(before, after);
        if (!after.infinite)
            before = reframed(before, own, frame).value_or(before);
    }

    Map walk(const Combiner::Judge &judge) const
    {
        return Combiner(Combiner::Asks::OurChanges, judge).combine({&before, &after, &before}, keepsOrder);
    }

    Map before;
    Map after;
    CellRect frame;
    bool keepsOrder = true;
};

/// Where both sides moved an edge, the outer place wins.
CellRect mergedFrame(CellRect base, CellRect ours, CellRect theirs)
{
    CellRect merged = ours.united(theirs);
    for (int CellRect::*edge : {&CellRect::left, &CellRect::top, &CellRect::right, &CellRect::bottom}) {
        if (ours.*edge == base.*edge || theirs.*edge == base.*edge)
            merged.*edge = ours.*edge + theirs.*edge - base.*edge;
    }
    return merged.empty() ? ours : merged;
}

} // namespace

Comparison compareMaps(const Map &before, const Map &after)
{
    const Pair pair(before, after);
    Comparison comparison{pair.before, {}};
    if (!before.infinite && !after.infinite && pair.frame != CellRect{0, 0, before.width, before.height}) {
        QString size = merge::spell(QSize(after.width, after.height));
        if (pair.frame.left != 0 || pair.frame.top != 0)
            size += Tr::tr(", with cell 0,0 now at %1,%2").arg(-pair.frame.left).arg(-pair.frame.top);
        comparison.changes.push_back({.owner = Tr::tr("map"),
                                      .part = Tr::tr("size"),
                                      .before = merge::spell(QSize(before.width, before.height)),
                                      .after = size,
                                      .canRevert = false});
    }
    pair.walk([&comparison](const Change &change) {
        comparison.changes.push_back(change);
        return false;
    });
    return comparison;
}

Map withChangesReverted(const Map &before, const Map &after, const std::function<bool(Change &)> &chooses)
{
    bool isChanged = false;
    Map reverted = Pair(before, after).walk([&](Change &change) { return chooses(change) && (isChanged = true); });
    mendFirstGids(reverted);
    return isChanged ? reverted : after;
}

Result<Merged> mergeMaps(Map base, Map ours, Map theirs)
{
    merge::alignTilesets(base, ours, theirs);
    const bool keepsOrder = merge::alignIds(base, ours, theirs);
    // All three are laid on one frame that holds them all, where cropping is just erasing.
    const std::array frames{CellRect{0, 0, base.width, base.height}, merge::frameWithin(base, ours),
                            merge::frameWithin(base, theirs)};
    const CellRect all = frames[0].united(frames[1]).united(frames[2]);
    for (const auto [map, frame] : std::views::zip(std::array{&base, &ours, &theirs}, frames)) {
        const Result<Map> widened = reframed(*map, frame, all);
        if (!widened)
            return std::unexpected(widened.error());
        *map = *widened;
    }
    bool hasConflicts = false;
    const auto combined = [&](bool prefersTheirs) {
        const auto judge = [&](const Change &) {
            hasConflicts = true;
            return prefersTheirs;
        };
        return Combiner(Combiner::Asks::Conflicts, judge).combine({&base, &ours, &theirs}, keepsOrder);
    };
    std::vector<Map> results{combined(false)};
    if (hasConflicts)
        results.push_back(combined(true));

    CellRect frame = mergedFrame(frames[0], frames[1], frames[2]);
    for (const Map &result : results) {
        if (const CellRect used = frame == all ? CellRect() : usedCellsOf(result); !used.empty() && !result.infinite)
            frame =
                frame.united({used.left + all.left, used.top + all.top, used.right + all.left, used.bottom + all.top});
    }
    for (Map &result : results) {
        settleEdit(ours, result);
        Result<Map> cropped = reframed(result, all, frame);
        // One side made it finite, and the other painted outside.
        if (cropped && !cropped->infinite && (base.infinite || ours.infinite || theirs.infinite))
            cropped = withInfinity(*cropped, false).transform([](const Reshaped &reshaped) { return reshaped.map; });
        if (!cropped)
            return std::unexpected(cropped.error());
        result = *cropped;
        mendFirstGids(result);
    }
    return Merged{results.front(), hasConflicts ? std::optional(results.back()) : std::nullopt};
}

Map mapAround(Tileset tileset)
{
    tileset.source = {};
    Map map{.width = 1, .height = 1};
    map.tilesets.push_back({1, Cow(std::move(tileset)), {}});
    return map;
}

} // namespace lozenge
