/* The device vocabulary on the cpu platform: each lane is a fiber, run by runners/cpu/. */
#ifndef WM_CPU_H
#define WM_CPU_H

#include "templates/abi/lane_calls.h"
#include "templates/platform/base.h"

#define WM_PLATFORM_CPU 1
#define WM_HAS_PAIR 1
#define WM_HAS_QUICK_ACQUIRE 1

/* Always inlined, so that each use of wm_active() is a place of its own, as on a GPU. */
#define WM_DEVICE static inline __attribute__((always_inline, unused))
#define WM_DEVICE_COLD static __attribute__((noinline, unused))
#define WM_COLD(function) function
/* Inlined on a GPU; here its many copies would only slow the compiler. */
#define WM_DEVICE_LARGE WM_DEVICE_COLD
#define WM_HOST_DEVICE static inline __attribute__((unused))
#define WM_UNROLL
#define WM_NO_UNROLL

#define WM_KERNEL(block_size) static void
#define WM_DENSE_KERNEL(block_size, threads) static void
#define WM_ENTRY(kernel, args_type)                                                                \
    static void kernel##_entry(const void *args)                                                   \
    {                                                                                              \
        kernel(*(const args_type *)args);                                                          \
    }                                                                                              \
    static_assert(sizeof(args_type) <= 4096, "arguments too large")
#define WM_ENTRY_OF(kernel) ((wm_kernel)kernel##_entry)
#define WM_EXPORT __attribute__((visibility("default")))

#define WM_SHARED(type, name, count)                                                               \
    static char name##_identity;                                                                   \
    type *const name = (type *)wm_cpu_shared(&name##_identity, sizeof(type) * (count))

typedef uint64_t wm_mask;

/* clang-format off */
WM_DEVICE void *wm_dynamic_shared(void) { return wm_cpu_place()->dynamic_shared; }
WM_DEVICE unsigned wm_thread_along(wm_dimension d) { return wm_cpu_place()->thread_at[d]; }
WM_DEVICE unsigned wm_block_along(wm_dimension d) { return wm_cpu_place()->block_at[d]; }
WM_DEVICE unsigned wm_block_size_along(wm_dimension d) { return wm_cpu_place()->block_size_along[d]; }
WM_DEVICE unsigned wm_blocks_along(wm_dimension d) { return wm_cpu_place()->blocks_along[d]; }
WM_DEVICE unsigned wm_thread_in_block(void) { return wm_thread_along(WM_X); }
WM_DEVICE unsigned wm_block(void) { return wm_block_along(WM_X); }
WM_DEVICE unsigned wm_block_size(void) { return wm_block_size_along(WM_X); }
WM_DEVICE unsigned wm_blocks(void) { return wm_blocks_along(WM_X); }
WM_DEVICE unsigned wm_wave_size(void) { return wm_cpu_place()->wave_size; }
WM_DEVICE unsigned wm_lane(void) { return wm_cpu_place()->lane; }
WM_DEVICE unsigned wm_flat_thread_in_block(void) { return wm_cpu_place()->thread_in_block; }
WM_DEVICE unsigned wm_flat_block_size(void) { return wm_cpu_place()->block_size; }
WM_DEVICE unsigned wm_count(wm_mask lanes) { return (unsigned)__builtin_popcountll(lanes); }
WM_DEVICE unsigned wm_first(wm_mask lanes) { return (unsigned)__builtin_ctzll(lanes); }
WM_DEVICE void wm_assume_block_size(unsigned size) { (void)size; }
WM_DEVICE wm_mask wm_active(void) { return wm_cpu_active(); }
WM_DEVICE void wm_barrier(void) { wm_cpu_barrier(true); }
WM_DEVICE bool wm_barrier_all(bool vote) { return wm_cpu_barrier(vote); }
WM_DEVICE void wm_enter_branch(unsigned which) { wm_cpu_enter_branch(which); }
WM_DEVICE void wm_leave_branch(void) { wm_cpu_leave_branch(); }
WM_DEVICE uint64_t wm_ticks(void) { return wm_cpu_ticks(); }
/* clang-format on */

WM_DEVICE unsigned wm_flat_thread(void)
{
    return wm_cpu_place()->block * wm_flat_block_size() + wm_flat_thread_in_block();
}

WM_DEVICE void wm_pause(unsigned ns)
{
    (void)ns;
    wm_cpu_pause();
}

WM_DEVICE wm_mask wm_match64(wm_mask group, uint64_t value)
{
    return wm_cpu_collective(WM_CPU_MATCH, group, value, 0);
}

WM_DEVICE wm_mask wm_ballot(wm_mask group, bool vote)
{
    return wm_cpu_collective(WM_CPU_BALLOT, group, vote, 0);
}

WM_DEVICE uint64_t wm_shuffle64(wm_mask group, uint64_t value, unsigned lane)
{
    return wm_cpu_collective(WM_CPU_SHUFFLE, group, value, lane);
}

WM_DEVICE uint32_t wm_shuffle32(wm_mask group, uint32_t value, unsigned lane)
{
    return (uint32_t)wm_shuffle64(group, value, lane);
}

WM_DEVICE void wm_wave_sync(wm_mask group)
{
    wm_cpu_collective(WM_CPU_SYNC, group, 0, 0);
}

/* Makes an atomic access and gives its result, which `kind` and `loaded` may name as `result`. */
#define WM_ACCESS(word, order, kind, loaded, access)                                               \
    __extension__({                                                                                \
        bool weak = wm_cpu_begin_access(word, sizeof *(word), order);                              \
        __typeof__(access) result = access;                                                        \
        if (WM_RARELY(weak))                                                                       \
            wm_cpu_end_access(kind, loaded);                                                       \
        result;                                                                                    \
    })
#define WM_BUILTIN(name, word, value, order)                                                       \
    WM_ACCESS(word, order, WM_CPU_UPDATE, NULL, __atomic_##name(word, value, order))
/* A load's result is passed by value: taking its address makes a sanitized build far slower. */
#define WM_BUILTIN_LOAD(word, order)                                                               \
    (wm_cpu_begin_access(word, sizeof *(word), order) ? (__typeof__(*(word) + 0))wm_cpu_end_load() \
                                                      : __atomic_load_n(word, order))
#define WM_BUILTIN_STORE(word, value, order)                                                       \
    (void)WM_ACCESS(word, order, WM_CPU_STORE, NULL, (__atomic_store_n(word, value, order), 0))
#define WM_BUILTIN_EXCHANGE(word, value, order) WM_BUILTIN(exchange_n, word, value, order)
#define WM_BUILTIN_CAS(word, expected, value, order, failure)                                      \
    (void)WM_ACCESS(word, order, result ? WM_CPU_UPDATE : WM_CPU_LOAD, NULL,                       \
                    __atomic_compare_exchange_n(word, expected, value, false, order, failure))
#define WM_BUILTIN_MAX(word, value, order)                                                         \
    __extension__({                                                                                \
        bool weak = wm_cpu_begin_access(word, sizeof *(word), order);                              \
        __typeof__(value) seen = __atomic_load_n(word, __ATOMIC_RELAXED);                          \
        while (!__atomic_compare_exchange_n(word, &seen, seen > (value) ? seen : (value), false,   \
                                            order, __ATOMIC_RELAXED)) {                            \
        }                                                                                          \
        if (WM_RARELY(weak))                                                                       \
            wm_cpu_end_access(WM_CPU_UPDATE, NULL);                                                \
        seen;                                                                                      \
    })
#define WM_BEFORE_ACCESS() ((void)0)

#include "templates/platform/builtin_atomics.h"

WM_DEVICE void wm_fence(wm_order order)
{
    if (order != WM_RELAXED)
        wm_cpu_fence(wm_update_order(order));
}

#define wm_after_update() wm_cpu_after_update()

/* Outside the weak memory, pair accesses are sequentially consistent. */
WM_DEVICE wm_pair wm_load_pair(const wm_pair *pair, wm_order order)
{
    wm_pair value;
    (void)WM_ACCESS(pair, wm_load_order(order), WM_CPU_LOAD, &value,
                    (wm_cpu_copy_pair(&value, pair, pair), 0));
    return value;
}

WM_DEVICE void wm_store_pair(wm_pair *pair, wm_pair value, wm_order order)
{
    (void)WM_ACCESS(pair, wm_store_order(order), WM_CPU_STORE, NULL,
                    (wm_cpu_copy_pair(pair, &value, pair), 0));
}

#endif
