/* A sample backend, so that a header that includes this compiles alone. An exported header has its
 * own, and leaves this file out. */
#ifndef WQ_FIFO_SIZED
#define WQ_FIFO_SIZED 0
#define WQ_FIFO_MOST_CAPACITY 65536
#define WQ_FIFO_MOST_THREADS 65536
#define WQ_FIFO_UNBOUNDED 0
#define WQ_FIFO_HAS_RECORDS 0
#define WQ_FIFO_THREADS_NEED_ROOM 0
#include "templates/queue/fifo/unsized.h"
#endif
