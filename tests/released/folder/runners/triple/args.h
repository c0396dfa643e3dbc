#include <stdint.h>

#include "runners/common/kernel.h"

typedef struct {
    uint32_t *values;
    unsigned count;
} triple_args;
