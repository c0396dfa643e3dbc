/* The widest access that a lane can make. */
#ifndef WM_VECTOR_H
#define WM_VECTOR_H

#include "templates/platform/device.h"

typedef struct __attribute__((aligned(16))) {
    uint32_t words[4];
} wm_vector;

/* For data that is read once, and that nothing writes while the kernel runs. */
WM_DEVICE wm_vector wm_stream_vector(const wm_vector *from)
{
#if defined(WM_PLATFORM_NVIDIA) && !WM_BEFORE_VOLTA
    wm_vector vector;
    asm volatile("ld.global.nc.L1::no_allocate.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(vector.words[0]), "=r"(vector.words[1]), "=r"(vector.words[2]),
                   "=r"(vector.words[3])
                 : "l"(__cvta_generic_to_global(from)));
    return vector;
#else
    return *from;
#endif
}

/* A hint that the cache line will be read soon. */
WM_DEVICE void wm_prefetch(const void *address)
{
#ifdef WM_PLATFORM_NVIDIA
    asm volatile("prefetch.global.L2 [%0];" : : "l"(__cvta_generic_to_global(address)));
#else
    (void)address;
#endif
}

#endif
