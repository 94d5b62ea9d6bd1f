#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/tools/object_drags.h"

namespace lozenge {
namespace {

/// How far an object reaches along an axis of the screen, in world pixels.
struct Reach {
    SeenObject seen;
    double low = 0;
    double high = 0;

    double at(double share) const { return std::lerp(low, high, share); }
};

/// arrange() gives each reach its new `low`.
void arrangeAlong(ToolContext &context, const QString &text, Qt::Orientation axis,
                  const std::function<void(std::vector<Reach> &)> &arrange)
{
    if (sentToBackground(context, text, [=](ToolContext &inner) { arrangeAlong(inner, text, axis, arrange); }))
        return;
    const Vec way = rotated(axis == Qt::Horizontal ? Vec{1, 0} : Vec{0, 1}, -context.camera.angle);
    std::vector<Reach> before;
    for (const SeenObject &each : editableSelection(context)) {
        Reach &reach = before.emplace_back(each, HUGE_VAL, -HUGE_VAL);
        std::vector<WorldPoint> outline = each.placer->outline(*each.object);
        if (outline.empty())
            outline.push_back(each.placer->middle(*each.object));
        for (const WorldPoint point : outline) {
            reach.low = std::min(reach.low, dot(point - WorldPoint{}, way));
            reach.high = std::max(reach.high, dot(point - WorldPoint{}, way));
        }
    }
    if (before.size() < 2)
        return;
    std::ranges::stable_sort(before, {}, [](const Reach &reach) { return reach.at(0.5); });
    std::vector<Reach> after = before;
    arrange(after);
    Map map = context.map();
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!shiftObjects(map, {before[i].seen}, way * (after[i].low - before[i].low))) {
            context.notify({.text = offGridMessage(), .isProblem = true});
            return;
        }
    }
    context.document.apply(text, std::move(map));
}

Reach wholeReach(const std::vector<Reach> &reaches)
{
    return {{}, std::ranges::min(reaches, {}, &Reach::low).low, std::ranges::max(reaches, {}, &Reach::high).high};
}

} // namespace

void alignObjects(ToolContext &context, Qt::Orientation axis, double share)
{
    arrangeAlong(context, Tr::tr("Align Objects"), axis, [share](std::vector<Reach> &reaches) {
        const double line = wholeReach(reaches).at(share);
        for (Reach &reach : reaches)
            reach.low += line - reach.at(share);
    });
}

void distributeObjects(ToolContext &context, Qt::Orientation axis)
{
    arrangeAlong(context, Tr::tr("Distribute Objects"), axis, [](std::vector<Reach> &reaches) {
        double next = reaches.front().low;
        double room = reaches.back().high - next;
        for (const Reach &reach : reaches)
            room -= reach.high - reach.low;
        for (Reach &reach : reaches) {
            const double breadth = reach.high - reach.low;
            reach.low = std::exchange(next, next + breadth + room / static_cast<double>(reaches.size() - 1));
        }
    });
}

} // namespace lozenge
