/* The device vocabulary on NVIDIA cards. Atomics are for global memory. */
#ifndef WM_NVIDIA_H
#define WM_NVIDIA_H

#include "templates/platform/gpu.h"

#define WM_PLATFORM_NVIDIA 1
#define WM_RUNTIME(name) cuda##name
#define WM_UNITS_ATTRIBUTE cudaDevAttrMultiProcessorCount

/* Cards before sm_70 have no ordered accesses. Defining WM_BEFORE_VOLTA as 1 takes their path
 * on a later card. */
#ifndef WM_BEFORE_VOLTA
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define WM_BEFORE_VOLTA 1
#else
#define WM_BEFORE_VOLTA 0
#endif
#endif

#ifdef __CUDACC_RTC__
#define WM_CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#else
#define WM_CUDA_VERSION CUDART_VERSION
#endif
#define WM_HAS_PAIR (!WM_BEFORE_VOLTA && WM_CUDA_VERSION >= 12030)
#if !WM_BEFORE_VOLTA && __CUDA_ARCH__ >= 900 && WM_CUDA_VERSION >= 12080
#define WM_HAS_QUICK_ACQUIRE 1
#endif

#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000 || __CUDA_ARCH__ < 750
#define WM_UNIT_THREADS 2048
#else
#define WM_UNIT_THREADS 1024
#endif
#define WM_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define WM_OCCUPANCY(block_size, threads)                                                          \
    WM_LESSER(16, WM_LESSER(threads, WM_UNIT_THREADS) / (((block_size) + 31) / 32 * 32))

/* Calls a WM_DEVICE_COLD function: WM_COLD(function)(arguments). Behind a pointer that the compiler
 * cannot see through, the function saves the registers that it uses. Called directly, it has the
 * caller keep its own values in memory, on the hot path too. */
#define WM_COLD(function) ((decltype(&function))wm_hide((void *)&function))

WM_DEVICE void *wm_hide(void *address)
{
    asm volatile("" : "+l"(address));
    return address;
}

typedef uint32_t wm_mask;

WM_DEVICE unsigned wm_wave_size(void)
{
    return 32;
}

WM_DEVICE unsigned wm_lane(void)
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane < 32);
    return lane;
}

WM_DEVICE unsigned wm_count(wm_mask lanes)
{
    return (unsigned)__popc(lanes);
}

WM_DEVICE unsigned wm_first(wm_mask lanes)
{
    return (unsigned)__ffs((int)lanes) - 1;
}

WM_DEVICE wm_mask wm_active(void)
{
    return __activemask();
}

WM_DEVICE wm_mask wm_ballot(wm_mask group, bool vote)
{
    return __ballot_sync(group, vote);
}

WM_DEVICE uint32_t wm_shuffle32(wm_mask group, uint32_t value, unsigned lane)
{
    return __shfl_sync(group, value, (int)lane);
}

WM_DEVICE uint64_t wm_shuffle64(wm_mask group, uint64_t value, unsigned lane)
{
    return __shfl_sync(group, (unsigned long long)value, (int)lane);
}

WM_DEVICE wm_mask wm_match64(wm_mask group, uint64_t value)
{
    for (;;) {
        bool same = value == wm_shuffle64(group, value, wm_first(group));
        wm_mask matched = wm_ballot(group, same);
        if (same)
            return matched;
        group &= ~matched;
    }
}

WM_DEVICE void wm_wave_sync(wm_mask group)
{
    __syncwarp(group);
}

WM_DEVICE void wm_pause(unsigned ns)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
    for (long long start = clock64(); clock64() - start < ns;) {
    }
#else
    if (ns)
        __nanosleep(ns);
#endif
}

/* The compute unit's cycle counter; wm_device_info.tick_hz is its nominal rate. */
WM_DEVICE uint64_t wm_ticks(void)
{
    return (uint64_t)clock64();
}

WM_DEVICE void wm_fence(wm_order order)
{
    if (order == WM_RELAXED)
        return;
#if WM_BEFORE_VOLTA
    __threadfence();
#else
    if (order == WM_SEQ_CST)
        asm volatile("fence.sc.gpu;" ::: "memory");
#ifdef WM_HAS_QUICK_ACQUIRE
    else if (order == WM_ACQUIRE) /* this one makes no trip to the L2 cache */
        asm volatile("fence.acquire.gpu;" ::: "memory");
    else if (order == WM_RELEASE)
        asm volatile("fence.release.gpu;" ::: "memory");
#endif
    else
        asm volatile("fence.acq_rel.gpu;" ::: "memory");
#endif
}

/* Holds back the caller's later accesses until its loads and updates have returned. For an acquire
 * fence of the block, ptxas emits only that wait. Older targets have no such fence, and their other
 * fences of the block do not wait. tests/compilers/after_update_spec.lua reads the machine code. */
WM_DEVICE void wm_await_returns(void)
{
#ifdef WM_HAS_QUICK_ACQUIRE
    asm volatile("fence.acquire.cta;" ::: "memory");
#else
    wm_fence(WM_ACQ_REL);
#endif
}

/* WM_ORDERED(order, ACCESS) issues ACCESS(qualifiers) with the qualifiers of that order. */
#if WM_BEFORE_VOLTA
#define WM_ORDERED(order, ACCESS, plain, acquire, release, both)                                   \
    if ((order) >= WM_RELEASE)                                                                     \
        __threadfence();                                                                           \
    ACCESS(plain);                                                                                 \
    if ((order) != WM_RELAXED && (order) != WM_RELEASE)                                            \
    __threadfence()
#else
#define WM_ORDERED(order, ACCESS, plain, acquire, release, both)                                   \
    if ((order) == WM_SEQ_CST)                                                                     \
        wm_fence(WM_SEQ_CST);                                                                      \
    if ((order) == WM_RELAXED)                                                                     \
        ACCESS(".relaxed.gpu");                                                                    \
    else if ((order) == WM_RELEASE)                                                                \
        ACCESS(release ".gpu");                                                                    \
    else if ((order) == WM_ACQ_REL)                                                                \
        ACCESS(both ".gpu");                                                                       \
    else                                                                                           \
        ACCESS(acquire ".gpu")
#endif
#define WM_READING(order, ACCESS)                                                                  \
    WM_ORDERED(order, ACCESS, ".volatile", ".acquire", ".relaxed", ".acquire")
#define WM_WRITING(order, ACCESS)                                                                  \
    WM_ORDERED(order, ACCESS, ".volatile", ".relaxed", ".release", ".release")
#define WM_POSTING(order, ACCESS) WM_ORDERED(order, ACCESS, "", ".relaxed", ".release", ".release")
#define WM_UPDATING(order, ACCESS) WM_ORDERED(order, ACCESS, "", ".acquire", ".release", ".acq_rel")

/* clang-format off */
#define WM_AT "l"(__cvta_generic_to_global(word))
#define WM_LD32(o) asm volatile("ld" o ".global.b32 %0, [%1];" : "=r"(old) : WM_AT : "memory")
#define WM_LD64(o) asm volatile("ld" o ".global.b64 %0, [%1];" : "=l"(old) : WM_AT : "memory")
#define WM_ST32(o) asm volatile("st" o ".global.b32 [%0], %1;" :: WM_AT, "r"(value) : "memory")
#define WM_ST64(o) asm volatile("st" o ".global.b64 [%0], %1;" :: WM_AT, "l"(value) : "memory")
#define WM_ATOM(o, op, r) \
    asm volatile("atom" o ".global." op " %0, [%1], %2;" : "=" r(old) : WM_AT, r(value) : "memory")
#define WM_CAS(o, type, r) asm volatile("atom" o ".global.cas." type " %0, [%1], %2, %3;" \
    : "=" r(old) : WM_AT, r(expected), r(value) : "memory")
#define WM_ADD32(o) WM_ATOM(o, "add.u32", "r")
#define WM_ADD64(o) WM_ATOM(o, "add.u64", "l")
#define WM_OR32(o) WM_ATOM(o, "or.b32", "r")
#define WM_OR64(o) WM_ATOM(o, "or.b64", "l")
#define WM_AND32(o) WM_ATOM(o, "and.b32", "r")
#define WM_AND64(o) WM_ATOM(o, "and.b64", "l")
#define WM_MAX32(o) WM_ATOM(o, "max.u32", "r")
#define WM_MAX64(o) WM_ATOM(o, "max.u64", "l")
#define WM_EXCHANGE32(o) WM_ATOM(o, "exch.b32", "r")
#define WM_EXCHANGE64(o) WM_ATOM(o, "exch.b64", "l")
#define WM_CAS32(o) WM_CAS(o, "b32", "r")
#define WM_CAS64(o) WM_CAS(o, "b64", "l")
#define WM_LD128(o) asm volatile("{ .reg .b128 both; ld" o ".global.b128 both, [%2];" \
    " mov.b128 {%0, %1}, both; }" : "=l"(old.low), "=l"(old.high) : WM_AT : "memory")
#define WM_ST128(o) asm volatile("{ .reg .b128 both; mov.b128 both, {%1, %2};" \
    " st" o ".global.b128 [%0], both; }" :: WM_AT, "l"(value.low), "l"(value.high) : "memory")
#define WM_LD_WORDS(o) asm volatile("ld" o ".global.v2.b64 {%0, %1}, [%2];" \
    : "=l"(old.low), "=l"(old.high) : WM_AT : "memory")
#define WM_ST_WORDS(o) asm volatile("st" o ".global.v2.b64 [%0], {%1, %2};" \
    :: WM_AT, "l"(value.low), "l"(value.high) : "memory")
#define WM_RED64(o) asm volatile("red" o ".global.add.u64 [%0], %1;" :: WM_AT, "l"(value) : "memory")

/* A load's result must be used. If not, CUDA 13.0 drops the condition of an acquiring one, and may
 * then never acquire; use a fence. */
#define WM_DEFINE_ACCESS(type, suffix, LOAD, STORE) \
    WM_DEVICE __attribute__((warn_unused_result)) type wm_load##suffix(const type *word, wm_order order) \
    { type old; WM_READING(order, LOAD); return old; } \
    WM_DEVICE void wm_store##suffix(type *word, type value, wm_order order) \
    { WM_WRITING(order, STORE); }
#define WM_DEFINE_UPDATE(type, name, ACCESS) \
    WM_DEVICE type name(type *word, type value, wm_order order) \
    { type old; WM_UPDATING(order, ACCESS); return old; }
#define WM_DEFINE_ATOMICS(type, bits) \
    WM_DEFINE_ACCESS(type, bits, WM_LD##bits, WM_ST##bits) \
    WM_DEFINE_UPDATE(type, wm_add##bits, WM_ADD##bits) \
    WM_DEFINE_UPDATE(type, wm_or##bits, WM_OR##bits) \
    WM_DEFINE_UPDATE(type, wm_and##bits, WM_AND##bits) \
    WM_DEFINE_UPDATE(type, wm_max##bits, WM_MAX##bits) \
    WM_DEFINE_UPDATE(type, wm_exchange##bits, WM_EXCHANGE##bits) \
    WM_DEVICE type wm_cas##bits(type *word, type expected, type value, wm_order order) \
    { type old; WM_UPDATING(order, WM_CAS##bits); return old; }

WM_DEFINE_ATOMICS(uint32_t, 32)
WM_DEFINE_ATOMICS(uint64_t, 64)
WM_DEFINE_ACCESS(wm_pair, _words, WM_LD_WORDS, WM_ST_WORDS)
#define WM_HAS_POST 1
WM_DEVICE void wm_post_add64(uint64_t *word, uint64_t value, wm_order order)
{ WM_POSTING(order, WM_RED64); }
#if WM_HAS_PAIR
WM_DEFINE_ACCESS(wm_pair, _pair, WM_LD128, WM_ST128)
#endif
/* clang-format on */

#endif
