#include "runners/user_kernel/races/order.h"

#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"
#include "runners/user_kernel/races/pages.h"

/* A clock has a part for each thread, warp and block: all that it did before that time. */
enum {
    FIRST_WARP = WR_MAX_BLOCK_SIZE,
    WHOLE_BLOCK = FIRST_WARP + 32,
    PART_BITS = WR_THREAD_BITS + 1
};
enum { MAX_TIME = 1 << 28, ANY_BLOCK = 0 };

/* What the strong stores to a word have released, to one block or to any. */
typedef struct {
    const void *word;
    unsigned block;
    wr_clock clock;
} release;

wr_timeline wr_time;
static release *releases;
static size_t release_count, release_room;

static uint64_t part(unsigned block, unsigned within)
{
    return (uint64_t)block << PART_BITS | within;
}

bool wr_covers(wr_clock clock, wr_record record)
{
    unsigned block = wr_block_of(record);
    uint32_t time = wr_time_of(record);
    return clock && (time < wr_clock_part(clock, part(block, WHOLE_BLOCK)) ||
                     time < wr_clock_part(clock, part(block, wr_thread_of(record))) ||
                     time < wr_clock_part(clock, part(block, FIRST_WARP + wr_warp_of(record))));
}

bool wr_is_learnt(wr_record record, bool bypasses_caches)
{
    const wr_view *own = &wr_self->view, *blocks = &wr_self->block->view;
    return wr_covers(own->acquired, record) || wr_covers(blocks->acquired, record) ||
           (bypasses_caches && (wr_covers(own->seen, record) || wr_covers(blocks->seen, record)));
}

uint32_t wr_tick(const wr_block *block)
{
    if (wr_time.now + 1 == MAX_TIME)
        wr_stop();
    wr_time.block_at[++wr_time.now] = block ? block->number : 0;
    return wr_time.now;
}

void wr_order_all(wr_block *const *resident, size_t count)
{
    if (!wr_time.block_at)
        wr_time.block_at = wr_pages(MAX_TIME * sizeof *wr_time.block_at);
    bool is_alone = wr_time.horizon == wr_time.launched;
    wr_time.launched = wr_tick(NULL);
    wr_time.horizon = is_alone ? wr_time.launched : wr_time.horizon;
    wr_reset_clocks(part(wr_the_launch.blocks, WHOLE_BLOCK));
    free(releases);
    releases = NULL;
    release_count = release_room = 0;
    for (size_t i = 0; i < count; i++) {
        resident[i]->view = (wr_view){0};
        resident[i]->before_barrier = resident[i]->before_barrier_time = 0;
        for (unsigned t = 0; t < wr_the_launch.block_size; t++)
            resident[i]->threads[t].view = (wr_view){0};
    }
}

static bool is_empty(const wr_view *view)
{
    return !view->has_listened && !view->fenced[WR_BLOCK];
}

static void merge(wr_view *into, const wr_view *view)
{
    into->has_listened |= view->has_listened;
    wr_join(&into->acquired, view->acquired);
    wr_join(&into->seen, view->seen);
    for (unsigned scope = WR_BLOCK; scope <= WR_DEVICE; scope++) {
        wr_join(&into->acquirable[scope], view->acquirable[scope]);
        wr_join(&into->fenced[scope], view->fenced[scope]);
    }
}

void wr_order_block(wr_block *block)
{
    block->passed = wr_tick(block);
    for (wr_thread *at = block->threads; at < block->threads + wr_the_launch.block_size; at++) {
        at->store_site = 0;
        if (!is_empty(&at->view)) {
            merge(&block->view, &at->view);
            at->view = (wr_view){0};
        }
    }
}

static void note_meeting(wr_warp *warp, uint64_t lanes, uint32_t time)
{
    uint32_t met[64] = {0};
    unsigned width = wr_the_plan.wave_size;
    if (!warp->met)
        warp->met = wm_allocated(calloc(width, sizeof *warp->met));
    WR_EACH_LANE(i, lanes)
    for (unsigned other = 0; other < width; other++)
        met[other] = warp->met[i][other] > met[other] ? warp->met[i][other] : met[other];
    WR_EACH_LANE(i, lanes)
    met[i] = time;
    WR_EACH_LANE(i, lanes)
    memcpy(warp->met[i], met, width * sizeof *met);
}

void wr_order_lanes(wr_warp *warp, uint64_t lanes)
{
    uint32_t time = wr_tick(warp->lanes->block);
    wr_view all = {0};
    if (lanes == warp->alive)
        warp->synced = time;
    else
        note_meeting(warp, lanes, time);
    WR_EACH_LANE(i, lanes)
    if (!is_empty(&warp->lanes[i].view))
        merge(&all, &warp->lanes[i].view);
    WR_EACH_LANE(i, is_empty(&all) ? 0 : lanes)
    warp->lanes[i].view = all;
}

/* All that comes before the running thread's next access. */
static wr_clock past(void)
{
    wr_thread *self = wr_self;
    wr_block *block = self->block;
    const wr_warp *warp = self->warp;
    unsigned thread = self->place.thread_in_block, lane = self->place.lane;
    if (block->before_barrier_time != block->passed) {
        block->before_barrier_time = block->passed;
        block->before_barrier =
            wr_clock_raised(block->view.acquired, part(block->number, WHOLE_BLOCK), block->passed);
    }
    wr_clock all = self->view.acquired;
    wr_join(&all, block->before_barrier);
    if (warp->synced > block->passed) {
        unsigned within = FIRST_WARP + (unsigned)(warp - block->warps);
        all = wr_clock_raised(all, part(block->number, within), warp->synced);
    }
    for (unsigned other = 0; warp->met && other < self->place.wave_size; other++)
        if (warp->met[lane][other] > block->passed)
            all = wr_clock_raised(all, part(block->number, thread - lane + other),
                                  warp->met[lane][other]);
    return wr_clock_raised(all, part(block->number, thread), wr_tick(block));
}

static bool acquires(int order)
{
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases_past(int order)
{
    return order == __ATOMIC_RELEASE || order == __ATOMIC_ACQ_REL || order == __ATOMIC_SEQ_CST;
}

void wr_fence(int order, wr_scope scope)
{
    wr_thread *self = wr_self;
    if (!self)
        return;
    for (unsigned reach = WR_BLOCK; acquires(order) && reach <= scope; reach++) {
        wr_join(&self->view.acquired, self->view.acquirable[reach]);
        wr_join(&self->view.acquired, self->block->view.acquirable[reach]);
    }
    if (!releases_past(order))
        return;
    self->view.fenced[scope] = self->view.fenced[WR_BLOCK] = past();
    self->follows_fence = !self->has_just_locked;
    self->has_just_locked = false;
}

static release *slot_for(const void *word, unsigned block)
{
    size_t slot = ((uintptr_t)word + ((uint64_t)block << 40)) * 0x9E3779B97F4A7C15u >> 32;
    for (;; slot++) {
        release *at = &releases[slot & (release_room - 1)];
        if (!at->word || (at->word == word && at->block == block))
            return at;
    }
}

static void add_release(const void *word, unsigned block, wr_clock clock)
{
    if (2 * release_count >= release_room) {
        release *old = releases;
        size_t old_room = release_room;
        release_room = old_room ? 4 * old_room : 256;
        releases = wm_allocated(calloc(release_room, sizeof *releases));
        for (size_t i = 0; i < old_room; i++)
            if (old[i].word)
                *slot_for(old[i].word, old[i].block) = old[i];
        free(old);
    }
    release *at = slot_for(word, block);
    release_count += !at->word;
    at->word = word;
    at->block = block;
    wr_join(&at->clock, clock);
}

/* No other block can see a word of shared memory, and the next to take its place must not. */
static wr_scope reach_of(const void *word, wr_scope scope)
{
    const wr_region *region = wr_region_near(word);
    return region && region->space == WR_SHARED ? WR_BLOCK : scope;
}

void wr_observe(const void *word, int order, wr_scope scope, bool takes_lock)
{
    wr_view *view = &wr_self->view;
    view->has_listened = true;
    for (unsigned reach = WR_BLOCK; release_count && reach <= reach_of(word, scope); reach++) {
        wr_clock found =
            slot_for(word, reach == WR_BLOCK ? wr_self->block->number : ANY_BLOCK)->clock;
        wr_join(acquires(order) ? &view->acquired : &view->acquirable[reach], found);
        if (!takes_lock && !acquires(order))
            wr_join(&view->seen, found);
    }
}

void wr_publish(const void *word, int order, wr_scope scope)
{
    wr_block *block = wr_self->block;
    wr_clock own = releases_past(order) ? past() : 0;
    wr_the_launch.facts[block->number].signalled_at = wr_time.now;
    for (unsigned reach = WR_BLOCK; reach <= reach_of(word, scope); reach++) {
        wr_clock released = own;
        wr_join(&released, wr_self->view.fenced[reach]);
        wr_join(&released, block->view.fenced[reach]);
        if (released)
            add_release(word, reach == WR_BLOCK ? block->number : ANY_BLOCK, released);
    }
}

void wr_signal(const void *word)
{
    wr_publish(word, __ATOMIC_RELEASE, WR_BLOCK);
    wr_the_launch.events++;
}

void wr_await(const void *word)
{
    wr_observe(word, __ATOMIC_ACQUIRE, WR_BLOCK, false);
}
