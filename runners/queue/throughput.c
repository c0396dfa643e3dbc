#include "runners/queue/throughput.h"

#include "runners/queue/timer.h"

void wm_measure_throughput(wm_queue *queue, const wm_workload *work)
{
    wm_queue_prefill(queue, work->prefill);
    wm_window window = wm_run_window(queue, "throughput", wm_time_sample, wm_warm_up(queue, work));
    wm_window_report(&window);
}
