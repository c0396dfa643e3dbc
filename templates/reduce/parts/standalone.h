/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WR_OPERATION
#define WR_OPERATION WM_ADD
#define WR_REAL_SUM 0
#endif
