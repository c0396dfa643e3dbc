#include "runners/queue/throughput.h"

#include "runners/common/energy.h"
#include "runners/queue/timer.h"

enum { BURST_MS = 50 };

static uint64_t run_burst(void *timer)
{
    return wm_time_sample(timer, BURST_MS).launches;
}

void wm_measure_throughput(wm_queue *queue, const wm_workload *work)
{
    wm_queue_prefill(queue, work->prefill);
    wm_timer *timer = wm_warm_up(queue, work);
    wm_window window = wm_run_window(queue, "throughput", wm_time_sample, timer);
    wm_window_report(&window);
    wm_measure_energy(run_burst, timer);
}
