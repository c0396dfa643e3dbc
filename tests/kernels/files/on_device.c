#include <string.h>

#ifndef BYTES
#define BYTES 4
#endif

void reference(void *y, const void *x, int n)
{
    memcpy(y, x, (size_t)n * BYTES);
}
