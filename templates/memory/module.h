/* What the memory runner and a generated memory source share. */
#ifndef WM_MEMORY_MODULE_H
#define WM_MEMORY_MODULE_H

#include <stdbool.h>
#include <stddef.h>

#include "templates/abi/kernel.h"

enum {
    WK_ADDEND = 666, /* of `custom` and the atomics */
    WK_FACTORS = 30, /* of `custom` */
    WK_MAX_SHAPES = 4,
};

typedef struct {
    const void *input;
    void *output;
    void *sums; /* what the atomics add to; whole tiles */
    size_t count;
} wk_args;

typedef struct {
    unsigned block_size;
    size_t shared_bytes;
    wm_kernel kernel;
} wk_shape;

typedef struct {
    bool striped; /* item i of thread t is element i × block + t, rather than t × items + i */
    unsigned shape_count; /* 0 asks for the runtime's copy */
    wk_shape shapes[WK_MAX_SHAPES];
} wk_module;

#endif
