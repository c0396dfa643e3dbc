/* Accesses that are out of bounds or misaligned. */
#ifndef WR_BOUNDS_H
#define WR_BOUNDS_H

#include "runners/user_kernel/races/threads.h"

/* The access is not inside the region, or it writes an input. */
_Noreturn void wr_find_stray(const wr_region *region, const void *address, size_t size, bool writes,
                             const wr_frame *frame);
/* For an address that is in no region and not on the thread's stack: it must at least be mapped. */
void wr_check_mapped(const void *address, size_t size, bool writes, const wr_frame *frame);
void wr_check_aligned(const void *address, size_t alignment, const wr_frame *frame);

/* The compiler has found an index beyond an array's declared size. The access that follows may give a
 * better report, so this one waits for wr_settle_index(). */
void wr_note_bad_index(const char *file, unsigned line, const char *array_type, int64_t index,
                       const wr_frame *frame);
void wr_settle_index(void);

#endif
