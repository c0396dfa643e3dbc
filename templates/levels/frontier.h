/* Work by levels, with no queue: all blocks run one frontier, write the next, and meet at a
 * barrier. They must all be resident.
 *
 * An entry is a range of indices with an item of 32-bit words. Long ranges are cut as they are added,
 * so that waves share them.
 *
 * A block stages its first entries of a level in shared memory. Its arrival at the barrier tells it
 * where they go, and each of their words is stored beside the level's number, for which a reader
 * waits. A narrow level thus needs one atomic a block, and no fence. Further entries go to a plain
 * array, at places that each wave takes. */
#ifndef WF_FRONTIER_H
#define WF_FRONTIER_H

#include "templates/abi/frontier.h"
#include "templates/levels/standalone.h"
#include "templates/platform/shared_words.h"

enum { WF_LONGEST = 128, WF_ITEM_WORDS = 5, WF_ENTRY_WORDS = WF_ITEM_WORDS + 2 };
/* A gate counts plain entries, above them staged ones, and above those the blocks that arrive. */
enum { WF_STAGED_SHIFT = 34, WF_ARRIVAL_SHIFT = 52 };

/* Its first index, its length, and then its item. */
typedef struct {
    uint32_t word[WF_ENTRY_WORDS];
} wf_entry;

/* A block's. */
typedef struct {
    uint32_t stage[WF_ENTRY_WORDS][WM_STAGE];
    uint64_t gate_before[2]; /* where each gate stood before its present use */
    uint32_t added;          /* entries, in this level */
    uint32_t staged, plain;  /* the entries of all blocks that make the level */
} wf_local;

/* A thread's view of the level that is run. */
typedef struct {
    wm_frontiers all;
    unsigned words; /* of an entry; a constant */
    uint32_t depth; /* the first frontier's is 0 */
    uint32_t staged, entries;
    uint32_t plain_before; /* plain entries of all levels so far */
    uint32_t next, per_wave;
} wf_level;

/* Places that a wave has taken: from `stage` on while those last, and then from `plain` on. */
typedef struct {
    uint32_t stage, plain;
} wf_places;

WM_DEVICE wf_local *wf_block(void)
{
    WM_SHARED(wf_local, local, 1);
    return local;
}

/* Counters 0 and 1 are the gates of even and odd levels, and 2 gives places in the plain array. They
 * are never cleared. */
WM_DEVICE uint64_t *wf_counter(const wf_level *level, unsigned which)
{
    return &level->all.control[(which + 1) * WM_COUNTER_STRIDE];
}

/* Word w of a staged entry of that depth. */
WM_DEVICE uint64_t *wf_staged_word(const wf_level *level, uint32_t depth, uint32_t place,
                                   unsigned w)
{
    return level->all.control + (WM_COUNTER_WORDS + (2 * place + depth % 2) * level->words) + w;
}

WM_DEVICE uint32_t *wf_plain_word(const wf_level *level, uint32_t depth, uint32_t place, unsigned w)
{
    return level->all.entries + (size_t)(depth % 2 * level->words + w) * level->all.capacity +
           place;
}

/* All threads call this first. The entries that are then added make the level of depth 0. */
WM_DEVICE wf_level wf_begin(wm_frontiers all, unsigned item_words)
{
    wf_level level = {all, item_words + 2, UINT32_MAX, 0, 0, 0, 0, 0};
    wf_local *local = wf_block();
    if (wm_thread_in_block() == 0)
        local->gate_before[0] = local->gate_before[1] = local->added = local->plain = 0;
    wm_barrier(); /* that comes before the first entry is counted */
    return level;
}

/* A whole wave takes places in the next frontier. */
WM_DEVICE wf_places wf_reserve(const wf_level *level, uint32_t count)
{
    wf_places places = {0, 0};
    if (wm_lane() == 0)
        places.stage = wm_local_add(&wf_block()->added, count);
    places.stage = wm_shuffle32(wm_full_wave(), places.stage, 0);
    uint32_t staged = places.stage < WM_STAGE ? WM_STAGE - places.stage : 0;
    if (count > staged) {
        if (wm_lane() == 0)
            places.plain = (uint32_t)wm_add64(wf_counter(level, 2), count - staged, WM_RELAXED);
        places.plain = wm_shuffle32(wm_full_wave(), places.plain, 0) - level->plain_before - staged;
    }
    return places;
}

/* Writes the entry of place `rank` among those. */
WM_DEVICE void wf_put(const wf_level *level, wf_places places, uint32_t rank, const wf_entry *entry)
{
    if (places.stage + rank < WM_STAGE) {
        WM_UNROLL
        for (unsigned w = 0; w < WF_ENTRY_WORDS; w++)
            if (w < level->words)
                wf_block()->stage[w][places.stage + rank] = entry->word[w];
    } else if (places.plain + rank < level->all.capacity) { /* else wf_wait() reports it */
        WM_UNROLL
        for (unsigned w = 0; w < WF_ENTRY_WORDS; w++)
            if (w < level->words)
                *wf_plain_word(level, level->depth + 1, places.plain + rank, w) = entry->word[w];
    }
}

/* A whole wave adds one entry of any length. */
WM_DEVICE void wf_add_long(const wf_level *level, wf_entry entry)
{
    uint32_t first = entry.word[0], length = entry.word[1];
    uint32_t pieces = length ? (length - 1) / WF_LONGEST + 1 : 0;
    wf_places places = wf_reserve(level, pieces);
    for (uint32_t piece = wm_lane(); piece < pieces; piece += wm_wave_size()) {
        uint32_t left = length - piece * WF_LONGEST;
        entry.word[0] = first + piece * WF_LONGEST;
        entry.word[1] = left < WF_LONGEST ? left : (uint32_t)WF_LONGEST;
        wf_put(level, places, piece, &entry);
    }
}

WM_DEVICE uint32_t wf_staged_in(uint64_t gate)
{
    return (uint32_t)(gate >> WF_STAGED_SHIFT) & ((1u << (WF_ARRIVAL_SHIFT - WF_STAGED_SHIFT)) - 1);
}

/* A whole wave arrives for its block, and stores the staged entries. */
WM_DEVICE void wf_arrive(const wf_level *level, uint64_t gate_before)
{
    wf_local *local = wf_block();
    uint32_t added = local->added, staged = added < WM_STAGE ? added : (uint32_t)WM_STAGE,
             first = 0;
    if (wm_lane() == 0) {
        /* Releases the block's writing and reading of plain entries to all blocks. */
        if (added > staged || local->plain)
            wm_fence(WM_RELEASE);
        uint64_t arrival = (uint64_t)1 << WF_ARRIVAL_SHIFT | (uint64_t)staged << WF_STAGED_SHIFT |
                           (added - staged);
        first = wf_staged_in(wm_add64(wf_counter(level, level->depth % 2), arrival, WM_RELAXED) -
                             gate_before);
    }
    first = wm_shuffle32(wm_full_wave(), first, 0);
    for (uint32_t place = wm_lane(); place < staged; place += wm_wave_size()) {
        WM_UNROLL
        for (unsigned w = 0; w < WF_ENTRY_WORDS; w++)
            if (w < level->words)
                wm_store64(wf_staged_word(level, level->depth, first + place, w),
                           (uint64_t)(level->depth + 1) << 32 | local->stage[w][place], WM_RELAXED);
    }
}

/* One thread of each block waits for all blocks. */
WM_DEVICE void wf_wait(const wf_level *level, uint64_t gate_before)
{
    wf_local *local = wf_block();
    uint64_t *counter = wf_counter(level, level->depth % 2), gate;
    wm_wait wait = wm_wait_begin();
    while ((gate = wm_load64(counter, WM_RELAXED) - gate_before) >> WF_ARRIVAL_SHIFT < wm_blocks())
        wm_wait_pause(&wait, 0);
    wm_wait_end(&wait);
    uint64_t plain = gate & (((uint64_t)1 << WF_STAGED_SHIFT) - 1);
    if (plain || local->plain)
        wm_fence(WM_ACQUIRE); /* acquires, through the gate, all blocks' use of plain entries */
    bool fits = plain <= level->all.capacity;
    if (!fits)
        wm_store64(&level->all.control[WM_OVERFLOW_WORD], plain, WM_RELAXED);
    local->staged = fits ? wf_staged_in(gate) : 0;
    local->plain = fits ? (uint32_t)plain : 0;
    local->gate_before[level->depth % 2] = gate_before + gate;
    local->added = 0;
}

/* Neighbouring waves are on different compute units, so that a narrow level is spread out. */
WM_DEVICE uint32_t wf_wave(void)
{
    return wm_thread_in_block() / wm_wave_size() * wm_blocks() + wm_block();
}

WM_DEVICE uint32_t wf_waves(void)
{
    return WF_BLOCK_SIZE / wm_wave_size() * wm_blocks();
}

/* All threads of the grid call this. False when the frontier is empty, or did not fit. */
WM_DEVICE bool wf_next_level(wf_level *level)
{
    uint64_t gate_before = wf_block()->gate_before[++level->depth % 2];
    wm_barrier(); /* the block's entries come before its arrival */
    if (wm_thread_in_block() < wm_wave_size()) {
        wf_arrive(level, gate_before);
        wm_enter_branch(wm_lane() == 0);
        if (wm_lane() == 0)
            wf_wait(level, gate_before);
        wm_leave_branch();
    }
    wm_barrier(); /* the wait comes before the block's loads */
    level->staged = wf_block()->staged;
    level->entries = level->staged + wf_block()->plain;
    level->plain_before += wf_block()->plain;
    level->per_wave = level->all.entries_per_wave;
    if (level->entries > level->per_wave * wf_waves()) {
        uint32_t even = (level->entries - 1) / wf_waves() + 1;
        level->per_wave = even < wm_wave_size() ? even : wm_wave_size();
    }
    level->next = wf_wave() * level->per_wave;
    return level->entries > 0;
}

/* After wf_next_level() has said false, entries may be added for a further level, unless this. */
WM_DEVICE bool wf_has_overflowed(const wf_level *level)
{
    return wm_load64(&level->all.control[WM_OVERFLOW_WORD], WM_RELAXED) != 0;
}

WM_DEVICE wf_entry wf_get(const wf_level *level, uint32_t place)
{
    wf_entry entry = {{0}};
    if (place >= level->staged) {
        WM_UNROLL
        for (unsigned w = 0; w < WF_ENTRY_WORDS; w++)
            if (w < level->words)
                entry.word[w] = *wf_plain_word(level, level->depth, place - level->staged, w);
        return entry;
    }
    wm_wait wait = wm_wait_begin();
    for (;; wm_wait_pause(&wait, 0)) {
        bool arrived = true;
        WM_UNROLL
        for (unsigned w = 0; w < WF_ENTRY_WORDS; w++) {
            if (w < level->words) {
                uint64_t word =
                    wm_load64(wf_staged_word(level, level->depth, place, w), WM_RELAXED);
                entry.word[w] = (uint32_t)word;
                arrived &= word >> 32 == level->depth + 1;
            }
        }
        if (arrived)
            break;
    }
    wm_wait_end(&wait);
    return entry;
}

#endif
