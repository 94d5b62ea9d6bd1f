#include "core/rules/runner.h"

#include "core/edit/tiles/cell_access.h"
#include "core/map/cell_difference.h"

#include <optional>
#include <ranges>

namespace lozenge::rules {
namespace {

Map withoutTiles(Map map)
{
    for (Layer *layer : map.allLayers())
        layer->cells = {};
    return map;
}

/// `result` with the tiles that `longer` has and `shorter` has not. Empty unless it only adds tiles to that edit.
std::optional<Map> continued(Map result, const Map &before, const Map &shorter, const Map &longer)
{
    if (withoutTiles(shorter) != withoutTiles(longer))
        return std::nullopt;
    bool takesBack = false;
    for (const auto &[was, now] : std::views::zip(shorter.allLayers(), longer.allLayers())) {
        const Layer *original = before.findLayer(now->id);
        Layer *target = result.findLayer(now->id);
        if (!original || !target)
            return std::nullopt;
        differingCells(was->cells, now->cells).forEach([&](Cell cell) {
            const Gid gid = now->cells.at(cell);
            takesBack |= gid == original->cells.at(cell);
            target->cells.set(cell, gid);
        });
    }
    return takesBack ? std::nullopt : std::optional(std::move(result));
}

} // namespace

std::shared_ptr<const Program> Runner::programFor(const Map &map)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_program || !m_program->fits(map))
        m_program = std::make_shared<Program>(m_rules, map);
    return m_program;
}

Map Runner::follow(const Map &before, const Map &after, Following following)
{
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<const Followed> last = m_last;
    lock.unlock();
    std::optional<Map> next;
    if (last && last->following == following && last->before == before)
        next = continued(last->result, before, last->after, after);
    const Map &edited = next ? *next : after;
    Map result = applyRulesAfterEdit(*programFor(edited), next ? last->result : before, edited, following);
    lock.lock();
    m_last = std::make_shared<Followed>(before, after, following, result);
    return result;
}

} // namespace lozenge::rules
