#pragma once

namespace lozenge {

/// Lets the process reuse the large buffers that it frees. Call once, at the start of main().
void tuneAllocator();

} // namespace lozenge
