/* The kinds of round that trials are made of. None can deadlock a correct queue. */
#ifndef WM_QUEUE_ROUNDS_H
#define WM_QUEUE_ROUNDS_H

#include "runners/queue/trial.h"

/* Random try and block calls, of which about `percent` in a hundred enqueue. */
void wm_round_mix(wm_trial *trial, unsigned steps, unsigned percent);
/* Each thread enqueues and then dequeues as many, `pairs` times, by any interface. The queue must
 * be empty. */
void wm_round_pairs(wm_trial *trial, unsigned pairs);
/* Half of the blocks wait to enqueue, and the other half to dequeue as many. Whole waves wait even
 * on a tiny queue, so lanes depend on their own neighbours. */
void wm_round_handoff(wm_trial *trial, unsigned steps);
/* One thread makes `count` try calls. Returns the index of the first in the history. */
size_t wm_round_alone(wm_trial *trial, wm_operation_kind kind, unsigned count);
/* Offers values until the queue should be full, and one more. */
void wm_round_fill(wm_trial *trial);
/* Asks for values until the queue should be empty, and one more. */
void wm_round_drain(wm_trial *trial);
/* Random calls by every interface, with no care for matching totals, which the first thread ends by
 * closing the queue. */
void wm_round_close(wm_trial *trial, unsigned steps, unsigned percent);

#endif
