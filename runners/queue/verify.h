/* The deep checks of `make verify`. */
#ifndef WM_QUEUE_VERIFY_H
#define WM_QUEUE_VERIFY_H

#include "runners/queue/trial.h"

/* Runs the check that the `suite` setting names, and reports `checked_ops`. */
void wm_verify(const wm_queue_module *module);

/* Cases with one right answer, each a fault that some queue has shipped. Returns the number of
 * operations checked. */
size_t wm_check_known_faults(const wm_queue_module *module);

/* Every interface that the backend has, as wm_trial_plan.apis. */
unsigned wm_all_apis(const wm_queue_module *module);
/* Start ticket number `index` of the point's `first_tickets`, which wrap around. */
uint64_t wm_first_ticket(uint64_t index);
size_t wm_first_ticket_count(void);

#endif
