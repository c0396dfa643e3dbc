/* What the reduce runner and a generated reduce source share. */
#ifndef WM_REDUCE_MODULE_H
#define WM_REDUCE_MODULE_H

#include <stddef.h>
#include <stdint.h>

#include "templates/abi/kernel.h"

enum {
    WR_BLOCK_SIZE = 1024,
    WR_ROWS = 8, /* that a wave loads before it reduces them, so that it does not wait for each */
};

/* The values form rows of one a lane, of which the last may be short. A row in which no lane of
 * the mask has a value gets no result. */
typedef struct {
    const void *values;
    void *results; /* one a row */
    size_t count;
    uint64_t mask;
} wr_args;

typedef struct {
    wm_kernel whole_waves; /* for the full mask */
    wm_kernel masked;      /* for any; NULL if the backend takes no mask */
} wr_module;

#endif
