/* Stands in for the sized copy of a backend that knows only the capacity that is compiled in. */
#ifndef WQ_FIFO_UNSIZED_H
#define WQ_FIFO_UNSIZED_H

#include "templates/queue/harness/standalone.h"

typedef wq_queue wq_sized_queue;

#define wq_sized_bytes(log_capacity, max_threads) wq_bytes(max_threads)
#define wq_sized_init(log_capacity, queue, setup) wq_init(queue, setup)
#define wq_sized_inspect(log_capacity, queue, state) wq_inspect(queue, state)
#define wq_sized_try_enqueue(log_capacity, queue, value) wq_try_enqueue(queue, value)
#define wq_sized_try_dequeue(log_capacity, queue, value) wq_try_dequeue(queue, value)
#define wq_sized_enqueue(log_capacity, queue, value) wq_enqueue(queue, value)
#define wq_sized_dequeue(log_capacity, queue, value) wq_dequeue(queue, value)
#define wq_sized_close(log_capacity, queue) wq_close(queue)

#endif
