/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WK_ITEMS
#define WK_ITEMS 4
#define WK_OPERATION WK_BLOCK_SCAN
#endif
