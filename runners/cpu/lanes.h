/* Blocks, waves and lanes as the schedulers see them. One thread runs all lanes of a block.
 *
 * A lane runs until it parks. It is then in exactly one of its wave's sets, or in none when it has
 * finished. */
#ifndef WM_LANES_H
#define WM_LANES_H

#include "runners/common/device.h"
#include "runners/common/schedule.h"
#include "runners/cpu/fiber.h"
#include "templates/abi/lane_calls.h"

enum { WM_MAX_LOOP_DEPTH = 8, WM_MAX_SHARED_ARRAYS = 64 };

typedef struct wm_cpu_block wm_cpu_block;
typedef struct wm_cpu_wave wm_cpu_wave;

typedef struct {
    void (*entry)(const void *args);
    const void *args;
    wm_grid grid; /* the shape, flattened */
    unsigned wave_size;
    bool lock_step;
    wm_grid_3d shape;
} wm_cpu_launch;

typedef struct {
    wm_fiber fiber;
    wm_cpu_lane_place place;
    wm_cpu_wave *wave;
    const void *site; /* where in the kernel it parked */
    wm_cpu_operation operation;
    unsigned source;
    uint64_t group, value, result;
    bool entering_loop;
} wm_cpu_lane;

struct wm_cpu_wave {
    wm_cpu_lane *lanes;
    wm_cpu_block *block;
    uint64_t alive;
    uint64_t ready;      /* may run */
    uint64_t paused;     /* may run, but is waiting for another thread */
    uint64_t gathering;  /* in wm_active(), or entering a wait loop in lock-step */
    uint64_t collecting; /* in a ballot, shuffle, match or sync */
    uint64_t at_barrier;
    uint64_t leaving; /* has left a wait loop that others of its wave are still in */
    /* In lock-step, the lanes of each wait loop being run, innermost last. The rest stand. */
    uint64_t loops[WM_MAX_LOOP_DEPTH];
    unsigned loop_depth;
};

struct wm_cpu_block {
    const wm_cpu_launch *launch;
    wm_cpu_lane *lanes;
    wm_cpu_wave *waves;
    unsigned wave_count, alive, at_barrier;
    bool dissent, last_dissent; /* at the coming barrier, and at the last */
    void *dynamic_shared;
    struct {
        const void *identity;
        void *memory;
    } shared[WM_MAX_SHARED_ARRAYS];
    unsigned shared_count;
    size_t shared_bytes;
};

/* Sets block number `index` at the start of its kernel, on the stacks from `first_stack` on. */
void wm_block_start(wm_cpu_block *block, const wm_cpu_launch *launch, unsigned index, char *stacks,
                    size_t first_stack);
void wm_block_free(wm_cpu_block *block);

/* That of the running lane. */
const wm_cpu_launch *wm_lane_launch(void);

/* The bytes of the most shared arrays that a block has had since the last call. */
size_t wm_take_shared_peak(void);

/* Runs a ready or paused lane until it parks, or has made `accesses` atomic accesses. */
void wm_lane_resume(wm_cpu_lane *lane, unsigned accesses);
/* Parks the running lane at `site` if it has made those accesses. */
void wm_lane_may_switch(const void *site);
/* The lanes that lock-step lets run. */
uint64_t wm_wave_unmasked(const wm_cpu_wave *wave);
/* Lets the lanes among `candidates` that gather at the same place as lane `first` go on. */
void wm_wave_release(wm_cpu_wave *wave, unsigned first, uint64_t candidates);

/* Runs a launch to its end on worker threads. */
void wm_run_on_workers(const wm_cpu_launch *launch, unsigned workers);
/* Runs a launch on this thread, as the schedule has it. */
void wm_run_seeded(const wm_cpu_launch *launch, wm_schedule *schedule);
/* Says where the lanes that have not finished are. */
void wm_describe_lanes(char *text, size_t room, const wm_cpu_block *blocks, size_t count);

#endif
