/* The threads, warps and blocks of the launch that is being checked. Each thread is a fiber, and all run
 * on one thread of the host. */
#ifndef WR_THREADS_H
#define WR_THREADS_H

#include "runners/cpu/fiber.h"
#include "runners/user_kernel/races/clocks.h"
#include "runners/user_kernel/races/regions.h"
#include "templates/abi/lane_calls.h"
#include "templates/abi/launch.h"

#define WR_EACH_LANE(i, lanes)                                                                     \
    for (uint64_t left_ = (lanes), i; left_ && (i = (uint64_t)__builtin_ctzll(left_), true);       \
         left_ &= left_ - 1)

enum {
    WR_MAX_BLOCK_SIZE = 1 << WR_THREAD_BITS,
    WR_MAX_ARRAYS = 128,
    WR_MAX_HARDWARE = 32,
    WR_STORES_KEPT = 4
};

typedef struct wr_block wr_block;
typedef struct wr_warp wr_warp;

/* What a thread has learnt through atomics, flags and fences. The pairs go by wr_scope. */
typedef struct {
    wr_clock acquired;      /* comes before all that it does */
    wr_clock seen;          /* comes before its stores and strong loads, which no cache answers */
    wr_clock acquirable[2]; /* what a fence would acquire */
    wr_clock fenced[2];     /* what its strong stores release */
    bool has_listened;      /* it has made a strong load, or an update */
} wr_view;

/* A thread's last load of one kind. */
typedef struct {
    const void *address;
    uint64_t value;
    wr_site site;
} wr_load;

typedef struct {
    wm_cpu_lane_place place;
    wm_fiber fiber;
    wr_block *block;
    wr_warp *warp;
    /* All from here on starts as zero. */
    wr_view view;
    wr_site site; /* where it is parked */
    /* Of the warp operation that it is in. */
    wm_cpu_operation operation;
    unsigned source;
    uint64_t group, value, result;

    wr_load plain_load, strong_load;  /* the second's site is the first of its repeats */
    unsigned repeats, quiet_accesses; /* of that load; strong ones since it last changed a word */
    unsigned loads, stores;
    const void *stored_to[WR_STORES_KEPT];
    wr_site store_site; /* of its last plain store since its last barrier */
    bool follows_fence; /* and has stored nothing since */
    bool has_just_locked, is_in_atomic;
} wr_thread;

struct wr_warp {
    wr_thread *lanes;
    uint64_t alive;
    /* A living lane that is not running is in one of these, or waits for the grid. */
    uint64_t ready, paused, gathering, collecting, at_barrier;
    uint32_t synced;     /* the time of the last sync of all its lanes */
    uint32_t (*met)[64]; /* for each lane, the time up to which it has synced with each other one */
};

struct wr_block {
    unsigned number; /* in the order of starting, from 1 in each launch */
    wr_thread *threads;
    wr_warp warps[WR_MAX_BLOCK_SIZE / 32];
    unsigned warp_count, alive, at_barrier;
    bool dissent, last_dissent; /* at the coming barrier, and at the last */
    bool is_polling, waits_for_grid, has_given_way;
    uint32_t passed; /* the time of its last barrier */
    wr_view view;    /* what its threads brought to its barriers */
    wr_clock before_barrier;
    uint32_t before_barrier_time;
    /* A thread that has ended with a store that lies beyond a barrier which it never reached. */
    struct {
        wr_site barrier, store;
        unsigned thread;
    } bypass;
    wm_stacks stacks;
    wr_region *dynamic;
    struct {
        const void *identity;
        wr_region *region;
        unsigned user; /* the block that it was last cleared for */
    } arrays[WR_MAX_ARRAYS];
    struct {
        const void *identity;
        void *memory;
    } hardware[WR_MAX_HARDWARE];
    unsigned array_count, hardware_count;
};

/* What is kept of every block that has started, by its number. */
typedef struct {
    unsigned index;        /* in the grid */
    uint32_t signalled_at; /* the time of its last strong store */
} wr_block_facts;

typedef struct {
    void (*entry)(const void *args);
    const void *args;
    wm_grid_3d shape;
    unsigned blocks, block_size, started;
    wr_block_facts *facts;
    uint64_t events; /* threads that have ended, and strong stores that changed something */
} wr_launch_state;

extern wr_launch_state wr_the_launch;
extern wr_thread *wr_self; /* NULL in host code */
/* Called before each switch away from a thread. */
extern void (*wr_before_switch)(void);

static inline uint64_t wr_own_bit(void)
{
    return (uint64_t)1 << wr_self->place.lane;
}

/* Sets the threads of a block at `body`, which starts with wr_thread_began() and ends with
 * wr_thread_ended(). The block may have been used before. */
void wr_start_block(wr_block *block, unsigned index, void (*body)(void));
void wr_thread_began(void);
void wr_thread_ended(void);
void wr_resume(wr_thread *thread);
/* Lets others run, having put the running thread in one of its warp's sets. */
void wr_park(uint64_t *set);
/* The same for one that waits for another thread. */
void wr_poll(void);
/* In lock-step, waits until this site is the earliest that a lane of the warp is at. */
void wr_step(const wr_frame *frame);

/* Such as "thread 3 of block (1, 2)". */
wr_words wr_name_thread(unsigned thread, unsigned block_number);
/* The running thread, or "the host". */
wr_words wr_name_self(void);

#endif
