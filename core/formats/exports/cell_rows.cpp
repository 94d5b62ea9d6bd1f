#include "core/formats/exports/cell_rows.h"

#include "core/map/tr.h"

namespace lozenge {

void advanceOrStop(Progress *progress, double fraction)
{
    if (!advance(progress, fraction))
        throw Error{Tr::tr("stopped before the end")};
}

} // namespace lozenge
