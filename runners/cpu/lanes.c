/* The life of a lane, and the wave and block operations in which lanes meet. */
#include "runners/cpu/lanes.h"

#include <stdlib.h>
#include <string.h>

#include "runners/common/point.h"
#include "runners/cpu/weak.h"
#include "templates/abi/runtime_calls.h"

#define CALLER __builtin_return_address(0)
#define EACH_LANE(i, lanes)                                                                        \
    for (uint64_t left_ = (lanes), i; left_ && (i = (uint64_t)__builtin_ctzll(left_), true);       \
         left_ &= left_ - 1)

/* Shared memory starts as junk on a GPU, so it does here too. */
enum { JUNK = 0xA5, SHARED_ALIGNMENT = 128, DYNAMIC_MARGIN = 48 * 1024 };

static _Thread_local wm_cpu_lane *self;
static _Thread_local wm_fiber scheduler;
static _Thread_local unsigned accesses_left;
/* Any worker's value will do, if they race: blocks of one kernel rarely differ. */
static _Atomic size_t shared_peak;

static uint64_t own_bit(void)
{
    return (uint64_t)1 << self->place.lane;
}

static void park(uint64_t *set, const void *site)
{
    *set |= own_bit();
    self->site = site;
    wm_fiber_switch(&self->fiber, &scheduler, false);
}

static void wake(wm_cpu_wave *wave, uint64_t *set, uint64_t lanes)
{
    *set &= ~lanes;
    wave->ready |= lanes;
}

void wm_lane_resume(wm_cpu_lane *lane, unsigned accesses)
{
    self = lane;
    lane->wave->ready &= ~own_bit();
    lane->wave->paused &= ~own_bit();
    accesses_left = accesses;
    wm_fiber_switch(&scheduler, &lane->fiber, false);
}

const wm_cpu_lane_place *wm_cpu_place(void)
{
    return &self->place;
}

void wm_lane_may_switch(const void *site)
{
    if (accesses_left == 0)
        park(&self->wave->ready, site);
    else
        accesses_left--;
}

void wm_cpu_pause(void)
{
    park(&self->wave->paused, CALLER);
}

uint64_t wm_cpu_active(void)
{
    self->entering_loop = false;
    park(&self->wave->gathering, CALLER);
    return self->result;
}

uint64_t wm_wave_unmasked(const wm_cpu_wave *wave)
{
    return wave->loop_depth ? wave->loops[wave->loop_depth - 1] : wave->alive;
}

/* Branches go by their number, since the compiler may have made several copies of one. */
static bool gather_together(const wm_cpu_lane *a, const wm_cpu_lane *b)
{
    if (a->entering_loop != b->entering_loop)
        return false;
    return a->entering_loop ? a->value == b->value : a->site == b->site;
}

void wm_wave_release(wm_cpu_wave *wave, unsigned first, uint64_t candidates)
{
    uint64_t group = 0;
    EACH_LANE (i, candidates)
        group |= (uint64_t)gather_together(&wave->lanes[i], &wave->lanes[first]) << i;
    EACH_LANE (i, group)
        wave->lanes[i].result = group;
    if (wave->lanes[first].entering_loop) {
        if (wave->loop_depth == WM_MAX_LOOP_DEPTH)
            wm_crash("wait loops nest too deeply; is a wm_wait_end() missing?");
        wave->loops[wave->loop_depth++] = group;
    }
    wake(wave, &wave->gathering, group);
}

void wm_cpu_enter_branch(unsigned which)
{
    if (!self->wave->block->launch->lock_step)
        return;
    self->entering_loop = true;
    self->value = which;
    park(&self->wave->gathering, CALLER);
}

void wm_cpu_leave_branch(void)
{
    wm_cpu_wave *wave = self->wave;
    if (!wave->block->launch->lock_step)
        return;
    uint64_t others = wm_wave_unmasked(wave) & ~own_bit();
    if ((wave->leaving & others) == others) {
        wave->loop_depth--;
        wake(wave, &wave->leaving, others);
    } else {
        park(&wave->leaving, CALLER);
    }
}

static uint64_t lanes_holding(const wm_cpu_wave *wave, uint64_t members, uint64_t value)
{
    uint64_t holders = 0;
    EACH_LANE (i, members)
        holders |= (uint64_t)(wave->lanes[i].value == value) << i;
    return holders;
}

static unsigned number_in_grid(const wm_cpu_lane *lane)
{
    return lane->place.block * lane->place.block_size + lane->place.thread_in_block;
}

/* Completes the operation of `group` if all its living lanes have arrived. */
static void try_collective(wm_cpu_wave *wave, uint64_t group)
{
    uint64_t members = group & wave->alive;
    if ((wave->collecting & members) != members)
        return;
    wm_cpu_operation operation = wave->lanes[__builtin_ctzll(members)].operation;
    EACH_LANE (i, members)
        if (wave->lanes[i].group != group || wave->lanes[i].operation != operation)
            return;
    uint64_t result = operation == WM_CPU_BALLOT ? lanes_holding(wave, members, 1) : 0;
    EACH_LANE (i, members) {
        wm_cpu_lane *lane = &wave->lanes[i];
        if (operation == WM_CPU_SHUFFLE) {
            if (lane->source >= 64 || !(members >> lane->source & 1))
                wm_crash("a shuffle reads lane %u, which is not in its group", lane->source);
            result = wave->lanes[lane->source].value;
        } else if (operation == WM_CPU_MATCH && !(result >> i & 1)) {
            result = lanes_holding(wave, members, lane->value);
        }
        lane->result = result;
    }
    if (wm_weak_is_on && operation == WM_CPU_SYNC)
        wm_weak_meet(number_in_grid(wave->lanes), 64, members);
    wake(wave, &wave->collecting, members);
}

uint64_t wm_cpu_collective(wm_cpu_operation operation, uint64_t group, uint64_t value,
                           unsigned source)
{
    wm_cpu_wave *wave = self->wave;
    if (!(group & own_bit()))
        wm_crash("lane %u makes a wave operation for a group that it is not in", self->place.lane);
    self->operation = operation;
    self->group = group;
    self->value = value;
    self->source = source;
    wave->collecting |= own_bit();
    try_collective(wave, group);
    if (wave->collecting & own_bit())
        park(&wave->collecting, CALLER);
    else
        wave->ready &= ~own_bit();
    return self->result;
}

static void try_barrier(wm_cpu_block *block)
{
    if (block->at_barrier < block->alive)
        return;
    block->at_barrier = 0;
    if (wm_weak_is_on)
        wm_weak_meet(number_in_grid(block->lanes), block->launch->grid.block_size, UINT64_MAX);
    block->last_dissent = block->dissent;
    block->dissent = false;
    for (wm_cpu_wave *wave = block->waves; wave < block->waves + block->wave_count; wave++)
        wake(wave, &wave->at_barrier, wave->at_barrier);
}

bool wm_cpu_barrier(bool vote)
{
    wm_cpu_wave *wave = self->wave;
    wave->at_barrier |= own_bit();
    wave->block->at_barrier++;
    wave->block->dissent |= !vote;
    try_barrier(wave->block);
    park(wave->at_barrier & own_bit() ? &wave->at_barrier : &wave->ready, CALLER);
    return !wave->block->last_dissent;
}

/* The margin keeps an overrun from damaging the heap, and so the next point. */
static void *filled(size_t bytes, int byte, size_t margin)
{
    void *memory = aligned_alloc(SHARED_ALIGNMENT,
                                 ((bytes + margin) / SHARED_ALIGNMENT + 1) * SHARED_ALIGNMENT);
    if (!memory)
        wm_crash("the host is out of memory");
    return memset(memory, byte, bytes);
}

static void *block_memory(const void *identity, size_t bytes, bool is_shared)
{
    wm_cpu_block *block = self->wave->block;
    for (unsigned i = 0; i < block->shared_count; i++)
        if (block->shared[i].identity == identity)
            return block->shared[i].memory;
    if (block->shared_count == WM_MAX_SHARED_ARRAYS)
        wm_crash("a kernel declares more than %d shared arrays", WM_MAX_SHARED_ARRAYS);
    block->shared_bytes += is_shared ? bytes : 0;
    if (block->shared_bytes > shared_peak)
        shared_peak = block->shared_bytes;
    block->shared[block->shared_count].identity = identity;
    return block->shared[block->shared_count++].memory = filled(bytes, is_shared ? JUNK : 0, bytes);
}

void *wm_cpu_shared(const void *identity, size_t bytes)
{
    return block_memory(identity, bytes, true);
}

void *wm_cpu_hardware(const void *identity, size_t bytes)
{
    return block_memory(identity, bytes, false);
}

const wm_cpu_launch *wm_lane_launch(void)
{
    return self->wave->block->launch;
}

size_t wm_take_shared_peak(void)
{
    size_t peak = shared_peak;
    shared_peak = 0;
    return peak;
}

static void lane_main(void)
{
    wm_fiber_began(&scheduler);
    wm_cpu_wave *wave = self->wave;
    wm_cpu_block *block = wave->block;
    block->launch->entry(block->launch->args);
    if (wave->loop_depth)
        wm_crash("a lane ends inside a wait loop; is a wm_wait_end() missing?");
    /* Operations that were waiting only for this lane can now complete. */
    wave->alive &= ~own_bit();
    block->alive--;
    EACH_LANE (i, wave->collecting)
        if (wave->collecting >> i & 1)
            try_collective(wave, wave->lanes[i].group);
    try_barrier(block);
    wm_fiber_switch(&self->fiber, &scheduler, true);
}

static void unflatten(unsigned number, const unsigned *extents, unsigned *at)
{
    at[0] = number % extents[0];
    at[1] = number / extents[0] % extents[1];
    at[2] = number / extents[0] / extents[1];
}

void wm_block_start(wm_cpu_block *block, const wm_cpu_launch *launch, unsigned index, char *stacks,
                    size_t first_stack)
{
    unsigned size = launch->grid.block_size, width = launch->wave_size;
    *block = (wm_cpu_block){.launch = launch, .alive = size, .wave_count = (size - 1) / width + 1};
    block->lanes = calloc(size, sizeof *block->lanes);
    block->waves = calloc(block->wave_count, sizeof *block->waves);
    if (!block->lanes || !block->waves)
        wm_crash("the host is out of memory");
    block->dynamic_shared =
        filled(launch->grid.shared_bytes, JUNK, launch->grid.independent ? DYNAMIC_MARGIN : 0);
    wm_cpu_lane_place place = {.block = index, .block_size = size, .blocks = launch->grid.blocks};
    place.wave_size = width;
    place.dynamic_shared = block->dynamic_shared;
    memcpy(place.blocks_along, launch->shape.blocks, sizeof place.blocks_along);
    memcpy(place.block_size_along, launch->shape.block_size, sizeof place.block_size_along);
    unflatten(index, place.blocks_along, place.block_at);
    for (unsigned t = 0; t < size; t++) {
        wm_cpu_lane *lane = &block->lanes[t];
        wm_cpu_wave *wave = lane->wave = &block->waves[t / width];
        place.thread_in_block = t;
        place.lane = t % width;
        unflatten(t, place.block_size_along, place.thread_at);
        lane->place = place;
        wave->lanes = lane - t % width;
        wave->block = block;
        wave->ready = wave->alive |= (uint64_t)1 << t % width;
        wm_fiber_prepare(&lane->fiber, stacks, first_stack + t, lane_main);
    }
}

void wm_block_free(wm_cpu_block *block)
{
    for (unsigned i = 0; i < block->shared_count; i++)
        free(block->shared[i].memory);
    free(block->dynamic_shared);
    free(block->waves);
    free(block->lanes);
}
