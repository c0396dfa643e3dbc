/* CUDA's warp calls, from HIP's. A wave runs in lock-step, and one of 64 lanes is two warps. */
#pragma once

#include "templates/platform/device.h"

namespace wk_warp32
{

constexpr int size = 32;

/* clang-format off */
template <class T> __device__ T shfl(unsigned, T value, int lane, int width = size) { return __shfl(value, lane, width); }
template <class T> __device__ T up(unsigned, T value, unsigned by, int width = size) { return __shfl_up(value, by, width); }
template <class T> __device__ T down(unsigned, T value, unsigned by, int width = size) { return __shfl_down(value, by, width); }
template <class T> __device__ T across(unsigned, T value, int bits, int width = size) { return __shfl_xor(value, bits, width); }
inline __device__ unsigned ballot(unsigned mask, int vote) { return mask & (unsigned)(__ballot(vote) >> (wm_lane() & size)); }
inline __device__ unsigned active() { return ballot(~0u, 1); }
inline __device__ int any(unsigned mask, int vote) { return ballot(mask, vote) != 0; }
inline __device__ int all(unsigned mask, int vote) { return ballot(mask, !vote) == 0; }
inline __device__ void sync(unsigned = ~0u) { wm_wave_sync(wm_active()); } /* orders the lanes' accesses around it */
/* clang-format on */

/* Lanes with different masks may call together, so every lane takes every step. */
template <class T> __device__ unsigned match_any(unsigned mask, T value)
{
    unsigned same = 0;
    for (int lane = 0; lane < size; lane++) {
        T other = shfl(mask, value, lane);
        unsigned long long mine = 0, theirs = 0;
        __builtin_memcpy(&mine, &value, sizeof value);
        __builtin_memcpy(&theirs, &other, sizeof other);
        same |= (unsigned)(mine == theirs) << lane;
    }
    return same & mask;
}

template <class T> __device__ unsigned match_all(unsigned mask, T value, int *all_same)
{
    unsigned callers = ballot(mask, 1);
    *all_same = match_any(callers, value) == callers;
    return *all_same ? mask : 0;
}

template <class T, class Combine> __device__ T reduce(unsigned mask, T value, Combine combine)
{
    unsigned others = ballot(mask, 1) & ~(1u << wm_lane() % size);
    T result = value;
    for (int lane = 0; lane < size; lane++) {
        T other = shfl(mask, value, lane);
        result = others >> lane & 1 ? combine(result, other) : result;
    }
    return result;
}

#define WK_REDUCTION(name, expression)                                                             \
    template <class T> __device__ T name(unsigned mask, T value)                                   \
    {                                                                                              \
        return reduce(mask, value, [](T a, T b) { return (T)(expression); });                      \
    }
WK_REDUCTION(reduce_add, (unsigned)a + (unsigned)b)
WK_REDUCTION(reduce_min, b < a ? b : a)
WK_REDUCTION(reduce_max, a < b ? b : a)
WK_REDUCTION(reduce_and, a &b)
WK_REDUCTION(reduce_or, a | b)
WK_REDUCTION(reduce_xor, a ^ b)
#undef WK_REDUCTION

} // namespace wk_warp32
