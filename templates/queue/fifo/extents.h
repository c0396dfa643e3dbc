/* Lets one text of a queue serve a capacity that is compiled in, and one that is chosen at run time.
 *
 * For the second, `make export` copies the queue with WQ_RUN_TIME as 1 and WQ_CAPACITY as a variable
 * (gen/families/queue/sized.lua). An array is then declared with one element, and whatever follows
 * it lies further on by the array's growth. */
#ifndef WQ_EXTENTS_H
#define WQ_EXTENTS_H

#include "templates/platform/device.h"

#ifndef WQ_RUN_TIME
#define WQ_RUN_TIME 0
#endif

#if WQ_RUN_TIME
#define WQ_EXTENT(count) 1
#define WQ_PAST(pointer, growth) ((WM_TYPE_OF((pointer) + 0))((char *)(pointer) + (growth)))
#define WQ_SIZE_OF(type, growth) (sizeof(type) + (growth))
#else
#define WQ_EXTENT(count) (count)
#define WQ_PAST(pointer, growth) (pointer)
#define WQ_SIZE_OF(type, growth) sizeof(type)
#endif

#define WQ_GROWTH(type, count)                                                                     \
    ((sizeof(type) * (count) + WM_APART_BYTES - 1) / WM_APART_BYTES * WM_APART_BYTES)

/* The tickets among which the values of a queue at rest lie. */
typedef struct {
    uint64_t first, count;
} wq_span;

#endif
