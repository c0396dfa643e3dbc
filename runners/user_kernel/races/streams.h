/* Which earlier launches a launch is ordered after, by streams, events and the host's waits. Launches run
 * one at a time all the same. Only the last 64 are told apart; older ones count as ordered. */
#ifndef WR_STREAMS_H
#define WR_STREAMS_H

#include <stdbool.h>
#include <stdint.h>

/* Gives the time at which the first launch began that may still be running; else `now`. */
uint32_t wr_begin_launch(uint32_t now);
void wr_end_launch(uint32_t now);
/* Whether an earlier time is of a launch that may still be running. */
bool wr_is_concurrent(uint32_t time);

#endif
