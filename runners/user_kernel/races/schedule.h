/* Which passes a check has, and how they share its time. */
#ifndef WR_SCHEDULE_H
#define WR_SCHEDULE_H

#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/races/pass.h"

enum { WR_MAX_STEPS = 4 };

typedef struct {
    wk_set set;
    bool needs_inputs; /* the step before it has another set */
    wr_plan plan;
} wr_step;

/* The second step is the first one in reverse. */
typedef struct {
    wr_step steps[WR_MAX_STEPS];
    size_t count;
} wr_schedule;

/* In seconds of processor time. */
typedef struct {
    double whole, left;
    double per_block, per_load; /* what a block of the first pass took, and the latest inputs */
} wr_budget;

wr_schedule wr_schedule_for(const wk_operands *operands, wr_plan usual, double seconds);
bool wr_has_time_for(const wr_budget *budget, const wr_step *step);
void wr_charge_load(wr_budget *budget, double seconds);

#endif
