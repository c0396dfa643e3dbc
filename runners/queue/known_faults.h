/* Cases with one right answer, each a fault that some queue has shipped. */
#ifndef WM_QUEUE_KNOWN_FAULTS_H
#define WM_QUEUE_KNOWN_FAULTS_H

#include <stddef.h>

#include "templates/queue/module.h"

/* Returns the number of operations checked. */
size_t wm_check_known_faults(const wm_queue_module *module);

#endif
