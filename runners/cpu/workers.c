/* The ordinary scheduler: each worker thread takes its share of the blocks and runs their waves in
 * turn. */
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/cpu/lanes.h"

enum {
    MAX_WORKERS = 256,
    PASSES_PER_TURN = 64,    /* over a wave's lanes, before the next wave runs */
    ACCESSES_PER_PASS = 256, /* so that a lane that spins without pausing still gives way */
};

typedef struct {
    const wm_cpu_launch *launch;
    unsigned first_block, stride;
    wm_stacks stacks; /* kept from one launch to the next */
    pthread_t thread;
} worker;

typedef enum { STUCK, WAITING, WORKING } progress;

static worker workers[MAX_WORKERS];

static progress run_wave(wm_cpu_wave *wave)
{
    progress made = wave->ready | wave->gathering ? WORKING : wave->paused ? WAITING : STUCK;
    uint64_t lanes = wave->ready | wave->paused;
    bool have_waited = wave->gathering != 0;
    for (unsigned pass = 0; pass < PASSES_PER_TURN; pass++) {
        for (; lanes; lanes &= lanes - 1)
            wm_lane_resume(&wave->lanes[__builtin_ctzll(lanes)], ACCESSES_PER_PASS);
        /* Lanes converge: those that gather wait until the rest of the wave has parked, or
         * else for one whole turn. */
        if (!wave->ready || (have_waited && pass == PASSES_PER_TURN - 1)) {
            while (wave->gathering)
                wm_wave_release(wave, (unsigned)__builtin_ctzll(wave->gathering), wave->gathering);
            have_waited = false;
        }
        lanes = wave->ready;
        if (!lanes)
            break;
    }
    return made;
}

static progress run_block(wm_cpu_block *block)
{
    progress most = STUCK;
    for (unsigned i = 0; i < block->wave_count; i++) {
        progress made = run_wave(&block->waves[i]);
        most = made > most ? made : most;
    }
    if (most == STUCK)
        wm_hang("block %u is deadlocked: its lanes wait in different wave operations or barriers",
                block->lanes->place.block);
    return most;
}

/* Runs `count` of the worker's blocks side by side, from block `first`. */
static void run_resident(worker *me, unsigned first, unsigned count)
{
    size_t size = me->launch->grid.block_size;
    wm_stacks_reserve(&me->stacks, count * size);
    wm_cpu_block *blocks = calloc(count, sizeof *blocks);
    if (!blocks)
        wm_crash("the host is out of memory");
    for (unsigned i = 0; i < count; i++)
        wm_block_start(&blocks[i], me->launch, first + i * me->stride, me->stacks.memory, i * size);
    for (unsigned alive = count; alive;) {
        bool working = false;
        for (unsigned i = 0; i < count; i++) {
            if (!blocks[i].alive)
                continue;
            working |= run_block(&blocks[i]) == WORKING;
            alive -= !blocks[i].alive;
        }
        if (!working)
            sched_yield();
    }
    for (unsigned i = 0; i < count; i++)
        wm_block_free(&blocks[i]);
    free(blocks);
}

static void *work(void *argument)
{
    worker *me = argument;
    wm_grid grid = me->launch->grid;
    if (grid.independent)
        for (unsigned block = me->first_block; block < grid.blocks; block += me->stride)
            run_resident(me, block, 1);
    else
        run_resident(me, me->first_block, (grid.blocks - me->first_block - 1) / me->stride + 1);
    return NULL;
}

void wm_run_on_workers(const wm_cpu_launch *launch, unsigned count)
{
    count = count < launch->grid.blocks ? count : launch->grid.blocks;
    count = count < MAX_WORKERS ? count : MAX_WORKERS;
    for (unsigned i = count; i-- > 0;) {
        workers[i].launch = launch;
        workers[i].first_block = i;
        workers[i].stride = count;
        if (i == 0)
            work(&workers[0]);
        else if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0)
            wm_crash("cannot start a worker thread");
    }
    for (unsigned i = 1; i < count; i++)
        pthread_join(workers[i].thread, NULL);
}
