/* The atomic functions. Each is relaxed, as on a GPU, and is a place where lanes may be switched. */
#pragma once

#include "templates/platform/cuda/cpu/halves.hpp"

#ifdef WK_CHECKED

template <class T, class Change> T wk_update(T *word, Change change, int order, wr_scope scope)
{
    T seen;
    wr_begin_atomic(word, sizeof seen, &seen);
    T next = change(seen);
    wr_end_atomic(WR_UPDATE, &next, order, scope);
    return seen;
}

template <class T>
bool wk_swap_if(T *word, T &expected, T value, int order, int failure, wr_scope scope)
{
    T wanted = expected, seen;
    wr_begin_atomic(word, sizeof seen, &seen);
    bool swaps = memcmp(&seen, &wanted, sizeof seen) == 0;
    wr_end_atomic(swaps ? WR_CAS : WR_FAILED_CAS, &value, swaps ? order : failure, scope);
    if (!swaps)
        expected = seen;
    return swaps;
}

template <class T> T wk_load(T *word, int order, wr_scope scope)
{
    T seen;
    wr_begin_atomic(word, sizeof seen, &seen);
    wr_end_atomic(WR_LOAD, nullptr, order, scope);
    return seen;
}

template <class T> void wk_store(T *word, T value, int order, wr_scope scope)
{
    wr_begin_atomic(word, sizeof value, nullptr);
    wr_end_atomic(WR_STORE, &value, order, scope);
}

#else

/* Returns what the word held before. */
template <class T, class Change> T wk_update(T *word, Change change, int order, wr_scope)
{
    bool weak = wm_cpu_begin_access(word, sizeof *word, order);
    T seen, next;
    __atomic_load(word, &seen, __ATOMIC_RELAXED);
    do
        next = change(seen);
    while (!__atomic_compare_exchange(word, &seen, &next, false, order, __ATOMIC_RELAXED));
    if (weak)
        wm_cpu_end_access(WM_CPU_UPDATE, nullptr);
    return seen;
}

template <class T> bool wk_swap_if(T *word, T &expected, T value, int order, int failure, wr_scope)
{
    bool weak = wm_cpu_begin_access(word, sizeof(T), failure == __ATOMIC_SEQ_CST ? failure : order);
    bool swapped = __atomic_compare_exchange(word, &expected, &value, false, __ATOMIC_SEQ_CST,
                                             __ATOMIC_SEQ_CST);
    if (weak)
        swapped ? wm_cpu_end_access(WM_CPU_UPDATE, nullptr) : wm_cpu_end_failed_cas(failure);
    return swapped;
}

template <class T> T wk_load(T *word, int order, wr_scope)
{
    T value;
    WM_ACCESS(word, order, WM_CPU_LOAD, &value, (__atomic_load(word, &value, order), 0));
    return value;
}

template <class T> void wk_store(T *word, T value, int order, wr_scope)
{
    WM_ACCESS(word, order, WM_CPU_STORE, nullptr, (__atomic_store(word, &value, order), 0));
}

#endif

template <class T> T wk_cas(T *word, T expected, T value, wr_scope scope)
{
#ifdef WK_CHECKED
    wk_swap_if(word, expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);
    return expected;
#else
    auto change = [=](T old) { return old == expected ? value : old; };
    return wk_update(word, change, __ATOMIC_RELAXED, scope);
#endif
}

/* Each takes the types that nvcc's does. They are templates, so that a file may define its own overload,
 * and so that only those in use are compiled. ../on_cpu/hip/hip_runtime.h adds what only HIP has. */
template <class T, class... Types> constexpr bool wk_is_among = (std::is_same_v<T, Types> || ...);
template <class T> constexpr bool wk_is_word = wk_is_among<T, int, unsigned>;
template <class T> constexpr bool wk_is_bits = wk_is_word<T> || wk_is_among<T, unsigned long long>;
template <class T> constexpr bool wk_is_ordered = wk_is_bits<T> || wk_is_among<T, long long>;
template <class T>
constexpr bool wk_is_summed =
    wk_is_bits<T> ||
    wk_is_among<T, float, double, wk_half<false>, wk_half<true>, wk_half2<false>, wk_half2<true>>;

/* clang-format off */
#define WK_ATOMIC_AS(name, scope, takes, result)                                                   \
    template <class T> T name(T *word, std::enable_if_t<takes, T> value)                           \
    { return wk_update(word, [=]([[maybe_unused]] T old) { return (T)(result); }, __ATOMIC_RELAXED, scope); }
#define WK_ATOMIC(name, takes, result)                                                             \
    WK_ATOMIC_AS(name, WR_DEVICE, (takes), result)                                                 \
    WK_ATOMIC_AS(name##_block, WR_BLOCK, (takes), result)                                          \
    WK_ATOMIC_AS(name##_system, WR_DEVICE, (takes), result)
#define WK_CAS(name, scope, takes)                                                                 \
    template <class T> T name(T *word, std::enable_if_t<(takes), T> expected, std::decay_t<T> value) \
    { return wk_cas(word, expected, value, scope); }

WK_ATOMIC(atomicAdd, wk_is_summed<T>, old + value)
WK_ATOMIC(atomicSub, wk_is_word<T>, old - value)
WK_ATOMIC(atomicExch, (wk_is_bits<T> || wk_is_among<T, float>), value)
WK_ATOMIC(atomicMin, wk_is_ordered<T>, value < old ? value : old)
WK_ATOMIC(atomicMax, wk_is_ordered<T>, old < value ? value : old)
WK_ATOMIC(atomicAnd, wk_is_ordered<T>, old & value)
WK_ATOMIC(atomicOr, wk_is_ordered<T>, old | value)
WK_ATOMIC(atomicXor, wk_is_ordered<T>, old ^ value)
WK_ATOMIC(atomicInc, (wk_is_among<T, unsigned>), old >= value ? 0 : old + 1)
WK_ATOMIC(atomicDec, (wk_is_among<T, unsigned>), old == 0 || old > value ? value : old - 1)
WK_CAS(atomicCAS, WR_DEVICE, (wk_is_bits<T> || wk_is_among<T, unsigned short>))
WK_CAS(atomicCAS_block, WR_BLOCK, wk_is_bits<T>)
WK_CAS(atomicCAS_system, WR_DEVICE, wk_is_bits<T>)

/* A vector's items are each added atomically. */
inline float2 atomicAdd(float2 *pair, float2 value) { return {atomicAdd(&pair->x, value.x), atomicAdd(&pair->y, value.y)}; }
inline float4 atomicAdd(float4 *four, float4 value) { return {atomicAdd(&four->x, value.x), atomicAdd(&four->y, value.y), atomicAdd(&four->z, value.z), atomicAdd(&four->w, value.w)}; }

namespace wk_hip {
template <class T> constexpr bool wk_is_more = wk_is_among<T, float, double, unsigned long>;
WK_ATOMIC(atomicAdd, (wk_is_among<T, unsigned long>), old + value)
WK_ATOMIC(atomicSub, (wk_is_more<T> || wk_is_among<T, unsigned long long>), old - value)
WK_ATOMIC(atomicExch, (wk_is_among<T, double, unsigned long>), value)
WK_ATOMIC(atomicMin, wk_is_more<T>, value < old ? value : old)
WK_ATOMIC(atomicMax, wk_is_more<T>, old < value ? value : old)
WK_ATOMIC(atomicAnd, (wk_is_among<T, unsigned long>), old & value)
WK_ATOMIC(atomicOr, (wk_is_among<T, unsigned long>), old | value)
WK_ATOMIC(atomicXor, (wk_is_among<T, unsigned long>), old ^ value)
WK_ATOMIC_AS(unsafeAtomicAdd, WR_DEVICE, true, old + value)
WK_CAS(atomicCAS, WR_DEVICE, wk_is_more<T>)
}
/* clang-format on */
