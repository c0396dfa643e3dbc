/* A sample backend, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WR_TAKES_MASK
#include "templates/reduce/sync.h"
#endif
