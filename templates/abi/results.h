/* What every queue's calls take and return. */
#ifndef WM_QUEUE_RESULTS_H
#define WM_QUEUE_RESULTS_H

#include "templates/abi/standard.h"

typedef enum {
    WM_OK,
    WM_EMPTY,
    WM_FULL,
    WM_BUSY,      /* nothing was done, and nothing is known: try again */
    WM_CLOSED,    /* the queue was closed */
    WM_EXHAUSTED, /* the queue has run out of memory */
    WM_RESERVED,  /* this queue cannot carry that value */
    WM_NO_RECORD, /* the calling thread's number is beyond those that the queue was made for */
} wm_result;

/* What wq_init() is told. Its memory is zeroed, and `workers` threads run it side by side. */
typedef struct {
    unsigned max_threads;
    unsigned worker, workers;
    uint64_t first_ticket; /* 0, except in tests of wrap-around; a multiple of 2 * capacity */
} wm_queue_setup;

/* What wq_inspect() tells the host. It starts zeroed. */
typedef struct {
    uint64_t head, tail;
    uint64_t slow_operations; /* so far */
    uint64_t overrun; /* 1 if it ran out of memory in mid-operation, and is of no more use */
} wm_queue_state;

#endif
