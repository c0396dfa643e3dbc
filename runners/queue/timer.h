/* Times a workload's launches between device events. */
#ifndef WM_QUEUE_TIMER_H
#define WM_QUEUE_TIMER_H

#include "runners/queue/window.h"
#include "runners/queue/workload.h"

typedef struct wm_timer wm_timer;

/* Runs the workload for the point's warmup_ms. Even with no warm-up asked for, one launch loads the
 * kernel and tells how long it takes. */
wm_timer *wm_warm_up(wm_queue *queue, const wm_workload *work);
/* Its context is a wm_timer. */
wm_sampler wm_time_sample;

#endif
