/* One point of the histogram family. */
#include <inttypes.h>

#include "runners/common/clock.h"
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/histogram/axis.h"
#include "runners/histogram/check.h"
#include "runners/histogram/count.h"
#include "runners/histogram/device_run.h"
#include "runners/streaming/timing.h"
#include "runners/streaming/waiting.h"

/* With fresh bounds, calls take these sets of bins in turn. Each starts one above the last. */
enum { FRESH_SETS = 2 };

typedef struct {
    wh_run run;
    wh_workload works[FRESH_SETS];
    wh_job jobs[FRESH_SETS];
    void *plans[FRESH_SETS];
} fresh_run;

static wh_number whole_number(int64_t value)
{
    wh_number number = {.places = 0};
    wh_big_set(&number.units, false, (uint64_t)value);
    return number;
}

static void level_at(const void *levels, uint32_t index, wh_number *level)
{
    *level = whole_number(((const int64_t *)levels)[index]);
}

static wh_edges edges_of(const wh_workload *work)
{
    if (work->levels)
        return wh_range_edges(work->type, work->bins, level_at, work->levels);
    return wh_even_edges(work->type, work->bins, whole_number(work->lower),
                         whole_number(work->upper));
}

/* All but the edges, which are part of a plan. */
static wh_job job_of(const wh_workload *work, bool fresh)
{
    return (wh_job){
        .edges.bins = work->bins,
        .pixels = work->pixels,
        .lower = work->lower,
        .upper = work->upper,
        .levels = work->levels,
        .fresh = fresh,
        .axis = work->levels ? wh_range_axis(work->type, work->bins, level_at, work->levels)
                             : wh_even_axis(work->type, work->bins, whole_number(work->lower),
                                            whole_number(work->upper)),
    };
}

static void check(const wh_workload *work, const wh_run *run, const uint32_t *expected)
{
    const uint32_t *found = wh_fetch_counts(run);
    uint64_t moved = 0;
    if (run->module.rounds_near_edges)
        moved = wh_check_rounded(work, expected, found);
    else
        wh_check_exact(work, expected, found);
    wm_report("moved", "%" PRIu64, moved);
}

static void measure_reused(wh_module module, const wh_workload *work, size_t bytes)
{
    const uint32_t *expected = wh_expected_counts(work);
    wh_job job = job_of(work, false);
    uint64_t start = wm_host_ns();
    if (!module.plans_nothing || !job.axis)
        job.edges = edges_of(work);
    job.axis = job.axis ? job.axis : wh_axis_of_edges(work->type, &job.edges);
    wh_run run = wh_run_new(module, &job, bytes);
    if (!module.rounds_near_edges)
        wm_report("plan_us", "%.0f", (double)(wm_host_ns() - start) / 1e3);

    wh_give_samples(&run, work->samples, wm_cold_copies(bytes));
    wh_launch(&run, 0);
    check(work, &run, expected);
    wm_measure_bandwidth(wh_launch, &run, (double)bytes);
    /* Scratch memory has state that lasts from one launch to the next. */
    check(work, &run, expected);
}

/* A backend that needs a plan makes it here, on the clock. */
static void call_afresh(void *context, size_t turn)
{
    fresh_run *fresh = context;
    size_t set = turn % FRESH_SETS, mark = wm_mark();
    wh_job job = fresh->jobs[set];
    fresh->run.plan = fresh->plans[set];
    if (!fresh->run.module.plans_nothing) {
        job.edges = edges_of(&fresh->works[set]);
        fresh->run.plan = wh_make_plan(fresh->run.module, &job);
    }
    wh_launch(&fresh->run, turn);
    wm_device_wait();
    wm_release_to(mark);
}

static void queue_afresh(void *context, size_t turn)
{
    fresh_run *fresh = context;
    fresh->run.plan = fresh->plans[turn % FRESH_SETS];
    wh_launch(&fresh->run, turn);
}

static void measure_fresh(wh_module module, const wh_workload *work, size_t bytes)
{
    fresh_run fresh;
    for (size_t set = 0; set < FRESH_SETS; set++) {
        fresh.works[set] = wh_shifted(work, (int64_t)set);
        fresh.jobs[set] = job_of(&fresh.works[set], true);
        if (module.plans_nothing && !fresh.jobs[set].axis)
            wm_skip("no double holds the upper bound exactly");
        if (!module.plans_nothing)
            fresh.jobs[set].edges = edges_of(&fresh.works[set]);
        fresh.run = wh_run_new(module, &fresh.jobs[set], bytes);
        fresh.plans[set] = fresh.run.plan;
    }
    wh_give_samples(&fresh.run, work->samples, wm_cold_copies(bytes));
    call_afresh(&fresh, 1);
    check(&fresh.works[1], &fresh.run, wh_expected_counts(&fresh.works[1]));
    wm_measure_waiting(call_afresh, &fresh, (double)bytes);
    if (module.plans_nothing)
        wm_report("queued_us", "%.3f", wm_queued_us(queue_afresh, &fresh));
    call_afresh(&fresh, 0);
    check(work, &fresh.run, wh_expected_counts(work));
}

void wm_run_point(void)
{
    if (wm_has("counts")) {
        wh_count_file();
        return;
    }
    wh_workload work = wh_workload_of_point();
    size_t bytes = work.pixels * work.channels * work.type.bytes;
    wh_module module = {0};
    wm_load_module(&module);
    (wm_is("bounds", "fresh") ? measure_fresh : measure_reused)(module, &work, bytes);
}
