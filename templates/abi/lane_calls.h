/* What a kernel on the cpu platform calls, through templates/platform/cpu.h. */
#ifndef WM_LANE_CALLS_H
#define WM_LANE_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    unsigned thread_in_block, block, block_size, blocks; /* over all three dimensions */
    unsigned lane, wave_size;
    void *dynamic_shared;
    unsigned thread_at[3], block_at[3], block_size_along[3], blocks_along[3];
} wm_cpu_lane_place;

typedef enum { WM_CPU_SYNC, WM_CPU_BALLOT, WM_CPU_SHUFFLE, WM_CPU_MATCH } wm_cpu_operation;

/* Constant for as long as a lane lives, which lets the compiler call it once. */
__attribute__((const)) const wm_cpu_lane_place *wm_cpu_place(void);
/* The block's array for one WM_SHARED declaration. */
void *wm_cpu_shared(const void *identity, size_t bytes);
uint64_t wm_cpu_active(void);
uint64_t wm_cpu_collective(wm_cpu_operation operation, uint64_t group, uint64_t value,
                           unsigned source);
/* Whether all voted true. */
bool wm_cpu_barrier(bool vote);
/* Comes before an atomic access to shared memory. The scheduler may switch lanes there. */
void wm_cpu_access(void);

/* The same, for one to global memory. Orders are __ATOMIC_RELAXED and its kin. If it says true, the
 * memory is weak, and wm_cpu_end_access() must follow the access. That may then replace what a load
 * got by an older value. A CAS that fails is a load, without `loaded`. */
typedef enum { WM_CPU_LOAD, WM_CPU_STORE, WM_CPU_UPDATE } wm_cpu_access_kind;
bool wm_cpu_begin_access(const void *word, size_t size, int order);
void wm_cpu_end_access(wm_cpu_access_kind kind, void *loaded);
/* Ends a CAS that failed, and has another order for that. */
void wm_cpu_end_failed_cas(int order);
/* Makes and ends a load of 32 or 64 bits. */
uint64_t wm_cpu_end_load(void);
void wm_cpu_fence(int order);
void wm_cpu_block_fence(void);
void wm_cpu_after_update(void);
/* For templates/platform/checking.h. */
uint64_t wm_cpu_stamp(uint64_t *clock, bool ends);
void wm_cpu_note_write(const void *data);
bool wm_cpu_is_visible(const void *data);

void wm_cpu_pause(void);
/* In lock-step, the lanes that enter with the same `which` run alone until all of them
 * have left. A wait loop is such a branch. */
void wm_cpu_enter_branch(unsigned which);
void wm_cpu_leave_branch(void);
uint64_t wm_cpu_ticks(void);
/* Copies 16 bytes, atomically with respect to other copies that name the same `shared` address. */
void wm_cpu_copy_pair(void *to, const void *from, const void *shared);

#endif
