/* One point of the histogram family. */
#include <inttypes.h>

#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/histogram/check.h"
#include "runners/histogram/count.h"
#include "runners/histogram/device_run.h"
#include "runners/histogram/edges.h"
#include "runners/streaming/timing.h"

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
    return wh_even_edges(work->type, work->bins, whole_number(0), whole_number(work->upper));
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

static void measure(void)
{
    wh_workload work = wh_workload_of_point();
    const uint32_t *expected = wh_expected_counts(&work);
    size_t bytes = work.pixels * work.channels * work.type.bytes;

    wh_module module = {0};
    wm_load_module(&module);
    uint64_t start = wm_host_ns();
    wh_job job = {edges_of(&work), work.pixels, work.upper, work.levels};
    wh_run run = wh_run_new(module, &job, bytes);
    if (!module.rounds_near_edges)
        wm_report("plan_us", "%.0f", (double)(wm_host_ns() - start) / 1e3);

    wh_give_samples(&run, work.samples, wm_cold_copies(bytes));
    wh_launch(&run, 0);
    check(&work, &run, expected);
    wm_measure_bandwidth(wh_launch, &run, (double)bytes);
    /* A plan has state that lasts from one launch to the next. */
    check(&work, &run, expected);
}

void wm_run_point(void)
{
    if (wm_has("counts"))
        wh_count_file();
    else
        measure();
}
