#pragma once

namespace lozenge {

/// Puts Fallout's maps and the exports into the table of formats. A program calls it once, at its start.
void addBuiltInFormats();

} // namespace lozenge
