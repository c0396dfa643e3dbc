#include "runners/common/schedule.h"

/* A GPU schedules its own waves. */
bool wm_use_schedule(wm_schedule *schedule)
{
    (void)schedule;
    return false;
}
