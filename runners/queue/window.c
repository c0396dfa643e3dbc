#include "runners/queue/window.h"

#include <inttypes.h>
#include <math.h>

#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/common/ranges.h"
#include "runners/common/stats.h"

/* Where moving is slow, samples grow so that it adds at most this share to the window. */
static const double MOVING_SHARE = 0.35;
/* The placements beyond those planned make up for samples that fell short. */
enum { FEWEST_SAMPLES = 4, PLANNED_SAMPLES = WM_PLACEMENTS - 8 };

static void add_sample(wm_window *window, const wm_sample *sample)
{
    wm_sample *sum = &window->total;
    wm_tally_add(&sum->tally, &sample->tally);
    sum->launches += sample->launches;
    sum->ms += sample->ms;
    sum->busy_ms += sample->busy_ms;
    sum->counted_ms += sample->counted_ms;
    window->rates[window->samples++] =
        (double)(sample->tally.enqueued + sample->tally.dequeued) / sample->ms;
}

static double next_sample_ms(const wm_window *window, double run_ms, double wall_ms)
{
    double samples = (double)window->samples, left_ms = run_ms - window->total.counted_ms;
    double moving_ms = (wall_ms - window->total.busy_ms) / fmax(1, samples);
    double even_ms = left_ms / fmax(1, PLANNED_SAMPLES - samples);
    return fmin(left_ms, fmax(even_ms, fmin(moving_ms / MOVING_SHARE, run_ms / FEWEST_SAMPLES)));
}

wm_window wm_run_window(wm_queue *queue, const char *what, wm_sampler *sampler, void *context)
{
    wm_window window = {0};
    double run_ms = (double)wm_number("run_ms");
    wm_queue_reading before = wm_queue_read(queue);
    wm_queue_range_begin(what);
    uint64_t began = wm_host_ns();
    do {
        if (window.samples > 0)
            wm_queue_move(queue);
        double ms = next_sample_ms(&window, run_ms, (double)(wm_host_ns() - began) / 1e6);
        wm_sample sample = sampler(context, ms);
        add_sample(&window, &sample);
    } while (window.total.counted_ms < run_ms && window.samples < WM_PLACEMENTS);
    wm_range_end();
    wm_queue_reading after = wm_queue_read(queue);
    window.calls =
        (wm_queue_reading){after.operations - before.operations, after.slow - before.slow};
    wm_queue_check_conservation(queue);
    return window;
}

void wm_window_report(const wm_window *window)
{
    const wm_sample *all = &window->total;
    const wm_queue_tally *total = &all->tally;
    double per_mops = all->ms * 1000;
    wm_report("elapsed_ms", "%.4f", all->ms);
    wm_report("enq_success", "%" PRIu64, total->enqueued);
    wm_report("enq_fail", "%" PRIu64, total->refused);
    wm_report("deq_success", "%" PRIu64, total->dequeued);
    wm_report("deq_empty", "%" PRIu64, total->empty);
    wm_report("succ_mops", "%.6f", (double)(total->enqueued + total->dequeued) / per_mops);
    wm_report("enq_mops", "%.6f", (double)total->enqueued / per_mops);
    wm_report("deq_mops", "%.6f", (double)total->dequeued / per_mops);
    wm_report("empty_mops", "%.6f", (double)total->empty / per_mops);
    wm_report("fail_mops", "%.6f", (double)total->refused / per_mops);
    wm_report("slow_ops", "%" PRIu64, window->calls.slow);
    wm_report("slow_pct", "%.6f",
              100.0 * (double)window->calls.slow / (double)window->calls.operations);
    wm_report("launches", "%" PRIu64, all->launches);
    wm_report("samples", "%zu", window->samples);
    wm_report("placements", "%zu", window->samples);
    wm_report("spread_pct", "%.3f", wm_spread_percent(window->rates, window->samples));
}
