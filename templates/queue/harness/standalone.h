/* A sample backend, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WQ_HAS_WAIT
#define WQ_HAS_WAIT 1
#define WQ_HAS_BLOCK 1
#define WQ_BLOCK_SIZE 256
#define WQ_CHUNK_OPS 64
#define WQ_LATENCY 1
#define WQ_MOST_THREADS 65536
#include "templates/queue/batchq.h"
#endif
