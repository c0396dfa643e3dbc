/* Sample constants, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WQ_CAPACITY
#define WQ_CAPACITY 65536
#define WQ_LOG_CAPACITY 16
#define WQ_ITEMS 1
#define WQ_WIDE 0
#define WQ_BACKOFF_NS 0
#define WQ_PATIENCE 6
#define WQ_POOL 128
#define WQ_ACQUIRE WM_ACQUIRE
#define WQ_RELEASE WM_RELEASE
#endif
