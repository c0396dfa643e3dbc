/* What a kernel calls beside lane_calls.h when it is compiled for the race checker. Its plain and
 * volatile accesses come through the compiler's own instrumentation. */
#ifndef WR_RACE_CALLS_H
#define WR_RACE_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { WR_BLOCK, WR_DEVICE } wr_scope;
/* An uncached load, such as __ldcg, counts as a volatile one. */
typedef enum { WR_LOAD, WR_UNCACHED_LOAD, WR_FAILED_CAS, WR_STORE, WR_UPDATE, WR_CAS } wr_atomic;

/* These bracket an atomic access, and no other thread runs between them. The first gives what the
 * word holds, unless `old` is NULL. The second stores `next`, if the access writes. Orders are
 * __ATOMIC_RELAXED and its kin. */
void wr_begin_atomic(const void *word, size_t size, void *old);
void wr_end_atomic(wr_atomic kind, const void *next, int order, wr_scope scope);
void wr_fence(int order, wr_scope scope);
/* A release to a word of hardware, and an acquire from it, within a block. */
void wr_signal(const void *word);
void wr_await(const void *word);

/* The block's memory for one __shared__ variable. */
void *wr_shared(const void *identity, size_t bytes, const char *name, size_t item_bytes);
/* An asynchronous copy has begun to overwrite these bytes. */
void wr_overwrite(void *start, size_t bytes);
/* What __activemask() gives. */
uint64_t wr_converged(void);

/* From host code. A queue is a stream or an event, and NULL is the default stream. */
typedef struct wr_queue wr_queue;
wr_queue *wr_new_queue(bool is_blocking);
/* For the work that is queued next. */
void wr_use_stream(wr_queue *stream);
void wr_record_event(wr_queue *event, wr_queue *stream);
void wr_wait_for_event(wr_queue *stream, wr_queue *event);
void wr_synchronize(wr_queue *queue);
void wr_synchronize_device(void);

#endif
