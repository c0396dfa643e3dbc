#include "runners/user_kernel/races/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"
#include "templates/abi/race_calls.h"
#include "templates/abi/runtime_calls.h"

enum { MAX_DYNAMIC_BYTES = 256 * 1024, STACK_MARGIN = 8192 };

wr_launch_state wr_the_launch;
wr_thread *wr_self;
void (*wr_before_switch)(void);
static wm_fiber scheduler;

const wm_cpu_lane_place *wm_cpu_place(void)
{
    return &wr_self->place;
}

void wr_resume(wr_thread *thread)
{
    wr_self = thread;
    thread->warp->ready &= ~wr_own_bit();
    wm_fiber_switch(&scheduler, &thread->fiber, false);
    wr_self = NULL;
}

void wr_thread_began(void)
{
    wm_fiber_began(&scheduler);
}

void wr_thread_ended(void)
{
    wm_fiber_switch(&wr_self->fiber, &scheduler, true);
}

void wr_park(uint64_t *set)
{
    if ((const char *)__builtin_frame_address(0) <
        (const char *)wr_self->fiber.stack + STACK_MARGIN)
        wr_give_up("a thread needs more than %d KiB of stack", WM_STACK_BYTES / 1024);
    wr_before_switch();
    *set |= wr_own_bit();
    wm_fiber_switch(&wr_self->fiber, &scheduler, false);
}

void wr_poll(void)
{
    wr_self->block->is_polling = true;
    wr_park(&wr_self->warp->paused);
}

void wm_cpu_pause(void)
{
    wr_poll();
}

void wr_step(const wr_frame *frame)
{
    if (wr_self->is_in_atomic)
        return;
    wr_self->site = wr_exact_site(frame);
    wr_park(&wr_self->warp->ready);
}

static wr_region *new_array(size_t bytes, const char *name, size_t item_bytes)
{
    wr_region *array = wr_new_array(bytes);
    if (!array)
        wr_give_up("it has too much shared memory");
    snprintf(array->name, sizeof array->name, "%s", name);
    array->item_bytes = item_bytes;
    return array;
}

static void forget_accesses(wr_region *array)
{
    memset(array->writes, 0, (array->bytes + 3) / 4 * sizeof *array->writes);
}

void *wr_shared(const void *identity, size_t bytes, const char *name, size_t item_bytes)
{
    wr_block *block = wr_self->block;
    unsigned i = 0;
    while (i < block->array_count && block->arrays[i].identity != identity)
        i++;
    if (i == WR_MAX_ARRAYS)
        wr_give_up("it has more than %d shared arrays", WR_MAX_ARRAYS);
    if (i == block->array_count) {
        block->arrays[i].identity = identity;
        block->arrays[block->array_count++].region = new_array(bytes, name, item_bytes);
    }
    if (block->arrays[i].user != block->number)
        forget_accesses(block->arrays[i].region);
    block->arrays[i].user = block->number;
    return block->arrays[i].region->start;
}

void *wm_cpu_hardware(const void *identity, size_t bytes)
{
    wr_block *block = wr_self->block;
    for (unsigned i = 0; i < block->hardware_count; i++)
        if (block->hardware[i].identity == identity)
            return block->hardware[i].memory;
    if (block->hardware_count == WR_MAX_HARDWARE)
        wr_give_up("it uses too many kinds of collective operation");
    block->hardware[block->hardware_count].identity = identity;
    return block->hardware[block->hardware_count++].memory = wm_allocated(calloc(bytes, 1));
}

static void unflatten(unsigned number, const unsigned *extents, unsigned *at)
{
    at[0] = number % extents[0];
    at[1] = number / extents[0] % extents[1];
    at[2] = number / extents[0] / extents[1];
}

static void clear_memory(wr_block *block)
{
    size_t dynamic_bytes = wr_the_launch.shape.shared_bytes;
    if (dynamic_bytes > MAX_DYNAMIC_BYTES)
        wr_give_up("it has too much shared memory");
    if (!block->dynamic)
        block->dynamic = new_array(MAX_DYNAMIC_BYTES, "the dynamic shared memory", 0);
    block->dynamic->bytes = dynamic_bytes;
    forget_accesses(block->dynamic);
    for (unsigned i = 0; i < block->array_count; i++)
        block->arrays[i].user = 0;
    while (block->hardware_count > 0)
        free(block->hardware[--block->hardware_count].memory);
}

void wr_start_block(wr_block *block, unsigned index, void (*body)(void))
{
    wr_launch_state *launch = &wr_the_launch;
    unsigned size = launch->block_size, width = wr_the_plan.wave_size;
    if (size > block->stacks.count)
        block->threads = wm_allocated(reallocarray(block->threads, size, sizeof *block->threads));
    wm_stacks_reserve(&block->stacks, size);
    clear_memory(block);
    block->number = ++launch->started;
    launch->facts[block->number] = (wr_block_facts){.index = index};
    memset(&block->warp_count, 0, offsetof(wr_block, stacks) - offsetof(wr_block, warp_count));
    block->alive = size;
    block->warp_count = (size - 1) / width + 1;

    wm_cpu_lane_place place = {.block = index, .block_size = size, .blocks = launch->blocks};
    place.wave_size = width;
    place.dynamic_shared = block->dynamic->start;
    memcpy(place.blocks_along, launch->shape.blocks, sizeof place.blocks_along);
    memcpy(place.block_size_along, launch->shape.block_size, sizeof place.block_size_along);
    unflatten(index, place.blocks_along, place.block_at);
    for (unsigned t = 0; t < size; t++) {
        wr_thread *thread = &block->threads[t];
        wr_warp *warp = &block->warps[t / width];
        if (t % width == 0) /* the times in `met` are all earlier than this block's */
            *warp = (wr_warp){.lanes = thread, .met = warp->met};
        thread->place = place;
        thread->place.thread_in_block = t;
        thread->place.lane = t % width;
        unflatten(t, place.block_size_along, thread->place.thread_at);
        thread->block = block;
        thread->warp = warp;
        memset(&thread->view, 0, sizeof *thread - offsetof(wr_thread, view));
        warp->ready = warp->alive |= (uint64_t)1 << t % width;
        wm_fiber_prepare(&thread->fiber, block->stacks.memory, t, body);
    }
}

static void spell(char *text, size_t room, unsigned number, const unsigned *extents)
{
    unsigned at[3];
    unflatten(number, extents, at);
    if (extents[2] > 1)
        snprintf(text, room, "(%u, %u, %u)", at[0], at[1], at[2]);
    else if (extents[1] > 1)
        snprintf(text, room, "(%u, %u)", at[0], at[1]);
    else
        snprintf(text, room, "%u", at[0]);
}

wr_words wr_name_thread(unsigned thread, unsigned block_number)
{
    const wr_launch_state *launch = &wr_the_launch;
    char in_block[48], in_grid[48];
    wr_words name;
    spell(in_block, sizeof in_block, thread, launch->shape.block_size);
    spell(in_grid, sizeof in_grid, launch->facts[block_number].index, launch->shape.blocks);
    snprintf(name.text, sizeof name.text, "thread %s of block %s", in_block, in_grid);
    return name;
}

wr_words wr_name_self(void)
{
    return wr_self ? wr_name_thread(wr_self->place.thread_in_block, wr_self->block->number)
                   : (wr_words){"the host"};
}
