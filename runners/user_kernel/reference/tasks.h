/* The runs of a reference that are asked for, and how each is settled. */
#ifndef WK_TASKS_H
#define WK_TASKS_H

#include <sys/types.h>

#include "runners/user_kernel/problem/kept.h"

typedef struct {
    wk_variant variant;
    pid_t process; /* while it runs */
    uint64_t start_ns;
} wk_task;

typedef struct {
    const wk_operands *operands;
    uint64_t code;
    wk_task *list;
    size_t count;
} wk_tasks;

/* How long it may take; 0 for no limit. */
double wk_seconds_for(const wk_tasks *all, const wk_task *task);
/* Makes what the reference starts with. */
void wk_fill_for_reference(const wk_tasks *all, const wk_task *task, unsigned index, void *content);

/* `contents` has each operand's, as the reference left it. */
void wk_keep_results(const wk_tasks *all, const wk_task *task, void *const *contents);
/* The reason follows the words "the reference". */
void wk_keep_failure(const wk_tasks *all, const wk_task *task, const char *reason);

#endif
