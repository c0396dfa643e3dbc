/* Shuffles, votes and matches. A 32-bit mask names lanes of the caller's own 32, so CUDA's warps also
 * work inside waves of 64. HIP's forms, with no mask or a 64-bit one, span the wave. */
#pragma once

#include "templates/platform/cuda/cpu/language.hpp"

#ifndef WK_WAVE_SIZE
#define WK_WAVE_SIZE 32
#endif
constexpr int warpSize = WK_WAVE_SIZE;

/* The lanes that a mask names, and how to count in them. */
struct wk_warp {
    wm_mask lanes;
    unsigned first, size;

    template <class Mask> wk_warp(Mask mask)
    {
        size = sizeof mask == 8 ? wm_wave_size() : 32;
        first = wm_lane() & -size;
        lanes = (sizeof mask == 8 ? (wm_mask)mask : (uint32_t)mask) << first;
    }
};

/* Reading a lane that takes no part is undefined on a GPU, but harmless; it gives junk here too. */
template <class T> T wk_shuffle(const wk_warp &warp, T value, unsigned lane)
{
    static_assert(sizeof value <= 8, "a shuffle moves at most 8 bytes");
    uint64_t bits = 0;
    memcpy(&bits, (void *)&value, sizeof value);
#ifdef WK_CHECKED
    bits = wm_shuffle64(warp.lanes, bits, lane);
#else
    bool takes_part = wm_ballot(warp.lanes, true) >> lane & 1;
    bits = wm_shuffle64(warp.lanes, bits, takes_part ? lane : wm_lane());
    bits = takes_part ? bits : 0xA5A5A5A5A5A5A5A5u;
#endif
    memcpy((void *)&value, &bits, sizeof value);
    return value;
}

template <class T> T __shfl_sync(wk_warp warp, T value, int lane, int width = 0)
{
    unsigned size = width ? width : warp.size;
    return wk_shuffle(warp, value, (wm_lane() & -size) + (lane & (size - 1)));
}

template <class T> T __shfl_up_sync(wk_warp warp, T value, unsigned by, int width = 0)
{
    unsigned size = width ? width : warp.size;
    return wk_shuffle(warp, value, wm_lane() - (wm_lane() % size >= by ? by : 0));
}

template <class T> T __shfl_down_sync(wk_warp warp, T value, unsigned by, int width = 0)
{
    unsigned size = width ? width : warp.size;
    return wk_shuffle(warp, value, wm_lane() + (wm_lane() % size + by < size ? by : 0));
}

template <class T> T __shfl_xor_sync(wk_warp warp, T value, int bits, int width = 0)
{
    unsigned size = width ? width : warp.size, other = wm_lane() ^ (bits & (warp.size - 1));
    return wk_shuffle(warp, value, other / size <= wm_lane() / size ? other : wm_lane());
}

template <class Mask> auto __ballot_sync(Mask mask, int vote)
{
    wk_warp warp(mask);
    return (decltype(mask + 0u))(wm_ballot(warp.lanes, vote) >> warp.first);
}

template <class Mask, class T> auto __match_any_sync(Mask mask, T value)
{
    wk_warp warp(mask);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return (decltype(mask + 0u))(wm_match64(warp.lanes, bits) >> warp.first);
}

template <class Mask, class T> auto __match_all_sync(Mask mask, T value, int *agree)
{
    *agree = __match_any_sync(mask, value) == __ballot_sync(mask, true);
    return *agree ? mask + 0u : 0u;
}

template <class T, class Combine> T wk_reduce(wk_warp warp, T value, Combine combine)
{
    wm_mask left = wm_ballot(warp.lanes, true);
    T all = wk_shuffle(warp, value, wm_first(left));
    while (left &= left - 1)
        all = combine(all, wk_shuffle(warp, value, wm_first(left)));
    return all;
}

/* clang-format off */
WM_DEVICE int __any_sync(wk_warp warp, int vote) { return wm_ballot(warp.lanes, vote) != 0; }
WM_DEVICE int __all_sync(wk_warp warp, int vote) { return wm_ballot(warp.lanes, !vote) == 0; }
WM_DEVICE void __syncwarp(wk_warp warp = ~0u) { wm_wave_sync(warp.lanes); }
#ifdef WK_CHECKED
WM_DEVICE unsigned __activemask() { return (unsigned)(wr_converged() >> (wm_lane() & 32)); }
#else
WM_DEVICE unsigned __activemask() { return (unsigned)(wm_active() >> (wm_lane() & 32)); }
#endif

template <class T> T __reduce_add_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a + b; }); }
template <class T> T __reduce_min_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a < b ? a : b; }); }
template <class T> T __reduce_max_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a < b ? b : a; }); }
template <class T> T __reduce_and_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a & b; }); }
template <class T> T __reduce_or_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a | b; }); }
template <class T> T __reduce_xor_sync(wk_warp w, T v) { return wk_reduce(w, v, [](T a, T b) { return a ^ b; }); }

template <class T> WM_DEVICE T __shfl(T v, int lane, int width = 0) { return __shfl_sync(wm_active(), v, lane, width); }
template <class T> WM_DEVICE T __shfl_up(T v, unsigned by, int width = 0) { return __shfl_up_sync(wm_active(), v, by, width); }
template <class T> WM_DEVICE T __shfl_down(T v, unsigned by, int width = 0) { return __shfl_down_sync(wm_active(), v, by, width); }
template <class T> WM_DEVICE T __shfl_xor(T v, int bits, int width = 0) { return __shfl_xor_sync(wm_active(), v, bits, width); }
WM_DEVICE unsigned long long __ballot(int vote) { return wm_ballot(wm_active(), vote); }
WM_DEVICE int __any(int vote) { return __any_sync(wm_active(), vote); }
WM_DEVICE int __all(int vote) { return __all_sync(wm_active(), vote); }
WM_DEVICE unsigned __lane_id() { return wm_lane(); }
/* clang-format on */
