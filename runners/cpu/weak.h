/* The weak memory of the seeded scheduler. docs/weak-memory.md describes the model.
 *
 * Threads are numbered through the grid, and orders are __ATOMIC_RELAXED and its kin. */
#ifndef WM_WEAK_H
#define WM_WEAK_H

#include "runners/common/schedule.h"
#include "templates/abi/lane_calls.h"

/* Whether a launch is running on it. The other calls need that. */
extern bool wm_weak_is_on;

/* These bracket a launch. They do nothing if the schedule's memory is sequentially consistent. */
void wm_weak_start(wm_schedule *schedule, unsigned blocks, unsigned block_size);
void wm_weak_finish(void);

/* These bracket an atomic access, which acts on the real memory. The second gives its size. */
void wm_weak_begin_access(unsigned thread, const void *word, size_t size, int order);
size_t wm_weak_end_access(wm_cpu_access_kind kind, void *loaded);
void wm_weak_end_failed_cas(int order);

void wm_weak_fence(unsigned thread, int order);
void wm_weak_block_fence(unsigned thread);
/* An atomic access to shared memory, through which a block's fences pair with the device's. */
void wm_weak_shared_access(unsigned thread);
void wm_weak_after_update(unsigned thread);
void wm_weak_stamp(unsigned thread, bool ends);
/* Orders what came before a barrier or a wave's sync before what follows, for the threads that met:
 * of the `count` from `first` on, those whose bit, modulo 64, is in `members`. */
void wm_weak_meet(unsigned first, unsigned count, uint64_t members);

void wm_weak_note_write(unsigned thread, const void *data);
bool wm_weak_is_visible(unsigned thread, const void *data);

#endif
