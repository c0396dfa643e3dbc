#include <string.h>

void reference(void *y, const void *x, int n)
{
    memcpy(y, x, (size_t)n * BYTES);
}
