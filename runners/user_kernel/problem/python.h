/* A user's Python function, in a process of its own that shares a piece of memory with this one.
 * serve.py is the other side. */
#ifndef WK_PYTHON_H
#define WK_PYTHON_H

#include <stdio.h>
#include <sys/types.h>

#include "runners/user_kernel/problem/operands.h"

typedef struct {
    bool is_optional; /* if it cannot start, the process ends quietly */
    pid_t process;    /* 0 if there is none */
    FILE *requests, *replies;
    int memory_file;
    char *memory;
    size_t room, used;
    char reply[1024];
} wk_python;

/* Starts a call of `function`, "reference" or "compare", whose arrays take that many bytes in all.
 * The process is started if there is none. */
void wk_python_begin(wk_python *python, const char *function, size_t bytes);
/* Adds an array to the call's argument of that number, or to a member of it, and returns where its items go. */
void *wk_python_array(wk_python *python, unsigned argument, const char *member,
                      const wk_operand *operand, size_t count);
/* Returns "true" or "false" for what the function returned, or else what went wrong. NULL if the time
 * is up; 0 seconds sets no limit. */
const char *wk_python_call(wk_python *python, double seconds);
void wk_python_stop(wk_python *python);

#endif
