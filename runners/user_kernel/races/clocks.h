/* Sparse vector clocks, which are never changed once made. Each is a trie, and clocks share the nodes in
 * which they agree, so a join costs only as much as they differ. That keeps a lock or a counter that all
 * blocks use from taking quadratic time. */
#ifndef WR_CLOCKS_H
#define WR_CLOCKS_H

#include <stdint.h>

/* 0 is the clock of all zeros. */
typedef uint32_t wr_clock;

/* Forgets all clocks. The new ones have this many parts. */
void wr_reset_clocks(uint64_t parts);
uint32_t wr_clock_part(wr_clock clock, uint64_t part);
wr_clock wr_clock_raised(wr_clock clock, uint64_t part, uint32_t time);
wr_clock wr_join_distinct(wr_clock a, wr_clock b);

/* Makes each part the later of its own and the other's. */
static inline void wr_join(wr_clock *clock, wr_clock other)
{
    if (other && other != *clock)
        *clock = *clock ? wr_join_distinct(*clock, other) : other;
}

#endif
