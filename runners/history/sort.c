#include "runners/history/sort.h"

#include <string.h>

#include "runners/common/point.h"

enum { DIGIT_BITS = 11, MOST_DIGITS = 1 << DIGIT_BITS, SHORT_LIST = 24 };

wm_keyed wm_keyed_new(size_t room)
{
    uint64_t *keys = wm_host_alloc(room * sizeof(uint64_t));
    return (wm_keyed){keys, wm_host_alloc(room * sizeof(uint32_t)), 0};
}

static wm_keyed part_of(const wm_keyed *list, size_t start, size_t count)
{
    return (wm_keyed){list->keys + start, list->items + start, count};
}

static void insertion_sort(wm_keyed list)
{
    for (size_t i = 1; i < list.count; i++) {
        uint64_t key = list.keys[i];
        uint32_t item = list.items[i];
        size_t place = i;
        for (; place > 0 && list.keys[place - 1] > key; place--) {
            list.keys[place] = list.keys[place - 1];
            list.items[place] = list.items[place - 1];
        }
        list.keys[place] = key;
        list.items[place] = item;
    }
}

/* Splits the list by the highest bits in which its keys differ, and sorts each part. The parts soon
 * fit the cache, which those of a sort from the lowest digit never do. */
static void sort(wm_keyed list, const wm_keyed *spare)
{
    if (list.count <= SHORT_LIST) {
        insertion_sort(list);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < list.count; i++)
        varying |= list.keys[i] ^ list.keys[0];
    if (!varying)
        return;
    unsigned bits = list.count < MOST_DIGITS ? 6 : DIGIT_BITS, digits = 1u << bits;
    unsigned width = 64 - (unsigned)__builtin_clzll(varying),
             shift = width > bits ? width - bits : 0;
    uint32_t next[MOST_DIGITS], total = 0;
    memset(next, 0, digits * sizeof *next);
    for (size_t i = 0; i < list.count; i++)
        next[list.keys[i] >> shift & (digits - 1)]++;
    for (size_t digit = 0; digit < digits; digit++) {
        total += next[digit];
        next[digit] = total - next[digit];
    }
    for (size_t i = 0; i < list.count; i++) {
        uint32_t place = next[list.keys[i] >> shift & (digits - 1)]++;
        spare->keys[place] = list.keys[i];
        spare->items[place] = list.items[i];
    }
    memcpy(list.keys, spare->keys, list.count * sizeof *list.keys);
    memcpy(list.items, spare->items, list.count * sizeof *list.items);
    for (size_t digit = 0, start = 0; digit < digits; start = next[digit++])
        sort(part_of(&list, start, next[digit] - start), spare);
}

void wm_keyed_sort(wm_keyed *list)
{
    size_t mark = wm_mark();
    wm_keyed spare = wm_keyed_new(list->count);
    sort(*list, &spare);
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
