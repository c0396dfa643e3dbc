/* A sample platform, so that a header that includes this compiles alone. A generated source
 * has its point's own, and leaves this file out. */
#include "templates/platform/cpu.h"
