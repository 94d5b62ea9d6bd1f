#include "core/edit/heights/step_change.h"

#include "core/map/stack.h"

namespace lozenge {
namespace {

void rescaleOffsets(Layer &group, int from, int to)
{
    for (Layer &child : group.children) {
        child.offset.y = child.offset.y * to / from;
        rescaleOffsets(child, from, to);
    }
}

} // namespace

void followStepChanges(const Map &before, Map &after)
{
    for (const Layer *was : before.allLayers()) {
        Layer *now = stepOf(*was) == 0 ? nullptr : after.findLayer(was->id);
        if (now && stepOf(*now) != 0 && stepOf(*now) != stepOf(*was) && now->children == was->children)
            rescaleOffsets(*now, stepOf(*was), stepOf(*now));
    }
}

} // namespace lozenge
