/* A reference in C or C++. Its runs are processes, side by side. */
#ifndef WK_COMPILED_H
#define WK_COMPILED_H

#include "runners/user_kernel/reference/tasks.h"

void wk_run_compiled(const wk_tasks *all);

#endif
