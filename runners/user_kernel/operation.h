/* What runs on a problem's buffers: the point's kernel or host function, or the one that it is checked against. */
#ifndef WK_OPERATION_H
#define WK_OPERATION_H

#include "runners/user_kernel/found.h"
#include "runners/user_kernel/launcher.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/problem/call.h"
#include "runners/user_kernel/problem/inputs.h"

typedef struct {
    const wk_operands *operands;
    wk_loaded *loaded;     /* a kernel, */
    wk_launcher *launcher; /* or else a host function */
    wk_call *call;
    char *guarded[WK_MAX_OPERANDS]; /* the buffers of its trials, once it has had one */
    bool has_guarded;
    bool times_trials;
    double trial_ms; /* of the last trial that was timed */
} wk_operation;

/* The one whose settings start with `prefix`. It lasts until the point ends. */
wk_operation *wk_operation_open(const char *prefix);

void wk_set_constants(const wk_operation *operation, wk_variant variant);
/* Queues it on these device buffers, one for each operand that is a buffer. */
void wk_launch_on(const wk_operation *operation, char *const *buffers);

/* Gives the buffers of its trials what they hold before a launch. */
void wk_load_buffers(wk_operation *operation, wk_variant variant);
/* Runs it once on a variant of the inputs, in buffers between guard zones. Ends the point if it
 * writes to those or, on the noise, to an input. Each trial has the whole of the point's time limit. */
wk_found wk_try(wk_operation *operation, wk_variant variant);
/* For when a result is not as expected. If an earlier kernel has damaged the inputs' mirrors, the point is
 * run again without them. */
void wk_require_sound_inputs(const wk_operation *operation, wk_set set);

#endif
