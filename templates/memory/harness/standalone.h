/* A sample backend, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#ifndef WK_STRIPED
#include "templates/memory/transpose.h"
#endif
