/* One queue on the device, with a ledger of everything that went in and out. */
#ifndef WM_QUEUE_INSTANCE_H
#define WM_QUEUE_INSTANCE_H

#include "runners/common/device.h"
#include "templates/queue/module.h"

/* How many operations a queue has had, and how many took a slow path. */
typedef struct {
    uint64_t operations, slow;
} wm_queue_reading;

typedef struct {
    const wm_queue_module *module;
    void *memory;
    size_t bytes;
    uint64_t capacity;
    unsigned threads;
    wm_grid grid; /* covers the threads */
    size_t waves;
    wm_queue_tally *tallies; /* for untimed launches */
    wm_queue_tally ledger;   /* all tallies collected so far */
    uint64_t next_serial;
    wm_queue_reading uncounted;
    unsigned placement; /* which of its addresses it has; see placement.h */
    void *staging;      /* for moving it */
} wm_queue;

/* An empty queue of the point's capacity and block size, for up to `threads` threads. */
wm_queue wm_queue_new(const wm_queue_module *module, unsigned threads, uint64_t first_ticket);
/* The same, with `room` unused bytes before it. */
wm_queue wm_queue_new_with_room(const wm_queue_module *module, unsigned threads,
                                uint64_t first_ticket, size_t room);
/* Runs wq_init on the queue's memory, which must be zeroed. */
void wm_queue_set_up(const wm_queue *queue, uint64_t first_ticket);
/* The grid that covers `threads`. */
wm_grid wm_queue_grid(const wm_queue *queue, unsigned threads);
/* Zeroed tallies on the device, one for each wave. */
wm_queue_tally *wm_queue_new_tallies(const wm_queue *queue);
/* Queues a kernel that takes wm_queue_args, filling in the queue and fresh serial numbers. */
void wm_queue_launch(wm_queue *queue, wm_kernel kernel, wm_queue_args args);
/* Sums and clears tallies, and enters them in the ledger. */
wm_queue_tally wm_queue_collect(wm_queue *queue, wm_queue_tally *tallies);
void wm_tally_add(wm_queue_tally *sum, const wm_queue_tally *more);

/* Each moves up to `count` values, and says how many it moved. */
uint64_t wm_queue_fill(wm_queue *queue, uint64_t count);
uint64_t wm_queue_drain(wm_queue *queue, uint64_t count);
/* Ends the point as `wrong` unless an idle queue takes `count` values. One whose order is relaxed may
 * be full early, and the point is then skipped. */
void wm_queue_prefill(wm_queue *queue, uint64_t count);
/* Queues launches that leave the queue full, or else empty. They count in its own tallies. */
void wm_queue_reset(wm_queue *queue, bool full);
/* Drains the queue, and ends the point as `wrong` unless all that went in has come out. */
void wm_queue_check_conservation(wm_queue *queue);
wm_queue_state wm_queue_inspect(const wm_queue *queue);
wm_queue_reading wm_queue_read(const wm_queue *queue);
/* Makes later readings go on from an earlier one, as if nothing had happened since. */
void wm_queue_resume_reading(wm_queue *queue, wm_queue_reading from);

/* Opens a profiler's range, named after the point. */
void wm_queue_range_begin(const char *what);
/* The point's `api`. */
wm_queue_api wm_point_api(void);
/* How many lanes of each wave call. Skips the point if it asks for more than a wave has. */
unsigned wm_point_active_lanes(void);

#endif
