/* A reference in Python. Its runs take turns in one process, since importing PyTorch takes seconds. */
#ifndef WK_SCRIPTED_H
#define WK_SCRIPTED_H

#include "runners/user_kernel/reference/tasks.h"

void wk_run_scripted(const wk_tasks *all);

#endif
