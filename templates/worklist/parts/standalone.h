/* Sample constants and a sample queue, so that a header that includes this compiles alone. A
 * generated source has its point's own, and leaves this file out. */
#ifndef WL_BLOCK_SIZE
#define WL_BLOCK_SIZE 256
#define WL_ORDER 2
#define WL_KEEP 128
#define WL_PARCEL 1024
#define WL_LOCAL_BYTES 32768
#define WL_PAGE 1024
#define WL_MOST_BLOCKS 1024
#define WL_BLOCKS_PER_UNIT 4
#include "templates/queue/batchq.h"
#endif
