/* What the host tells the kernels of the modes beyond `balanced` and `split`, and what they log. */
#ifndef WM_QUEUE_PATTERN_H
#define WM_QUEUE_PATTERN_H

#include <stdbool.h>
#include <stdint.h>

enum { WM_PRODUCERS_IN_TEN = 7 };

/* A launch is `steps` steps through a cycle of `enqueues` enqueues and then `dequeues` dequeues. A
 * thread makes the calls of its roles. */
typedef struct {
    unsigned steps, first_step;
    unsigned enqueues, dequeues;
    unsigned pause_every; /* a short pause before each so-manyth dequeue; 0 for none */
    bool barrier;         /* the block meets between the enqueues and the dequeues */
    bool mixed_roles;     /* of each ten threads the first enqueue, and the rest dequeue */
    bool random;          /* a thread takes one role at random for each call */
} wm_pattern;

/* A `fifo` value is its producer in the high half, and its place in that one's sequence. */
typedef struct {
    uint32_t deliveries;
    uint32_t consumer, place; /* who got it, and as its how-manyth value */
} wm_receipt;

typedef struct {
    uint32_t *sent;       /* by producer: how many of its values went in */
    wm_receipt *receipts; /* by producer, then sequence */
    uint64_t *out_of_range;
    unsigned producers, values_each;
} wm_fifo_log;

/* A time t is counted in bucket 32 * s + (t >> s), for the least s that brings t >> s below 64. */
enum { WM_LATENCY_STEPS = 32, WM_LATENCY_BUCKETS = 60 * WM_LATENCY_STEPS };

typedef struct {
    uint64_t counts[WM_LATENCY_BUCKETS];
    uint64_t longest;
} wm_latencies;

typedef struct {
    wm_latencies enqueues, dequeues;
} wm_latency_log;

#endif
