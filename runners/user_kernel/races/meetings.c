#include "runners/user_kernel/races/meetings.h"

#include <inttypes.h>
#include <stdio.h>

#include "runners/user_kernel/races/order.h"
#include "templates/abi/runtime_calls.h"

/* For each barrier, the time at which a block last passed it. */
static uint32_t passed_at[1 << WR_SITE_BITS];

static wr_words name_of(const wr_thread *thread)
{
    return wr_name_thread(thread->place.thread_in_block, thread->block->number);
}

static bool is_alive(const wr_thread *thread)
{
    return thread->warp->alive >> thread->place.lane & 1;
}

/* A thread may return before a barrier, but not go round it. That shows if it has made a store beyond the
 * barrier that the others then make too. In a loop, it may have come there through the barrier. */
static void look_for_bypass(wr_block *block, wr_site barrier)
{
    bool is_first_time = !passed_at[barrier] || passed_at[barrier] < wr_time.launched ||
                         wr_time.block_at[passed_at[barrier]] < block->number;
    unsigned size = wr_the_launch.block_size;
    for (unsigned t = 0; is_first_time && block->alive < size && t < size; t++) {
        wr_site store = block->threads[t].store_site;
        if (!is_alive(&block->threads[t]) && store && wr_site_precedes(barrier, store)) {
            block->bypass.barrier = barrier;
            block->bypass.store = store;
            block->bypass.thread = t;
            break;
        }
    }
    if (is_first_time)
        passed_at[barrier] = wr_time.now;
}

static void try_barrier(wr_block *block)
{
    if (!block->alive || block->at_barrier < block->alive)
        return;
    const wr_thread *first = NULL;
    for (wr_warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        WR_EACH_LANE(i, warp->at_barrier)
        {
            const wr_thread *thread = &warp->lanes[i];
            first = first ? first : thread;
            if (thread->site != first->site)
                wr_find("divergent barrier: %s waits at " WR_AT ", and %s at " WR_AT,
                        name_of(first).text, first->site, name_of(thread).text, thread->site);
        }
        warp->ready |= warp->at_barrier;
        warp->at_barrier = 0;
    }
    look_for_bypass(block, first ? first->site : 0);
    block->at_barrier = 0;
    block->last_dissent = block->dissent;
    block->dissent = false;
    wr_order_block(block);
}

bool wm_cpu_barrier(bool vote)
{
    wr_thread *self = wr_self;
    wr_warp *warp = self->warp;
    wr_before_switch();
    self->site = wr_exact_site(WR_FRAME);
    warp->at_barrier |= wr_own_bit();
    self->block->at_barrier++;
    self->block->dissent |= !vote;
    try_barrier(self->block);
    wr_park(warp->at_barrier & wr_own_bit() ? &warp->at_barrier : &warp->ready);
    return !self->block->last_dissent;
}

void wm_cpu_grid_barrier(void)
{
    wr_self->site = wr_exact_site(WR_FRAME);
    if (wr_the_launch.shape.independent)
        wr_find("a sync of the grid at " WR_AT " needs a cooperative launch", wr_self->site);
    uint64_t nowhere = 0;
    wr_self->block->waits_for_grid = true;
    wr_park(&nowhere);
}

static uint64_t lanes_holding(const wr_warp *warp, uint64_t members, uint64_t value)
{
    uint64_t holders = 0;
    WR_EACH_LANE(i, members)
    holders |= (uint64_t)(warp->lanes[i].value == value) << i;
    return holders;
}

static uint64_t shuffled(const wr_thread *reader, uint64_t members)
{
    if (reader->source < 64 && members >> reader->source & 1)
        return reader->warp->lanes[reader->source].value;
    char *text = wr_new_undefined(reader->site);
    if (text)
        snprintf(text, WR_TEXT,
                 "wrong mask: %s shuffles at " WR_AT " from lane %u, which takes no part",
                 name_of(reader).text, reader->site, reader->source);
    return wr_junk_at(reader->site) * 0x0101010101010101u;
}

/* Completes the operation of `group` if all its living lanes have arrived. Only a sync orders memory. */
static void try_collective(wr_warp *warp, uint64_t group)
{
    uint64_t members = group & warp->alive;
    if ((warp->collecting & members) != members)
        return;
    wm_cpu_operation operation = warp->lanes[__builtin_ctzll(members)].operation;
    WR_EACH_LANE(i, members)
    if (warp->lanes[i].group != group || warp->lanes[i].operation != operation)
        return;
    uint64_t votes = operation == WM_CPU_BALLOT ? lanes_holding(warp, members, 1) : 0;
    WR_EACH_LANE(i, members)
    {
        wr_thread *lane = &warp->lanes[i];
        lane->result = operation == WM_CPU_SHUFFLE ? shuffled(lane, members)
                       : operation == WM_CPU_MATCH ? lanes_holding(warp, members, lane->value)
                                                   : votes;
    }
    if (operation == WM_CPU_SYNC)
        wr_order_lanes(warp, members);
    warp->collecting &= ~members;
    warp->ready |= members;
}

uint64_t wm_cpu_collective(wm_cpu_operation operation, uint64_t group, uint64_t value,
                           unsigned source)
{
    wr_thread *self = wr_self;
    wr_warp *warp = self->warp;
    wr_before_switch();
    self->site = wr_exact_site(WR_FRAME);
    if (!(group & wr_own_bit()))
        wr_find("wrong mask: %s is lane %u, which its mask %#" PRIx64 " at " WR_AT " leaves out",
                name_of(self).text, self->place.lane, group, self->site);
    self->operation = operation;
    self->group = group;
    self->value = value;
    self->source = source;
    warp->collecting |= wr_own_bit();
    try_collective(warp, group);
    wr_park(warp->collecting & wr_own_bit() ? &warp->collecting : &warp->ready);
    return self->result;
}

static uint64_t gather(const wr_frame *frame)
{
    wr_self->site = wr_exact_site(frame);
    wr_park(&wr_self->warp->gathering);
    return wr_self->result;
}

uint64_t wm_cpu_active(void)
{
    return gather(WR_FRAME);
}

/* CUDA promises no more than the caller itself. */
uint64_t wr_converged(void)
{
    return wr_the_plan.lock_step ? gather(WR_FRAME) : wr_own_bit();
}

void wr_release_gathered(wr_warp *warp)
{
    while (warp->gathering) {
        wr_site site = warp->lanes[__builtin_ctzll(warp->gathering)].site;
        uint64_t group = 0;
        WR_EACH_LANE(i, warp->gathering)
        group |= (uint64_t)(warp->lanes[i].site == site) << i;
        WR_EACH_LANE(i, group)
        warp->lanes[i].result = group;
        warp->gathering &= ~group;
        warp->ready |= group;
    }
}

void wr_find_deadlock(const wr_block *block)
{
    for (const wr_warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        WR_EACH_LANE(i, warp->collecting)
        {
            const wr_thread *waiter = &warp->lanes[i];
            WR_EACH_LANE(k, waiter->group & warp->alive)
            {
                const wr_thread *other = &warp->lanes[k];
                if (!(warp->collecting >> k & 1) || other->group != waiter->group ||
                    other->operation != waiter->operation)
                    wr_find("wrong mask: %s waits at " WR_AT " for the lanes %#" PRIx64
                            ", but %s waits at " WR_AT "%s",
                            name_of(waiter).text, waiter->site, waiter->group, name_of(other).text,
                            other->site, other->site == waiter->site ? " with another mask" : "");
            }
        }
    }
    wr_give_up("its threads wait for each other");
}

void wr_thread_main(void)
{
    wr_thread_began();
    wr_the_launch.entry(wr_the_launch.args);
    wr_before_switch();
    wr_thread *self = wr_self;
    wr_warp *warp = self->warp;
    wr_block *block = self->block;
    if (block->bypass.store && self->store_site == block->bypass.store)
        wr_find("divergent barrier: %s waits at " WR_AT
                ", which %s goes round on its way to " WR_AT,
                name_of(self).text, block->bypass.barrier,
                name_of(&block->threads[block->bypass.thread]).text, block->bypass.store);
    warp->alive &= ~wr_own_bit();
    block->alive--;
    wr_the_launch.events++;
    WR_EACH_LANE(i, warp->collecting)
    if (warp->collecting >> i & 1)
        try_collective(warp, warp->lanes[i].group);
    try_barrier(block);
    wr_thread_ended();
}
