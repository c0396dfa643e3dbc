/* Runs a launch. A block runs alone for as long as it can, which is quick and shows as many races as any
 * order. More blocks start only when all wait. */
#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"
#include "runners/user_kernel/races/counters.h"
#include "runners/user_kernel/races/meetings.h"
#include "runners/user_kernel/races/order.h"
#include "runners/user_kernel/races/pages.h"
#include "runners/user_kernel/races/sampling.h"
#include "templates/abi/runtime_calls.h"

enum {
    MAX_RESIDENT = 2048,
    MAX_RESIDENT_THREADS = 1 << 18,
    MAX_STARTED = 1 << 26,
    /* Rounds in which blocks only poll, before they count as waiting for ever. */
    PATIENCE = 20000,
    PATIENCE_WITH_SKIPPED = 64,
};

/* The first `resident` are running, and the rest are spare. */
static wr_block *blocks[MAX_RESIDENT];
static size_t resident;
static struct {
    bool is_waiting;
    unsigned index;
} put_off;

static void resume_all(wr_warp *warp, uint64_t lanes)
{
    while (lanes) {
        int lane = wr_the_plan.is_reversed ? 63 - __builtin_clzll(lanes) : __builtin_ctzll(lanes);
        lanes &= ~((uint64_t)1 << lane);
        wr_resume(&warp->lanes[lane]);
    }
}

/* Running the lanes that are furthest behind lets a wave converge after each branch. */
static void step_wave(wr_warp *warp)
{
    wr_site earliest = warp->lanes[__builtin_ctzll(warp->ready)].site;
    uint64_t lanes = 0;
    WR_EACH_LANE(i, warp->ready)
    if (warp->lanes[i].site != earliest && wr_site_precedes(warp->lanes[i].site, earliest))
        earliest = warp->lanes[i].site;
    WR_EACH_LANE(i, warp->ready)
    lanes |= (uint64_t)(warp->lanes[i].site == earliest) << i;
    wr_order_lanes(warp, warp->alive);
    resume_all(warp, lanes);
    wr_release_gathered(warp);
}

/* False if its block has passed a barrier, after which the first warp is to run first again. */
static bool run_warp(wr_warp *warp)
{
    const wr_block *block = warp->lanes->block;
    uint32_t passed = block->passed;
    while (warp->ready && block->passed == passed) {
        if (wr_the_plan.lock_step)
            step_wave(warp);
        else
            resume_all(warp, warp->ready);
        if (!warp->ready)
            wr_release_gathered(warp);
    }
    return block->passed == passed;
}

/* Until it has ended, or some of its threads pause. */
static void run_block(wr_block *block)
{
    wr_warp *warps = block->warps;
    uint64_t any_ready = true, any_paused = false;
    wr_tick(block);
    block->is_polling = false;
    for (unsigned i = 0; i < block->warp_count; i++) {
        warps[i].ready |= warps[i].paused;
        warps[i].paused = 0;
    }
    while (any_ready && !any_paused) {
        any_ready = false;
        for (unsigned i = 0; i < block->warp_count; i++)
            if (!run_warp(&warps[wr_the_plan.is_reversed ? block->warp_count - 1 - i : i]))
                break;
        for (unsigned i = 0; i < block->warp_count; i++) {
            any_ready |= warps[i].ready;
            any_paused |= warps[i].paused;
        }
    }
    if (block->alive && !any_paused && !block->waits_for_grid)
        wr_find_deadlock(block);
}

static bool next_index(unsigned *index)
{
    if (put_off.is_waiting) {
        put_off.is_waiting = false;
        *index = put_off.index;
        return true;
    }
    if (!wr_choose_block(index))
        return false;
    put_off.index = *index;
    put_off.is_waiting = wr_the_plan.is_reversed && wr_choose_block(index);
    return true;
}

static bool start_another(void)
{
    unsigned index;
    if (resident == MAX_RESIDENT || resident * wr_the_launch.block_size >= MAX_RESIDENT_THREADS)
        wr_stop();
    if (!next_index(&index))
        return false;
    if (!blocks[resident])
        blocks[resident] = wm_allocated(calloc(1, sizeof(wr_block)));
    wr_start_block(blocks[resident], index, wr_thread_main);
    blocks[resident]->has_given_way = resident > 0 || !wr_the_plan.is_reversed;
    resident++;
    return true;
}

static void retire(size_t place)
{
    wr_block *block = blocks[place];
    wr_note_block_ended(block->number);
    wr_the_outcome->checked_blocks++;
    for (resident--; place < resident; place++)
        blocks[place] = blocks[place + 1];
    blocks[resident] = block;
}

static void order_all(void)
{
    if (wr_the_outcome->has_skipped)
        wr_mark_incomplete();
    wr_order_all(blocks, resident);
}

static void pass_grid_barrier(void)
{
    const wr_thread *first = blocks[0]->threads;
    if (resident < wr_the_launch.started)
        wr_find(
            "divergent barrier: %s waits for the grid at " WR_AT ", but another block has ended",
            wr_name_thread(first->place.thread_in_block, first->block->number).text, first->site);
    order_all();
    for (size_t i = 0; i < resident; i++) {
        blocks[i]->waits_for_grid = false;
        blocks[i]->warps[0].ready |= 1;
    }
}

typedef struct {
    size_t polling, at_grid_barrier;
} tally;

/* The newest block goes first, so that it overtakes one that has given way. */
static tally run_round(void)
{
    tally found = {0};
    for (size_t i = resident; i-- > 0;) {
        wr_block *block = blocks[i];
        if (!block->waits_for_grid)
            run_block(block);
        found.at_grid_barrier += block->waits_for_grid;
        found.polling += block->alive && !block->waits_for_grid && block->is_polling;
        if (!block->alive)
            retire(i);
    }
    return found;
}

static void run_all(void)
{
    for (unsigned idle_rounds = 0; resident > 0 || start_another();) {
        uint64_t events = wr_the_launch.events;
        tally found = run_round();
        if (resident == 0)
            continue;
        bool all_wait = found.polling + found.at_grid_barrier == resident;
        idle_rounds = all_wait && events == wr_the_launch.events ? idle_rounds + 1 : 0;
        if (found.at_grid_barrier == resident) {
            if (!start_another())
                pass_grid_barrier();
        } else if (idle_rounds > 0 || (resident == 1 && !all_wait)) {
            idle_rounds = start_another() ? 0 : idle_rounds;
        }
        if (wr_the_outcome->has_skipped && idle_rounds > PATIENCE_WITH_SKIPPED)
            resident = 0; /* they wait for a block that was skipped */
        else if (idle_rounds > PATIENCE)
            wr_give_up("its threads wait for a word that none of them changes");
    }
}

void wm_cpu_run(void (*entry)(const void *args), const wm_grid_3d *shape, const void *args)
{
    wr_launch_state *launch = &wr_the_launch;
    uint64_t count = (uint64_t)shape->blocks[0] * shape->blocks[1] * shape->blocks[2];
    if (wr_self)
        wr_give_up("a kernel launches another");
    if (count > UINT32_MAX)
        wr_give_up("its grid has more than 2^32 blocks");
    *launch = (wr_launch_state){
        .entry = entry,
        .args = args,
        .shape = *shape,
        .blocks = (unsigned)count,
        .block_size = shape->block_size[0] * shape->block_size[1] * shape->block_size[2],
        .facts =
            launch->facts ? launch->facts : wr_pages((MAX_STARTED + 1) * sizeof *launch->facts),
    };
    wr_forget_counters();
    wr_begin_choosing();
    order_all();
    wr_time.horizon = wr_begin_launch(wr_time.launched);
    run_all();
    wr_end_launch(wr_time.now);
    order_all();
}
