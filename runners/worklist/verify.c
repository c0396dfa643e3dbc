/* One trial for each seed. Everything about it follows from the seed: the work, the grid, the room
 * and, on cpu, the schedule. */
#include "runners/worklist/verify.h"

#include <inttypes.h>
#include <stdio.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/schedule.h"
#include "runners/common/stats.h"
#include "runners/search/engine.h"
#include "runners/worklist/work.h"

/* Enough even if every task travels in a parcel of its own, as with the smallest knobs. */
enum { WM_ROOM_PER_TASK = 16 };

typedef struct {
    wm_work work;
    wm_engine engine;
    wm_schedule schedule;
    uint64_t random;
    bool seeded, cramped;
    char label[256];
} trial;

typedef struct {
    uint64_t tasks, parcels, out_of_room;
} totals;

static uint32_t below(trial *t, uint64_t limit)
{
    return (uint32_t)wm_random_below(&t->random, limit);
}

static void launch(trial *t, wm_kernel kernel, unsigned blocks)
{
    wm_use_schedule(t->seeded ? &t->schedule : NULL);
    wm_launch(kernel, (wm_grid){blocks, t->engine.grid.block_size, 0, !t->seeded}, &t->work.args);
    wm_use_schedule(NULL);
    if (t->schedule.hung)
        wm_hang("%sit does not end: %s", t->label, t->schedule.waiting);
}

/* Hands the seeds over in two parts, and checks the count of their tasks. */
static void seed(trial *t)
{
    wm_worklist_args *args = &t->work.args;
    uint32_t bounds[] = {0, below(t, t->work.seeds + 1), t->work.seeds};
    for (unsigned part = 0; part < 2; part++) {
        args->first_seed = bounds[part];
        args->end_seed = bounds[part + 1];
        launch(t, t->engine.module.seed, 1 + below(t, t->engine.grid.blocks));
    }
    uint64_t counted = wm_engine_state(&t->engine).tasks;
    if (counted != t->work.first_task[t->work.seeds])
        wm_wrong("%s%" PRIu64 " tasks were counted as handed over, not %u", t->label, counted,
                 t->work.first_task[t->work.seeds]);
}

static void plan(trial *t, uint64_t seed)
{
    t->random = seed;
    t->schedule = (wm_schedule){.random = wm_random(&t->random)};
    t->schedule.wave_size = below(t, 2) ? 32 : 64;
    t->schedule.lock_step = below(t, 2);
    t->schedule.memory = wm_memory_for(seed);
    /* A quarter of the trials run at full speed, and there a block may end before the next starts. */
    t->seeded = below(t, 4) > 0 && wm_use_schedule(NULL);
    wm_work_shape shape = (wm_work_shape)below(t, WM_SHAPES);
    uint32_t tasks = 1 + below(t, wm_number("tasks"));
    t->work = wm_work_new(shape, tasks, wm_random(&t->random));
    t->work.label = t->label;
    t->work.args.counts_progress = t->seeded;
    t->schedule.progress = &t->work.args.totals[WM_PROGRESS];

    t->engine = wm_engine_open(&t->work.args.memory);
    uint64_t most = wm_number("most_blocks");
    if (t->seeded && below(t, 3) == 0) {
        t->schedule.resident_blocks = 1 + below(t, 3);
        most *= 2;
    }
    t->engine.grid.blocks =
        1 + below(t, most < t->engine.module.most_blocks ? most : t->engine.module.most_blocks);
    t->cramped = below(t, 4) == 0;
    /* Few compute units make for reserves, and for mailboxes that are shared. */
    t->engine.units = 1 + below(t, 1 + below(t, t->engine.grid.blocks));
    if (!wm_engine_allocate(&t->engine, t->cramped ? 1 + below(t, 1 + tasks / 16)
                                                   : (uint64_t)WM_ROOM_PER_TASK * tasks))
        wm_crash("the trial's worklist is past a limit");

    char manner[96] = "";
    if (t->seeded)
        snprintf(manner, sizeof manner, "%s, waves of %u %s%s",
                 t->schedule.resident_blocks ? ", few resident" : "", t->schedule.wave_size,
                 t->schedule.lock_step ? "in lock-step" : "of independent lanes",
                 wm_memory_words(t->schedule.memory));
    snprintf(t->label, sizeof t->label, "SEED=%" PRIu64 " (%u %s tasks, %u blocks%s): ", seed,
             tasks, wm_shape_names[shape], t->engine.grid.blocks, manner);
}

/* The second round uses the worklist as the first left it, unless that ran out of room. */
static void run(trial *t, totals *sum)
{
    wm_worklist_state state = {.status = WM_WORKLIST_OUT_OF_ROOM};
    for (unsigned round = 0; round < 2; round++) {
        if (state.status != WM_WORKLIST_OK)
            wm_engine_reset(&t->engine);
        wm_work_reset(&t->work);
        if (below(t, 4) == 0)
            launch(t, t->engine.module.run, t->engine.grid.blocks); /* with nothing to do */
        seed(t);
        launch(t, t->engine.module.run,
               t->engine.grid.blocks - below(t, t->engine.grid.blocks) / 2);
        state = wm_engine_state(&t->engine);
        if (state.status != WM_WORKLIST_OK &&
            !(state.status == WM_WORKLIST_OUT_OF_ROOM && t->cramped))
            wm_wrong("%sit failed with status %u, though it had room for every task", t->label,
                     state.status);
        wm_work_check(&t->work, state.status == WM_WORKLIST_OK);
        sum->tasks += state.status == WM_WORKLIST_OK ? t->work.args.tasks : 0;
        sum->parcels += state.parcels;
        sum->out_of_room += state.status != WM_WORKLIST_OK;
    }
}

void wm_verify_worklist(void)
{
    totals sum = {0};
    for (uint64_t i = 0; i < wm_number("seeds"); i++) {
        size_t mark = wm_mark();
        trial t;
        plan(&t, wm_number("first_seed") + i * wm_number("seed_step"));
        run(&t, &sum);
        wm_release_to(mark);
    }
    wm_report("checked_tasks", "%" PRIu64, sum.tasks);
    wm_report("parcels", "%" PRIu64, sum.parcels);
    wm_report("out_of_room", "%" PRIu64, sum.out_of_room);
}
