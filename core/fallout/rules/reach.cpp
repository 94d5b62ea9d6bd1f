#include "core/fallout/rules/reach.h"

#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/header.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/switches.h"

#include <QPainterPath>
#include <QRegion>

#include <map>

namespace lozenge::fallout {
namespace {

constexpr CellRect kAllHexes{0, 0, kFalloutHexes, kFalloutHexes};

/// The screen moves 32 pixels across, 24 down, or both at once.
std::vector<Axial> scrollSteps(const Grid &grid)
{
    std::vector<Axial> steps;
    for (const double across : {-32, 0, 32}) {
        for (const double down : {-24, 0, 24})
            steps.push_back(grid.pick(grid.centre(Axial{}) + Vec{across, down}).axial);
    }
    return steps;
}

/// Adds to `reached` all that steps lead to from `from`. It enters hexes of `ends`, but does not leave them.
void spread(CellSet &reached, Cell from, std::span<const Axial> steps, CellRect limits, const CellSet &closed,
            const CellSet &ends = {})
{
    const Grid grid = falloutHexGrid();
    reached.insert(from);
    for (std::vector<Cell> open{from}; !open.empty();) {
        const Axial hex = grid.toAxial(open.back());
        open.pop_back();
        for (const Axial step : steps) {
            const Cell next = grid.toCell(hex + step);
            if (!limits.contains(next) || reached.contains(next) || closed.contains(next))
                continue;
            reached.insert(next);
            if (!ends.contains(next))
                open.push_back(next);
        }
    }
}

struct WayOn {
    int elevation = 0;
    Cell hex;
    Destination to;
    bool taken = false;
};

} // namespace

bool Reach::reaches(int elevation, Cell hex, bool beside) const
{
    const Grid grid = falloutHexGrid();
    return elevation >= 0 && elevation < kElevations
        && (walked[elevation].contains(hex)
            || (beside
                && std::ranges::any_of(
                    grid.directions(),
                    [&](Axial step) { return walked[elevation].contains(grid.toCell(grid.toAxial(hex) + step)); })));
}

Reach playerReach(const Map &map)
{
    std::array<CellSet, kElevations> closed;
    std::array<CellSet, kElevations> exits;
    std::vector<WayOn> ways;
    const int version = versionOf(map);
    for (int elevation = 0; elevation < kElevations; ++elevation) {
        std::vector<ObjectOnHex> objects = objectsOn(map, elevation);
        for (const ObjectOnHex &each : objects) {
            if (const std::optional<Destination> to = destinationOf(each.object->properties, version))
                ways.push_back({elevation, cellOfHex(each.hex), *to});
            if (isExitGrid(each.pid))
                exits[elevation].insert(cellOfHex(each.hex));
        }
        std::erase_if(objects, [](const ObjectOnHex &each) {
            return topByte(each.pid) == ObjectType::Critter
                || (topByte(each.pid) == ObjectType::Scenery && isDoor(each.object->properties));
        });
        closed[elevation] = hexesBlockedBy(objects);
    }

    Reach reach;
    const Grid grid = falloutHexGrid();
    const auto arrive = [&](int elevation, int hex) {
        if (elevation < 0 || elevation >= kElevations || hex < 0 || hex >= kHexCount
            || reach.walked[elevation].contains(cellOfHex(hex)))
            return;
        reach.arrivals[elevation].push_back(cellOfHex(hex));
        spread(reach.walked[elevation], cellOfHex(hex), grid.directions(), kAllHexes, closed[elevation],
               exits[elevation]);
    };
    arrive(startOf(map).elevation, startOf(map).hex);
    const int ownNumber = ownMapNumber(map);
    const auto isOpenWay = [&](const WayOn &way) {
        return !way.taken && reach.reaches(way.elevation, way.hex, way.to.passage != Passage::Exit);
    };
    for (auto way = ways.begin(); (way = std::ranges::find_if(ways, isOpenWay)) != ways.end();) {
        way->taken = true;
        if (way->to.passage == Passage::Elevator) {
            for (const WayOn &stop : ways) {
                if (stop.to.passage == Passage::Elevator && stop.to.map == way->to.map)
                    arrive(stop.elevation, hexNumbers(stop.hex).index);
            }
        } else if (way->to.map == kThisMap || (way->to.map > 0 && way->to.map == ownNumber)) {
            arrive(way->to.arrival.elevation, way->to.arrival.hex);
        }
    }
    return reach;
}

CellSet scrollReach(const Map &map, int elevation, std::span<const Cell> from)
{
    CellSet blockers;
    for (const ObjectOnHex &each : objectsOn(map, elevation)) {
        if (each.pid == kScrollBlockerPid)
            blockers.insert(cellOfHex(each.hex));
    }
    const std::vector<Axial> steps = scrollSteps(falloutHexGrid());
    CellSet centres;
    for (const Cell arrival : from) {
        // Scrolling keeps to every other row of hexes. The player's first step reaches the rest.
        for (const int row : {0, 1, -1}) {
            const Cell first{arrival.column, arrival.row + row};
            if (kStartHexes.contains(first) && !blockers.contains(first))
                spread(centres, first, steps, kStartHexes, blockers);
        }
    }
    return centres;
}

std::vector<std::vector<WorldPoint>> seenFrom(const CellSet &centres)
{
    const Grid grid = falloutHexGrid();
    std::map<int, std::vector<int>> acrossByRow;
    centres.forEach([&](Cell hex) { acrossByRow[qRound(grid.centre(hex).y)].push_back(qRound(grid.centre(hex).x)); });
    const QSize view(qRound(kGameView.x), qRound(kGameView.y));
    QRegion seen;
    for (auto &[y, across] : acrossByRow) {
        std::ranges::sort(across);
        QRect run;
        for (const int x : across) {
            const QRect screen({x - view.width() / 2, y - view.height() / 2}, view);
            if (!run.intersects(screen))
                seen += std::exchange(run, QRect());
            run |= screen;
        }
        seen += run;
    }
    QPainterPath path;
    path.addRegion(seen);
    std::vector<std::vector<WorldPoint>> outlines;
    for (const QPolygonF &polygon : path.simplified().toSubpathPolygons()) {
        std::vector<WorldPoint> &outline = outlines.emplace_back();
        for (const QPointF point : polygon)
            outline.push_back({point.x(), point.y()});
    }
    return outlines;
}

CellSet scrollFence(const CellSet &inside)
{
    const Grid grid = falloutHexGrid();
    const std::vector<Axial> steps = scrollSteps(grid);
    CellSet fence;
    inside.forEach([&](Cell hex) {
        for (const Axial step : steps) {
            if (const Cell next = grid.toCell(grid.toAxial(hex) + step);
                kAllHexes.contains(next) && !inside.contains(next))
                fence.insert(next);
        }
    });
    return fence;
}

} // namespace lozenge::fallout
