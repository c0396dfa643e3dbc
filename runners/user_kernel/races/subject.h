/* The operation that is checked, and its buffers. */
#ifndef WR_SUBJECT_H
#define WR_SUBJECT_H

#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/races/pass.h"

/* Loads the module that the settings name. */
const wk_operands *wr_open_subject(void);
/* Gives the buffers this set of inputs, for the passes that follow. */
void wr_load_inputs(wk_set set);
/* Runs a pass of wr_the_plan. Gives the processor time that it took. */
double wr_run_pass(wr_outcome *outcome);

#endif
