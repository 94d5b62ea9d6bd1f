#include "core/base/allocator.h"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace lozenge {

void tuneAllocator()
{
#ifdef __GLIBC__
    // A fresh page from the kernel costs more than filling it with cells or pixels.
    constexpr int kLargestReused = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestReused);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestReused);
    mallopt(M_TOP_PAD, 1 << 20);
#endif
}

} // namespace lozenge
