/* The memory of a search by levels. */
#ifndef WM_ABI_FRONTIER_H
#define WM_ABI_FRONTIER_H

#include <stddef.h>
#include <stdint.h>

/* A word that is not 0 once a frontier has outgrown the capacity, and three counters, far apart. */
enum { WM_OVERFLOW_WORD = 0, WM_COUNTER_STRIDE = 512, WM_COUNTER_WORDS = 4 * WM_COUNTER_STRIDE };
/* The entries of a level that each block sends the quick way, and the most blocks. */
enum { WM_STAGE = 64, WM_MOST_LEVEL_BLOCKS = 2048 };

typedef struct {
    uint64_t *control; /* the counters, then the staged entries; zeroed before each search */
    uint32_t *entries; /* the others, of two levels */
    uint32_t capacity; /* of those, in one level */
    uint32_t entries_per_wave; /* in a narrow level; from 1 to the number of its lanes */
} wm_frontiers;

/* An entry is its item and two more 32-bit words. */
static inline size_t wm_control_bytes(unsigned blocks, unsigned entry_words)
{
    return (WM_COUNTER_WORDS + (size_t)2 * blocks * WM_STAGE * entry_words) * sizeof(uint64_t);
}

#endif
