#include "paths.h"

#include <queue>
#include <tuple>
#include <unordered_map>

namespace lozenge {
namespace {

/// A* from one end, a cell at a time.
class Frontier {
public:
    Frontier(const Grid &grid, Axial from, Axial to, const std::function<bool(Axial)> &isOpen)
        : m_grid(grid), m_from(from), m_to(to), m_isOpen(isOpen)
    {
        reach(from, from, 0);
    }

    bool exhausted() const { return m_queue.empty(); }
    bool arrived() const { return !exhausted() && m_queue.top().cell == m_to; }

    void advance()
    {
        const Candidate best = m_queue.top();
        m_queue.pop();
        const int steps = best.total - best.remaining;
        if (steps > m_visits[keyOf(best.cell)].steps)
            return;
        for (const Axial way : m_grid.directions()) {
            const Axial next = best.cell + way;
            const auto known = m_visits.find(keyOf(next));
            if (known != m_visits.end() ? steps + 1 < known->second.steps : next == m_to || m_isOpen(next))
                reach(next, best.cell, steps + 1);
        }
    }

    /// From the goal back to the start.
    std::vector<Axial> wayBack() const
    {
        std::vector<Axial> cells{m_to};
        while (cells.back() != m_from)
            cells.push_back(m_visits.at(keyOf(cells.back())).previous);
        return cells;
    }

private:
    struct Visit {
        Axial previous;
        int steps = 0;
    };
    struct Candidate {
        int total = 0;
        int remaining = 0;
        double astray = 0;
        Axial cell;

        bool operator<(const Candidate &other) const
        {
            return std::tie(total, remaining, astray) > std::tie(other.total, other.remaining, other.astray);
        }
    };

    static std::int64_t keyOf(Axial cell) { return std::int64_t{cell.r} * 0x7FFFFFFF + cell.q; }

    void reach(Axial cell, Axial previous, int steps)
    {
        const WorldPoint goal = m_grid.centre(m_to);
        const int remaining = m_grid.distance(cell, m_to);
        const double astray = std::abs(cross(m_grid.centre(cell) - goal, m_grid.centre(m_from) - goal));
        m_visits[keyOf(cell)] = {previous, steps};
        m_queue.push({steps + remaining, remaining, astray, cell});
    }

    const Grid &m_grid;
    Axial m_from;
    Axial m_to;
    const std::function<bool(Axial)> &m_isOpen;
    std::unordered_map<std::int64_t, Visit> m_visits;
    std::priority_queue<Candidate> m_queue;
};

} // namespace

PathSearch shortestPath(const Grid &grid, Axial from, Axial to, const std::function<bool(Axial)> &isOpen, int budget)
{
    if (from != to && !isOpen(to))
        return {};
    // Searching from both ends in turn finds out quickly when either of them is walled in.
    Frontier forward(grid, from, to, isOpen);
    Frontier backward(grid, to, from, isOpen);
    for (int spent = 0; spent < budget; spent += 2) {
        if (forward.arrived()) {
            const std::vector<Axial> back = forward.wayBack();
            return {{back.rbegin(), back.rend()}};
        }
        if (backward.arrived())
            return {backward.wayBack()};
        if (forward.exhausted() || backward.exhausted())
            return {};
        forward.advance();
        backward.advance();
    }
    return {{}, true};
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
