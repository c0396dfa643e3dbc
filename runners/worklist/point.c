/* One point of the worklist family. Every task of every run must run exactly once. */
#include "runners/common/point.h"
#include "runners/search/timing.h"
#include "runners/worklist/verify.h"
#include "runners/worklist/work.h"

static void check(void *work)
{
    wm_work_check(work, true);
}

void wm_run_point(void)
{
    if (wm_has("suite")) {
        wm_verify_worklist();
        return;
    }
    wm_work_shape shape = WM_NARROW;
    while (!wm_is("shape", wm_shape_names[shape]))
        shape++;
    uint32_t tasks = (uint32_t)wm_number("tasks");
    wm_work work = wm_work_new(shape, tasks, wm_number("seed"));
    wm_search search = {&work.args.memory,
                        work.items + tasks / 32,
                        (double)tasks / work.items,
                        &work,
                        wm_work_reset,
                        check};
    double ms = wm_measure_search(&search);
    wm_report("items", "%u", work.items);
    wm_report("mtasks_per_s", "%.5g", tasks / ms / 1e3);
}
