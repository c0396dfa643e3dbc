#include "runners/queue/throughput.h"

#include "runners/common/point.h"
#include "runners/common/ranges.h"
#include "runners/queue/window.h"

void wm_measure_throughput(wm_queue *queue, const wm_workload *work)
{
    wm_queue_prefill(queue, work->prefill);
    double launch_ms = wm_warm_up(queue, work, (double)wm_number("warmup_ms"));
    wm_queue_reading before = wm_queue_read(queue);

    wm_queue_range_begin("throughput");
    wm_window window = wm_run_window(queue, work, (double)wm_number("run_ms"), launch_ms);
    wm_range_end();

    wm_queue_report_slow_share(queue, before);
    wm_queue_check_conservation(queue);
    wm_window_report(&window);
}
