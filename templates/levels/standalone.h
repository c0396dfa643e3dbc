/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WF_BLOCK_SIZE
#define WF_BLOCK_SIZE 1024
#define WF_BLOCKS_PER_UNIT 1
#endif
