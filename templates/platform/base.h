/* The types and constants of the device vocabulary that are the same on every platform. */
#ifndef WM_BASE_H
#define WM_BASE_H

#include "templates/abi/standard.h"

/* Memory orders, as in C11, at device scope. Pass them as constants. */
typedef enum { WM_RELAXED, WM_ACQUIRE, WM_RELEASE, WM_ACQ_REL, WM_SEQ_CST } wm_order;

/* Keeps a busy word away from others. A line of its own is not enough: neighbouring lines share a
 * slice of the cache, and with it one rate of atomics. On an H100, two ticket counters 256 bytes
 * apart lose a fifth of their speed. A struct that uses this must be allocated on that boundary. */
#define WM_APART_BYTES 4096
#define WM_APART __attribute__((aligned(WM_APART_BYTES)))

#ifdef __cplusplus
#define WM_TYPE_OF(expression) decltype(expression)
#else
#define WM_TYPE_OF(expression) __typeof__(expression)
#endif

#ifdef __CUDACC_RTC__
#define WM_COPY(to, from, bytes) memcpy(to, from, bytes)
#else
#define WM_COPY(to, from, bytes) __builtin_memcpy(to, from, bytes)
#endif

#define WM_UNUSED __attribute__((unused))
#define WM_RARELY(condition) __builtin_expect(!!(condition), 0)

/* Two words. wm_load_words() and wm_store_words() access each atomically, and `high` with the given
 * order. Where WM_HAS_PAIR is 1, wm_load_pair() and wm_store_pair() access both as one. */
typedef struct __attribute__((aligned(16))) {
    uint64_t low, high;
} wm_pair;

/* The dimensions of a grid or a block. Pass them as constants. */
typedef enum { WM_X, WM_Y, WM_Z } wm_dimension;

#endif
