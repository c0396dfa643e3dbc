/* Words that every block counts up or down alike, as the tickets of a last-block reduction. They are moved
 * on for the blocks that are skipped, so that the last block still finds that it is the last. */
#ifndef WR_COUNTERS_H
#define WR_COUNTERS_H

#include <stddef.h>
#include <stdint.h>

void wr_forget_counters(void);
/* The running thread has changed a word of global memory by an atomic update. */
void wr_note_update(void *word, size_t size, uint64_t old, uint64_t next);
void wr_note_block_ended(unsigned block_number);
void wr_count_skipped(unsigned blocks);

#endif
