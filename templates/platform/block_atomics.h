/* Relaxed atomics on a block's shared memory, and adds to global memory whose old value is not
 * wanted. On cpu one worker runs all lanes of a block and switches between them only where it is
 * told to, so plain accesses to shared memory are atomic. */
#ifndef WM_BLOCK_ATOMICS_H
#define WM_BLOCK_ATOMICS_H

#include "templates/platform/device.h"

/* Minima and maxima are unsigned. Pass an operation as a constant. */
typedef enum { WM_ADD, WM_MIN, WM_MAX, WM_AND, WM_OR, WM_XOR } wm_operation;

#define WM_APPLY(operation, a, b)                                                                  \
    ((operation) == WM_ADD   ? (a) + (b)                                                           \
     : (operation) == WM_MIN ? ((a) < (b) ? (a) : (b))                                             \
     : (operation) == WM_MAX ? ((a) > (b) ? (a) : (b))                                             \
     : (operation) == WM_AND ? (a) & (b)                                                           \
     : (operation) == WM_OR  ? (a) | (b)                                                           \
                             : (a) ^ (b))

/* clang-format off */
#ifdef WM_PLATFORM_CPU
#define WM_SHARED_APPLY(operation, word, value) (*(word) = WM_APPLY(operation, *(word), value))
#define WM_SHARED_ADD(word, value) (*(word) += (value))

WM_DEVICE uint32_t wm_shared_cas32(uint32_t *word, uint32_t expected, uint32_t value)
{
    uint32_t old = *word;
    *word = old == expected ? value : old;
    return old;
}

WM_DEVICE uint32_t wm_shared_load32(const uint32_t *word) { return *word; }
WM_DEVICE void wm_bump32(uint32_t *word, uint32_t by) { wm_add32(word, by, WM_RELAXED); }
WM_DEVICE void wm_bump64(uint64_t *word, uint64_t by) { wm_add64(word, by, WM_RELAXED); }
#else
#define WM_SHARED_APPLY(operation, word, value) \
    ((operation) == WM_ADD   ? atomicAdd(word, value) \
     : (operation) == WM_MIN ? atomicMin(word, value) \
     : (operation) == WM_MAX ? atomicMax(word, value) \
     : (operation) == WM_AND ? atomicAnd(word, value) \
     : (operation) == WM_OR  ? atomicOr(word, value) \
                             : atomicXor(word, value))
#define WM_SHARED_ADD(word, value) atomicAdd(word, value)

WM_DEVICE uint32_t wm_shared_cas32(uint32_t *word, uint32_t expected, uint32_t value)
{
    return atomicCAS(word, expected, value);
}

WM_DEVICE uint32_t wm_shared_load32(const uint32_t *word) { return *(const volatile uint32_t *)word; }
WM_DEVICE void wm_bump32(uint32_t *word, uint32_t by) { atomicAdd(word, by); }
WM_DEVICE void wm_bump64(uint64_t *word, uint64_t by) { atomicAdd((unsigned long long *)word, by); }
#endif

WM_DEVICE void wm_shared_add_float(float *word, float value) { WM_SHARED_ADD(word, value); }
WM_DEVICE void wm_shared_add_double(double *word, double value) { WM_SHARED_ADD(word, value); }
/* clang-format on */

/* Returns the old value. */
WM_DEVICE uint32_t wm_shared_fetch_add32(uint32_t *word, uint32_t value)
{
#ifdef WM_PLATFORM_CPU
    return (*word += value) - value;
#else
    return atomicAdd(word, value);
#endif
}

WM_DEVICE void wm_bump_double(double *word, double by)
{
#ifdef WM_PLATFORM_CPU
    double old, sum;
    __atomic_load(word, &old, __ATOMIC_RELAXED);
    do
        sum = old + by;
    while (!__atomic_compare_exchange(word, &old, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
#else
    atomicAdd(word, by);
#endif
}

WM_DEVICE void wm_shared_apply32(wm_operation operation, uint32_t *word, uint32_t value)
{
    (void)WM_SHARED_APPLY(operation, word, value);
}

WM_DEVICE void wm_shared_apply64(wm_operation operation, uint64_t *word, uint64_t value)
{
    (void)WM_SHARED_APPLY(operation, (unsigned long long *)word, (unsigned long long)value);
}

#endif
