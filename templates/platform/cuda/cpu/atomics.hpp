/* The atomic functions. Each is relaxed, as on a GPU, and is a place where lanes may be switched. */
#pragma once

#include "templates/platform/cuda/cpu/language.hpp"

/* Keeps a value from taking part in deducing its word's type. */
template <class T> struct wk_exactly {
    typedef T type;
};

/* Returns what the word held before. */
template <class T, class Change> T wk_update(T *word, Change change, int order = __ATOMIC_RELAXED)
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

/* clang-format off */
#define WK_ATOMIC_AS(name, result)                                                                 \
    template <class T> T name(T *word, typename wk_exactly<T>::type value)                         \
    { return wk_update(word, [=]([[maybe_unused]] T old) { return (T)(result); }); }
#define WK_ATOMIC(name, result)                                                                    \
    WK_ATOMIC_AS(name, result) WK_ATOMIC_AS(name##_block, result) WK_ATOMIC_AS(name##_system, result)

WK_ATOMIC(atomicAdd, old + value)
WK_ATOMIC(atomicSub, old - value)
WK_ATOMIC(atomicExch, value)
WK_ATOMIC(atomicMin, value < old ? value : old)
WK_ATOMIC(atomicMax, old < value ? value : old)
WK_ATOMIC(atomicAnd, old & value)
WK_ATOMIC(atomicOr, old | value)
WK_ATOMIC(atomicXor, old ^ value)
WK_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
WK_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
WK_ATOMIC_AS(unsafeAtomicAdd, old + value)
/* clang-format on */

template <class T>
T atomicCAS(T *word, typename wk_exactly<T>::type expected, typename wk_exactly<T>::type value)
{
    return wk_update(word, [=](T old) { return old == expected ? value : old; });
}
#define atomicCAS_block atomicCAS
#define atomicCAS_system atomicCAS
