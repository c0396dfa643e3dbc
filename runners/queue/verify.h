/* The deep checks of `make verify`. */
#ifndef WM_QUEUE_VERIFY_H
#define WM_QUEUE_VERIFY_H

#include "templates/queue/module.h"

/* Runs the check that the `suite` setting names, and reports `checked_ops`. */
void wm_verify(const wm_queue_module *module);

#endif
