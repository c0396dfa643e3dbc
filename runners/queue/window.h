/* Repeats a workload for a stretch of time, in samples. */
#ifndef WM_QUEUE_WINDOW_H
#define WM_QUEUE_WINDOW_H

#include "runners/queue/workload.h"

enum { WM_MAX_SAMPLES = 32 };

typedef struct {
    wm_queue_tally total;
    double ms; /* on the device */
    uint64_t launches;
    double rates[WM_MAX_SAMPLES]; /* successes a millisecond */
    size_t samples;
} wm_window;

/* Returns the milliseconds that one launch takes, with its reset. Even with no warm-up asked for,
 * one launch loads the kernel and gives that estimate. */
double wm_warm_up(wm_queue *queue, const wm_workload *work, double warmup_ms);
wm_window wm_run_window(wm_queue *queue, const wm_workload *work, double run_ms, double launch_ms);

void wm_window_add_sample(wm_window *window, const wm_queue_tally *tally, double ms);
/* Fills the row's counters, rates and spread. */
void wm_window_report(wm_window *window);

#endif
