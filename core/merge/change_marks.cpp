#include "core/merge/change_marks.h"

#include "core/render/object_placer.h"

namespace lozenge {
namespace {

std::vector<WorldPoint> cornersOf(WorldRect box)
{
    return {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
}

WorldRect boxAround(std::span<const WorldPoint> points)
{
    WorldRect box;
    for (const WorldPoint point : points)
        box = box.united(WorldRect::of(point).grown(0.5));
    return box;
}

WorldRect boxOfCells(const Grid &grid, CellRect cells)
{
    std::vector<WorldPoint> points;
    for (const Cell cell : {Cell{cells.left, cells.top}, Cell{cells.right - 1, cells.top},
                            Cell{cells.left, cells.bottom - 1}, Cell{cells.right - 1, cells.bottom - 1}})
        points.append_range(grid.outline(grid.toAxial(cell)));
    return boxAround(points);
}

} // namespace

ChangeMarks::ChangeMarks(const Comparison &comparison, const Map &after, const View &view)
    : m_before{&comparison.before}, m_after{&after}
{
    QSet<int> changed;
    for (const Change &change : comparison.changes)
        changed.insert(change.objectId);
    for (Side *side : {&m_before, &m_after}) {
        for (const PlacedLayer &placed : placeLayers(*side->map, view)) {
            side->layers.insert(placed.layer->id, placed);
            for (const Object &object : placed.layer->objects) {
                if (changed.contains(object.id))
                    side->objects.insert(object.id, {placed.layer->id, &object});
            }
        }
    }
}

std::vector<WorldPoint> ChangeMarks::Side::outlineOf(int objectId) const
{
    const auto [layerId, object] = objects.value(objectId);
    if (!object || !layers[layerId].visible)
        return {};
    const PlacedLayer layer = layers[layerId];
    return cornersOf(ObjectPlacer(*map, layer).place(*object).worldBounds().grown(2));
}

WorldRect ChangeMarks::boundsOf(const Change &change) const
{
    if (change.subject == Change::Subject::Cells)
        return boxOfCells(m_after.layers[change.layerId].shiftedGrid(), change.cells.bounds());
    return boxAround(m_before.outlineOf(change.objectId)).united(boxAround(m_after.outlineOf(change.objectId)));
}

void ChangeMarks::append(std::vector<Mark> &marks, const Change &change, WorldRect visible) const
{
    using enum Mark::Kind;
    using enum Mark::Tone;
    const WorldRect bounds = boundsOf(change);
    if (bounds.intersected(visible).empty())
        return;
    if (change.subject == Change::Subject::Object) {
        const std::vector<WorldPoint> was = m_before.outlineOf(change.objectId);
        const std::vector<WorldPoint> is = m_after.outlineOf(change.objectId);
        marks.push_back({Area, was.empty() ? Good : is.empty() ? Bad : Accent, is.empty() ? was : is});
        if (change.kind == Change::Kind::Moved && !was.empty() && !is.empty()) {
            marks.push_back({Outline, Faint, was});
            marks.push_back({Arrow, Accent, {boxAround(was).centre(), boxAround(is).centre()}});
        }
        return;
    }
    const PlacedLayer now = m_after.layers[change.layerId];
    const Layer *old = m_before.layers[change.layerId].layer;
    if (!now.visible || !old)
        return;
    const Grid grid = now.shiftedGrid();
    CellSet seen;
    seen.insert(grid.visibleRange(visible).intersected(change.cells.bounds()));
    seen.intersect(change.cells);
    if (constexpr qint64 kMostMarks = 3000; std::ssize(marks) + seen.count() > kMostMarks) {
        marks.push_back({Outline, Accent, cornersOf(bounds)});
        return;
    }
    seen.forEach([&](Cell cell) {
        const Mark::Tone tone = old->cells.at(cell) == 0 ? Good : now.layer->cells.at(cell) == 0 ? Bad : Accent;
        marks.push_back({Area, tone, now.outline(grid.toAxial(cell))});
    });
}

} // namespace lozenge
