/* An add for code that is bound by its other integer operations. */
#ifndef WM_SPARE_ADD_H
#define WM_SPARE_ADD_H

#include "templates/platform/device.h"

/* a + b, in a grid that is one block deep along z. On NVIDIA cards the multiplier does it, which
 * leaves the integer unit to shifts and logic; the depth is a 1 that the compiler cannot fold. */
WM_DEVICE uint32_t wm_spare_add32(uint32_t a, uint32_t b)
{
#ifdef WM_PLATFORM_NVIDIA
    uint32_t sum;
    asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(wm_blocks_along(WM_Z)), "r"(b));
    return sum;
#else
    return a + b;
#endif
}

#endif
