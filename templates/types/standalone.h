/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WT_BYTES
#define WT_BITS_TYPE uint32_t
#define WT_BYTES 4
#define WT_SIGNED 1
#define WT_FLOAT 0
#endif
