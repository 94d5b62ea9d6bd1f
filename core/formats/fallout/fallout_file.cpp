#include "core/formats/fallout/fallout_file.h"

#include "core/formats/fallout/layout.h"

namespace lozenge::fallout {

Map blankMap() { return emptyLayout(); }

} // namespace lozenge::fallout
