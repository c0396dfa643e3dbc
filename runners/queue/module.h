/* What the queue runner and a generated queue source share. */
#ifndef WM_QUEUE_MODULE_H
#define WM_QUEUE_MODULE_H

#include <stddef.h>
#include <stdint.h>

#include "runners/common/kernel.h"
#include "templates/queue/parts/results.h"

typedef enum { WM_API_TRY, WM_API_WAIT, WM_API_BLOCK, WM_API_COUNT } wm_queue_api;

typedef struct {
    uint64_t enqueued, refused, dequeued, empty;
    uint64_t balance; /* fingerprints of the values enqueued, less those dequeued */
} wm_queue_tally;

typedef struct {
    void *queue;
    wm_queue_tally *tallies; /* one for each wave */
    unsigned threads;
    unsigned producers;      /* the threads below this enqueue */
    unsigned first_consumer; /* the threads from this on dequeue */
    uint64_t quota;          /* for the move kernel */
    /* Values are made from serial numbers, each used once in a queue's life. */
    uint64_t first_serial, serials_per_thread;
} wm_queue_args;

typedef struct {
    void *queue;
    unsigned max_threads;
    uint64_t first_ticket;
} wm_queue_init_args;

typedef struct {
    void *queue;
    wm_queue_state *state;
} wm_queue_inspect_args;

typedef struct {
    size_t (*bytes)(unsigned max_threads);
    wm_kernel init, move, inspect;
    wm_kernel steady[WM_API_COUNT];
} wm_queue_module;

#endif
