/* Barriers and warp operations, and the ways in which they go wrong. */
#ifndef WR_MEETINGS_H
#define WR_MEETINGS_H

#include "runners/user_kernel/races/threads.h"

/* The whole life of a thread. */
void wr_thread_main(void);
/* Lets the lanes that wait in wm_active() go on, in groups by site. */
void wr_release_gathered(wr_warp *warp);
/* No thread of the block can run, and none waits for the grid. */
_Noreturn void wr_find_deadlock(const wr_block *block);

#endif
