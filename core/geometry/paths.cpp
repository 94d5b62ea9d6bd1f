#include "paths.h"

#include <queue>
#include <tuple>
#include <unordered_map>

namespace lozenge {
namespace {

/// A* from one end, a cell at a time.
class Frontier {
public:
    Frontier(const Grid &grid, Footing from, Footing to, const StepRule &step)
        : m_grid(grid), m_from(from), m_to(to), m_step(step)
    {
        reach(from, from, 0);
    }

    bool exhausted() const { return m_queue.empty(); }
    bool arrived() const { return !exhausted() && m_queue.top().place == m_to; }

    void advance()
    {
        const Candidate best = m_queue.top();
        m_queue.pop();
        const int steps = best.total - best.remaining;
        if (steps > m_visits[best.place].steps)
            return;
        for (const Axial way : m_grid.directions()) {
            const auto isShorter = [&](Footing next) {
                const auto known = m_visits.find(next);
                return known == m_visits.end() || steps + 1 < known->second.steps;
            };
            // Ground on the same level is where the step would end, so if that is known there is no need to ask.
            const Axial cell = best.place.cell + way;
            const std::optional<int> level =
                isShorter({cell, best.place.level}) ? m_step(best.place, cell) : std::nullopt;
            if (level && (*level == best.place.level || isShorter({cell, *level})))
                reach({cell, *level}, best.place, steps + 1);
        }
    }

    /// From the goal back to the start.
    PathSearch wayBack() const
    {
        PathSearch way;
        for (Footing place = m_to;; place = m_visits.at(place).previous) {
            way.cells.push_back(place.cell);
            way.levels.push_back(place.level);
            if (place == m_from)
                return way;
        }
    }

private:
    struct Visit {
        Footing previous;
        int steps = 0;
    };
    struct Candidate {
        int total = 0;
        int remaining = 0;
        double astray = 0;
        Footing place;

        bool operator<(const Candidate &other) const
        {
            return std::tie(total, remaining, astray) > std::tie(other.total, other.remaining, other.astray);
        }
    };

    struct Hash {
        std::size_t operator()(Footing place) const noexcept
        {
            return static_cast<std::size_t>(std::int64_t{place.cell.r} * 0x7FFFFFFF + place.cell.q
                                            + place.level * 8191LL);
        }
    };

    void reach(Footing place, Footing previous, int steps)
    {
        const Axial cell = place.cell;
        const WorldPoint goal = m_grid.centre(m_to.cell);
        const int remaining = m_grid.distance(cell, m_to.cell);
        const double astray = std::abs(cross(m_grid.centre(cell) - goal, m_grid.centre(m_from.cell) - goal));
        m_visits[place] = {previous, steps};
        m_queue.push({steps + remaining, remaining, astray, place});
    }

    const Grid &m_grid;
    Footing m_from;
    Footing m_to;
    const StepRule &m_step;
    std::unordered_map<Footing, Visit, Hash> m_visits;
    std::priority_queue<Candidate> m_queue;
};

} // namespace

PathSearch shortestPath(const Grid &grid, Axial from, Axial to, const std::function<bool(Axial)> &isOpen, int budget)
{
    if (from != to && !isOpen(to))
        return {};
    const auto step = [&](Footing, Axial cell) {
        return cell == from || isOpen(cell) ? std::optional(0) : std::nullopt;
    };
    return shortestPath(grid, Footing{from}, Footing{to}, step, budget);
}

PathSearch shortestPath(const Grid &grid, Footing from, Footing to, const StepRule &step, int budget)
{
    // Searching from both ends in turn finds out quickly when either of them is walled in.
    Frontier forward(grid, from, to, step);
    Frontier backward(grid, to, from, step);
    for (int spent = 0; spent < budget; spent += 2) {
        if (forward.arrived()) {
            PathSearch way = forward.wayBack();
            std::ranges::reverse(way.cells);
            std::ranges::reverse(way.levels);
            return way;
        }
        if (backward.arrived())
            return backward.wayBack();
        if (forward.exhausted() || backward.exhausted())
            return {};
        forward.advance();
        backward.advance();
    }
    return {{}, true, {}};
}

double lengthAlong(std::span<const WorldPoint> points)
{
    double total = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        total += length(points[i] - points[i - 1]);
    return total;
}

WorldPoint pointAlong(std::span<const WorldPoint> points, double distance)
{
    double left = std::max(0.0, distance);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec leg = points[i] - points[i - 1];
        if (left < length(leg))
            return points[i - 1] + leg * (left / length(leg));
        left -= length(leg);
    }
    return points.back();
}

} // namespace lozenge
