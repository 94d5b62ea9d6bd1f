#pragma once

#include "core/formats/format_table.h"

namespace lozenge::fallout {

/// MAP and SAV, for the table of formats.
FileFormat fileFormat();

} // namespace lozenge::fallout
