/* A batch: the entries that a block runs together, in its shared memory.
 *
 * Its tasks are numbered through all its entries. One atomic add gives a new entry both its place
 * and its first task's number, and a small map leads from a task back to its entry, so that each
 * thread finds its task in constant time, however long or short the ranges are. */
#ifndef WL_BATCH_H
#define WL_BATCH_H

#include "templates/platform/shared_words.h"
#include "templates/worklist/parts/layout.h"

enum {
    WL_BATCH_WORDS = WL_LOCAL_BYTES / 2 / 8,
    WL_MOST_TASKS = 2 * WL_PARCEL, /* in a batch that is run; a larger one is shared */
    WL_RUNS = (WL_MOST_TASKS + WL_BLOCK_SIZE - 1) / WL_BLOCK_SIZE * WL_BLOCK_SIZE / 32,
    WL_LONGEST = WL_PARCEL < 256 ? WL_PARCEL : 256, /* range in a batch */
};

/* For a run of 32 tasks: those at which entries start, and the entry of its first. */
typedef struct __attribute__((aligned(8))) {
    uint32_t starts, owner;
} wl_run_map;

typedef struct {
    uint32_t fill;               /* the tasks, above the entries */
    uint32_t overflowed;         /* entries that were meant for it went to global memory */
    wl_run_map run[WL_RUNS + 1]; /* the last is for all tasks past the most that are run */
} wl_map;

/* A block's. Of three maps one is run, one filled and one cleared, so a batch needs one barrier. */
typedef struct {
    uint64_t words[2][WL_BATCH_WORDS]; /* word w of entry e is at w * wl_room() + e */
    wl_map maps[3];
} wl_batches;

/* Two places in those. */
typedef struct {
    unsigned map, words;
} wl_batch;

WM_DEVICE char *wl_batch_memory(void)
{
    WM_SHARED(wl_batches, batches, 1);
    return (char *)batches;
}

/* Map `which` of 3, with the words `which` of 2. */
WM_DEVICE wl_batch wl_batch_at(unsigned which)
{
    uint32_t words = WL_BATCH_WORDS * sizeof(uint64_t), map = sizeof(wl_map);
    wl_batch batch = {wm_local_place(wl_batch_memory(), 2 * words + which * map),
                      wm_local_place(wl_batch_memory(), which % 2 * words)};
    return batch;
}

WM_DEVICE wl_map *wl_map_of(wl_batch batch)
{
    return (wl_map *)wm_local_at(wl_batch_memory(), batch.map);
}

WM_DEVICE uint64_t *wl_words_of(wl_batch batch)
{
    return (uint64_t *)wm_local_at(wl_batch_memory(), batch.words);
}

WM_DEVICE unsigned wl_entries_in(wl_batch batch)
{
    return wl_map_of(batch)->fill & WL_LOW_MASK;
}

WM_DEVICE unsigned wl_tasks_in(wl_batch batch)
{
    return wl_map_of(batch)->fill >> WL_LOW_BITS;
}

/* How many entries fit. Their tasks must fit above WL_LOW_BITS. */
WM_DEVICE unsigned wl_room(unsigned words)
{
    return WL_BATCH_WORDS / words < 2048 ? WL_BATCH_WORDS / words : 2048;
}

WM_DEVICE uint64_t wl_range(uint32_t first, uint32_t length)
{
    return (uint64_t)length << 32 | first;
}

/* All threads of the block call this. The last, which are the likeliest to have no task, do it. */
WM_DEVICE void wl_map_clear(wl_map *map, unsigned thread)
{
    unsigned from_end = WL_BLOCK_SIZE - 1 - thread;
    WM_UNROLL
    for (unsigned first = 0; first < WL_RUNS; first += WL_BLOCK_SIZE)
        if (first + from_end < WL_RUNS)
            map->run[first + from_end].starts = 0;
    if (from_end == 0)
        map->fill = map->overflowed = 0;
}

/* Whether one more item from each thread might not fit. */
WM_DEVICE bool wl_is_crowded(wl_batch batch, unsigned words)
{
    unsigned room = wl_room(words);
    return wl_entries_in(batch) > (room > 2 * WL_BLOCK_SIZE ? room - WL_BLOCK_SIZE : room / 2);
}

/* Adds the entry's item with a range of 1 to WL_LONGEST. False if the batch is full. */
WM_DEVICE bool wl_batch_add(wl_batch batch, unsigned words, const wl_entry *entry, uint32_t first,
                            unsigned length)
{
    uint32_t growth = length << WL_LOW_BITS | 1,
             before = wm_local_add(&wl_map_of(batch)->fill, growth);
    unsigned place = before & WL_LOW_MASK, start = before >> WL_LOW_BITS;
    if (WM_RARELY(place >= wl_room(words))) {
        wm_local_add(&wl_map_of(batch)->fill, 0 - growth);
        return false;
    }
    unsigned mapped = start < 32 * WL_RUNS ? start : 32 * WL_RUNS;
    wm_local_or(&wl_map_of(batch)->run[mapped / 32].starts, 1u << mapped % 32);
    wl_words_of(batch)[place] = wl_range(first, start << WL_LOW_BITS | length);
    WM_UNROLL
    for (unsigned w = 1; w < WL_MOST_WORDS; w++)
        if (w < words)
            wl_words_of(batch)[w * wl_room(words) + place] = entry->word[w];
    unsigned run = (mapped + 31) / 32;
    if (32 * run < mapped + length)
        wm_local_store(&wl_map_of(batch)->run[run].owner, place);
    if (WM_RARELY(length > 32)) {
        WM_NO_UNROLL
        while (++run < WL_RUNS && 32 * run < mapped + length)
            wl_map_of(batch)->run[run].owner = place;
    }
    return true;
}

/* The number of an entry's first task. */
WM_DEVICE unsigned wl_batch_start(wl_batch batch, unsigned place)
{
    return (unsigned)(wl_words_of(batch)[place] >> (32 + WL_LOW_BITS));
}

WM_DEVICE wl_entry wl_batch_entry(wl_batch batch, unsigned words, unsigned place)
{
    wl_entry entry;
    WM_UNROLL
    for (unsigned w = 0; w < WL_MOST_WORDS; w++)
        entry.word[w] = w < words ? wl_words_of(batch)[w * wl_room(words) + place] : 0;
    entry.word[0] &= wl_range(~0u, WL_LOW_MASK);
    return entry;
}

/* The place of the entry that holds a task. */
WM_DEVICE unsigned wl_batch_owner(wl_batch batch, unsigned task)
{
    wl_run_map run = wl_map_of(batch)->run[task / 32];
    return run.owner + wm_count(run.starts & ((2u << task % 32) - 2));
}

#endif
