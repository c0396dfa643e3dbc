/* The measured window of a point: one sample at each of many placements of the queue in memory. */
#ifndef WM_QUEUE_WINDOW_H
#define WM_QUEUE_WINDOW_H

#include "runners/queue/placement.h"

typedef struct {
    wm_queue_tally tally; /* of the timed launches */
    uint64_t launches;
    double ms;         /* that those launches took on the device */
    double busy_ms;    /* the same, with the resets and checks between them */
    double counted_ms; /* towards run_ms */
} wm_sample;

/* Takes a sample that counts for about `ms`, and collects all tallies. */
typedef wm_sample wm_sampler(void *context, double ms);

typedef struct {
    wm_sample total;
    wm_queue_reading calls;      /* untimed ones too */
    double rates[WM_PLACEMENTS]; /* successes a millisecond */
    size_t samples;
} wm_window;

/* Samples a warm queue for the point's run_ms, and checks conservation. `what` names the profiler's
 * range. */
wm_window wm_run_window(wm_queue *queue, const char *what, wm_sampler *sampler, void *context);
/* Fills the row's counters, rates and spread. */
void wm_window_report(const wm_window *window);

#endif
