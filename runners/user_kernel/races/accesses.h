/* The accesses of the running thread, or of the host. `frame` is that of the function that was called. */
#ifndef WR_ACCESSES_H
#define WR_ACCESSES_H

#include "runners/user_kernel/races/threads.h"
#include "templates/abi/race_calls.h"

void wr_read(const void *address, size_t size, const wr_frame *frame);
void wr_write(const void *address, size_t size, const wr_frame *frame);
void wr_volatile_read(const void *address, size_t size, const wr_frame *frame);
void wr_volatile_write(const void *address, size_t size, const wr_frame *frame);
/* As wr_begin_atomic(). */
void wr_begin_atomic_at(const void *word, size_t size, void *old, const wr_frame *frame);

/* Makes the findings that were waiting for the last access to be over. */
void wr_finish_access(void);

/* Most calls are for a thread's own variables and indices, so this comes first. */
static inline bool wr_is_private(const void *address)
{
    const wr_thread *self = wr_self;
    return self && ((uintptr_t)address - (uintptr_t)self->fiber.stack < WM_STACK_BYTES ||
                    (uintptr_t)address - (uintptr_t)self < sizeof self->place);
}

#endif
