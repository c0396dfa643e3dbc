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
    uint64_t tasks, parcels, phases, drops, turns, stops, out_of_room;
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

/* A quarter of the trials run at full speed, and there a block may end before the next starts. */
static bool is_seeded(uint64_t seed)
{
    seed = ~seed;
    return wm_random_below(&seed, 4) > 0 && wm_use_schedule(NULL);
}

/* Makes the numbers of requests wrap: half way round, or nearly all the way. */
static uint32_t leap_for(uint64_t seed)
{
    return seed % 3 == 1 ? 1u << 31 : seed % 3 == 2 ? 0 - (uint32_t)wm_random_below(&seed, 16) : 0;
}

static void plan(trial *t, uint64_t seed)
{
    t->random = seed;
    t->schedule = (wm_schedule){.random = wm_random(&t->random)};
    t->schedule.wave_size = below(t, 2) ? 32 : 64;
    t->schedule.lock_step = below(t, 2);
    t->schedule.memory = wm_memory_for(seed);
    t->seeded = is_seeded(seed);
    wm_work_shape shape = (wm_work_shape)below(t, WM_SHAPES);
    uint32_t tasks = 1 + below(t, wm_number("tasks"));
    t->work = wm_work_new(shape, tasks, wm_random(&t->random));
    t->work.label = t->label;
    static const uint32_t MASKS[] = {3, 0xFF, 0xFFFF, UINT32_MAX};
    t->work.args.priority_mask = MASKS[below(t, 4)];
    t->work.args.delta = below(t, 2) ? t->work.args.priority_mask / (1 + below(t, 16)) : 0;
    if (below(t, 12) == 0)
        t->work.args.stopper = below(t, tasks);
    else if (below(t, 2))
        wm_work_spoil(&t->work);
    t->work.args.counts_progress = t->seeded;
    /* Tests for stale items count as progress, and would hide phases that go on for ever. */
    t->work.args.leap = t->work.stale ? 0 : leap_for(seed);
    t->schedule.progress = &t->work.args.totals[WM_PROGRESS];

    t->engine = wm_engine_open(&t->work.args.memory);
    uint64_t most = wm_number("most_blocks");
    if (t->seeded && below(t, 3) == 0) {
        t->schedule.resident_blocks = 1 + below(t, 3);
        most *= 2;
    }
    t->engine.grid.blocks =
        1 + below(t, most < t->engine.module.most_blocks ? most : t->engine.module.most_blocks);
    t->cramped = below(t, 3) == 0;
    /* Few compute units make for reserves, and for mailboxes that are shared. */
    t->engine.units = 1 + below(t, 1 + below(t, t->engine.grid.blocks));
    uint64_t capacity =
        t->cramped ? 1 + below(t, 1 + (tasks >> below(t, 6))) : (uint64_t)WM_ROOM_PER_TASK * tasks;
    if (!wm_engine_fits(&t->engine, capacity))
        wm_crash("the trial's worklist is past a limit");
    wm_engine_allocate(&t->engine, capacity);

    char manner[96] = "";
    if (t->seeded)
        snprintf(manner, sizeof manner, "%s, waves of %u %s%s",
                 t->schedule.resident_blocks ? ", few resident" : "", t->schedule.wave_size,
                 t->schedule.lock_step ? "in lock-step" : "of independent lanes",
                 wm_memory_words(t->schedule.memory));
    snprintf(t->label, sizeof t->label, "SEED=%" PRIu64 " (%u %s tasks, %u blocks%s): ", seed,
             tasks, wm_shape_names[shape], t->engine.grid.blocks, manner);
}

/* A run with nothing to do, which also counts the pages that are still in use. */
static void audit(trial *t)
{
    t->work.args.audits = true;
    launch(t, t->engine.module.run, 1 + below(t, t->engine.grid.blocks));
    t->work.args.audits = false;
}

/* The second round uses the worklist as the first left it, unless that failed or was stopped. */
static void run(trial *t, totals *sum)
{
    wm_worklist_state state = {.status = WM_WORKLIST_OUT_OF_ROOM};
    uint32_t expected = t->work.args.stopper == UINT32_MAX ? WM_WORKLIST_OK : WM_WORKLIST_STOPPED;
    uint64_t drops = 0;
    for (unsigned round = 0; round < 2; round++) {
        if (state.status != WM_WORKLIST_OK)
            wm_engine_reset(&t->engine);
        wm_work_reset(&t->work);
        if (below(t, 4) == 0)
            audit(t);
        seed(t);
        launch(t, t->engine.module.run,
               t->engine.grid.blocks - below(t, t->engine.grid.blocks) / 2);
        state = wm_engine_state(&t->engine);
        if (state.status != expected && !(state.status == WM_WORKLIST_OUT_OF_ROOM && t->cramped))
            wm_wrong("%sit ended with status %u, not %u", t->label, state.status, expected);
        drops = wm_work_check(&t->work, state.status == WM_WORKLIST_OK);
        sum->tasks += state.status == WM_WORKLIST_OK ? t->work.args.tasks : 0;
        sum->parcels += (uint32_t)(state.parcels - t->work.leapt_parcels);
        sum->phases += state.phases;
        sum->turns += state.status == WM_WORKLIST_OK && state.turned;
        sum->stops += state.status == WM_WORKLIST_STOPPED;
        sum->out_of_room += state.status == WM_WORKLIST_OUT_OF_ROOM;
    }
    sum->drops += drops;
}

void wm_verify_worklist(void)
{
    totals sum = {0};
    uint64_t seeds = wm_number("seeds");
    /* The seeded trials come first, since they tell a hang at once. */
    for (uint64_t i = 0; i < 2 * seeds; i++) {
        uint64_t seed =
            wm_number("first_seed") + (i < seeds ? i : i - seeds) * wm_number("seed_step");
        if (is_seeded(seed) != (i < seeds))
            continue;
        size_t mark = wm_mark();
        trial t;
        plan(&t, seed);
        run(&t, &sum);
        wm_release_to(mark);
    }
    wm_report("checked_tasks", "%" PRIu64, sum.tasks);
    wm_report("parcels", "%" PRIu64, sum.parcels);
    wm_report("phases", "%" PRIu64, sum.phases);
    wm_report("drops", "%" PRIu64, sum.drops);
    wm_report("turns", "%" PRIu64, sum.turns);
    wm_report("stops", "%" PRIu64, sum.stops);
    wm_report("out_of_room", "%" PRIu64, sum.out_of_room);
}
