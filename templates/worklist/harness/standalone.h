/* A sample backend, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#include "templates/worklist/blockwise.h"
#include "templates/worklist/parts/search.h"
#ifndef WL_ITEM_BYTES
#define WL_ITEM_BYTES 8
#endif
