#include "runners/history/sort.h"

#include <string.h>

#include "runners/common/point.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

wm_keyed wm_keyed_new(size_t room)
{
    uint64_t *keys = wm_host_alloc(room * sizeof(uint64_t));
    return (wm_keyed){keys, wm_host_alloc(room * sizeof(uint32_t)), 0};
}

static void distribute(wm_keyed *to, const wm_keyed *from, unsigned shift)
{
    uint32_t next[DIGITS] = {0}, total = 0;
    for (size_t i = 0; i < from->count; i++)
        next[from->keys[i] >> shift & (DIGITS - 1)]++;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        total += next[digit];
        next[digit] = total - next[digit];
    }
    for (size_t i = 0; i < from->count; i++) {
        uint32_t place = next[from->keys[i] >> shift & (DIGITS - 1)]++;
        to->keys[place] = from->keys[i];
        to->items[place] = from->items[i];
    }
    to->count = from->count;
}

void wm_keyed_sort(wm_keyed *list)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < list->count; i++)
        varying |= list->keys[i] ^ list->keys[0];
    size_t mark = wm_mark();
    wm_keyed from = *list, to = wm_keyed_new(list->count);
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if (!(varying >> shift & (DIGITS - 1)))
            continue;
        distribute(&to, &from, shift);
        wm_keyed sorted = to;
        to = from;
        from = sorted;
    }
    if (from.keys != list->keys) {
        memcpy(list->keys, from.keys, list->count * sizeof *list->keys);
        memcpy(list->items, from.items, list->count * sizeof *list->items);
    }
    wm_release_to(mark);
}

size_t wm_keyed_below(const wm_keyed *list, uint64_t key)
{
    /* Free of branches that depend on the keys, since those cannot be predicted. */
    size_t low = 0, span = list->count;
    for (; span > 1; span -= span / 2)
        low += list->keys[low + span / 2 - 1] < key ? span / 2 : 0;
    return low + (span == 1 && list->keys[low] < key);
}
