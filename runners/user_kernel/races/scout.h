/* The scout is a second process, which runs the later passes while the first one runs. It shares no table
 * with the checker, replays nothing and cannot write to the row. What it cannot settle alone, the checker
 * runs again. */
#ifndef WR_SCOUT_H
#define WR_SCOUT_H

#include "runners/user_kernel/races/schedule.h"

/* Between the first load of inputs and the first pass. It does nothing if the host lacks the room. */
void wr_start_scout(const wr_schedule *schedule, wr_budget budget);
/* Waits for the later passes that `budget` has time for, and ends the point if one has a finding. True if
 * there are such passes, and all are clean. */
bool wr_scout_clears(const wr_schedule *schedule, wr_budget budget);
/* Returns once the scout, if there is one, and its pass are gone. */
void wr_end_scout(void);

#endif
