/* The short recorded run that comes before a point is timed. */
#ifndef WM_QUEUE_VERDICT_H
#define WM_QUEUE_VERDICT_H

#include "runners/queue/trial.h"

/* Reports the verdict, and ends the point as `wrong` unless it is `linearizable` or `none`. */
void wm_give_verdict(const wm_queue_module *module);
/* Ends the point as `wrong` if the backend never gave an answer that it reports and the trial forced. */
void wm_require_reported_answers(const wm_trial *trial, bool filled);

#endif
