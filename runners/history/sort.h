/* Lists of operation indices, sorted by a 64-bit key. */
#ifndef WM_SORT_H
#define WM_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *keys;
    uint32_t *items;
    size_t count;
} wm_keyed;

/* An empty list with that much room, which lasts as wm_host_alloc()'s memory does. */
wm_keyed wm_keyed_new(size_t room);

static inline void wm_keyed_add(wm_keyed *list, uint64_t key, size_t item)
{
    list->keys[list->count] = key;
    list->items[list->count++] = (uint32_t)item;
}

/* Stable, and linear in the count. */
void wm_keyed_sort(wm_keyed *list);
/* How many keys of a sorted list are less than `key`. */
size_t wm_keyed_below(const wm_keyed *list, uint64_t key);

#endif
