/* One point of the queue family. */
#include "runners/common/point.h"
#include "runners/queue/fifo.h"
#include "runners/queue/latency.h"
#include "runners/queue/placement.h"
#include "runners/queue/throughput.h"
#include "runners/queue/verdict.h"
#include "runners/queue/verify.h"

void wm_run_point(void)
{
    wm_queue_module module = {0};
    wm_load_module(&module);
    if (wm_has("suite")) {
        wm_verify(&module);
        return;
    }
    wm_queue queue =
        wm_queue_new_with_room(&module, (unsigned)wm_number("threads"), 0, wm_placement_room());
    wm_workload work = wm_workload_of_point(&queue);
    wm_report("footprint_bytes", "%zu", queue.bytes);
    wm_give_verdict(&module);
    if (wm_is("mode", "fifo"))
        wm_measure_fifo(&queue, &work);
    else
        wm_measure_throughput(&queue, &work);
    if (wm_is("latency", "on"))
        wm_measure_latency(&queue, &work);
}
