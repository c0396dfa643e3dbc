/* Moves a queue from address to address.
 *
 * A counter's address decides which slice of the cache serves it, how far that is from each compute
 * unit, and which other counters share it. Samples at one address agree closely, while the next
 * allocation may be much faster or slower. */
#ifndef WM_QUEUE_PLACEMENT_H
#define WM_QUEUE_PLACEMENT_H

#include "runners/queue/instance.h"

/* How many addresses a queue takes in turn, and the room that they need before the first. */
enum { WM_PLACEMENTS = 128 };
size_t wm_placement_room(void);

/* Moves a queue that has that room to its next address. Its tallies must have been collected. */
void wm_queue_move(wm_queue *queue);

#endif
