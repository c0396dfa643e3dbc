/* The operation that is checked, and its buffers. */
#ifndef WR_SUBJECT_H
#define WR_SUBJECT_H

#include <sys/types.h>

#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/races/pass.h"

/* Loads the module that the settings name. */
const wk_operands *wr_open_subject(void);
/* Gives this process and its passes empty tables of their own: sites, suspects, outcome and choices. */
void wr_open_tables(void);
/* Whether the host's memory would hold the buffers so many times. */
bool wr_buffers_fit(unsigned times);
/* Gives the buffers this set of inputs, for the passes that follow. Gives the processor time that it took. */
double wr_load_inputs(wk_set set);
/* Like fork(). The child's output goes nowhere, and it dies with its parent. */
pid_t wr_fork_quietly(void);
/* Runs a pass of wr_the_plan. Gives the processor time that it took. */
double wr_run_pass(wr_outcome *outcome);

#endif
