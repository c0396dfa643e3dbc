#include <stdint.h>

#include "templates/abi/kernel.h"

typedef struct {
    uint32_t *values;
    unsigned count;
} triple_args;
