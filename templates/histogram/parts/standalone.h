/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WH_CHANNELS
#define WH_CHANNELS 1
#define WH_ACTIVE 1
#define WH_BLOCK_SIZE 1024
#define WH_ITEMS 16
#endif
