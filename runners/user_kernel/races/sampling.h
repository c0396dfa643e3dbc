/* Chooses the blocks of a launch that there is time for: all if it can, and otherwise the first ones,
 * pairs of neighbours from all over the grid, and the last. */
#ifndef WR_SAMPLING_H
#define WR_SAMPLING_H

#include <stdbool.h>

/* Makes room for the choices, which a later pass may replay. */
void wr_open_sampling(void);
void wr_begin_choosing(void);
/* False once the last block has been chosen. */
bool wr_choose_block(unsigned *index);

#endif
