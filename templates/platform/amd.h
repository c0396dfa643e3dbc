/* The device vocabulary on AMD cards. Lanes run in lock-step, so a group that makes a call
 * together is already converged. */
#ifndef WM_AMD_H
#define WM_AMD_H

#include "templates/platform/gpu.h"

#define WM_PLATFORM_AMD 1
#define WM_RUNTIME(name) hip##name
#define WM_UNITS_ATTRIBUTE hipDeviceAttributeMultiprocessorCount
#define WM_HAS_PAIR 0
/* HIP's second launch bound counts waves per SIMD; the compiler's own choice is kept. */
#define WM_OCCUPANCY(block_size, threads) 1

#define WM_COLD(function) function

typedef uint64_t wm_mask;

WM_DEVICE unsigned wm_wave_size(void)
{
    return (unsigned)warpSize;
}

WM_DEVICE unsigned wm_lane(void)
{
    return __lane_id();
}

WM_DEVICE unsigned wm_count(wm_mask lanes)
{
    return (unsigned)__builtin_popcountll(lanes);
}

WM_DEVICE unsigned wm_first(wm_mask lanes)
{
    return (unsigned)__builtin_ctzll(lanes);
}

WM_DEVICE wm_mask wm_active(void)
{
    return __ballot(1);
}

WM_DEVICE wm_mask wm_ballot(wm_mask group, bool vote)
{
    return __ballot(vote) & group;
}

WM_DEVICE uint32_t wm_shuffle32(wm_mask group, uint32_t value, unsigned lane)
{
    (void)group;
    return (uint32_t)__shfl((int)value, (int)lane);
}

WM_DEVICE uint64_t wm_shuffle64(wm_mask group, uint64_t value, unsigned lane)
{
    uint64_t high = wm_shuffle32(group, (uint32_t)(value >> 32), lane);
    return high << 32 | wm_shuffle32(group, (uint32_t)value, lane);
}

WM_DEVICE wm_mask wm_match64(wm_mask group, uint64_t value)
{
    wm_mask mine = 0;
    for (wm_mask left = group; left;) {
        bool same = value == wm_shuffle64(group, value, wm_first(left));
        wm_mask matched = wm_ballot(group, same);
        mine = same ? matched : mine;
        left &= ~matched;
    }
    return mine;
}

WM_DEVICE void wm_wave_sync(wm_mask group)
{
    (void)group;
    /* Keeps the compiler from moving one lane's accesses across the others'. */
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

WM_DEVICE void wm_pause(unsigned ns)
{
    for (unsigned slept = 0; slept < ns; slept += 40)
        __builtin_amdgcn_s_sleep(1); /* 64 cycles */
}

/* The cycle counter, except on gfx11, where that has 20 bits. runners/gpu/device.c has the rates. */
WM_DEVICE uint64_t wm_ticks(void)
{
#ifdef __GFX11__
    return (uint64_t)wall_clock64();
#else
    return (uint64_t)clock64();
#endif
}

/* On these targets a release starts a write-back of the L2, and must wait for its end. Clang drops
 * that wait where no other access is in flight (llvm-project#178316), and then a flag can overtake
 * its data. So every release is a fence here, followed by a wait that the compiler cannot drop. */
#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__) ||    \
    defined(__gfx9_4_generic__)
#define WM_AWAITS_WRITE_BACK 1
#else
#define WM_AWAITS_WRITE_BACK 0
#endif

WM_DEVICE void wm_fence(wm_order order)
{
    if (order == WM_ACQUIRE)
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
    else if (order == WM_RELEASE)
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    else if (order == WM_ACQ_REL)
        __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent");
    else if (order == WM_SEQ_CST)
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#if WM_AWAITS_WRITE_BACK
    if (order != WM_RELAXED && order != WM_ACQUIRE)
        __asm__ volatile("s_waitcnt vmcnt(0)" ::: "memory");
#endif
}

/* Holds back the caller's later accesses until its loads and updates have returned. */
WM_DEVICE void wm_await_returns(void)
{
    wm_fence(WM_ACQUIRE);
}

/* Takes the release out of a write's order, where it must be a fence, and returns what is left.
 * A seq_cst write keeps its order, and with it its place among the others. */
WM_DEVICE int wm_release_first(int order)
{
    if (!WM_AWAITS_WRITE_BACK || order == __ATOMIC_RELAXED || order == __ATOMIC_ACQUIRE)
        return order;
    wm_fence(WM_RELEASE); /* the caller's earlier accesses come before the write */
    return order == __ATOMIC_RELEASE   ? __ATOMIC_RELAXED
           : order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE
                                       : order;
}

#define WM_ON_AGENT(name, ...) __hip_atomic_##name(__VA_ARGS__, __HIP_MEMORY_SCOPE_AGENT)
#define WM_BUILTIN(name, word, value, order) WM_ON_AGENT(name, word, value, wm_release_first(order))
#define WM_BUILTIN_LOAD(word, order) WM_ON_AGENT(load, word, order)
#define WM_BUILTIN_STORE(word, value, order) WM_BUILTIN(store, word, value, order)
#define WM_BUILTIN_EXCHANGE(word, value, order) WM_BUILTIN(exchange, word, value, order)
#define WM_BUILTIN_CAS(word, expected, value, order, failure)                                      \
    WM_ON_AGENT(compare_exchange_strong, word, expected, value, wm_release_first(order), failure)
#define WM_BUILTIN_MAX(word, value, order) WM_BUILTIN(fetch_max, word, value, order)
#define WM_BEFORE_ACCESS() ((void)0)

#include "templates/platform/builtin_atomics.h"

#endif
