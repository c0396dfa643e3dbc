/* A memory kernel's input, and the host's own check of what it wrote. */
#ifndef WM_MEMORY_CHECK_H
#define WM_MEMORY_CHECK_H

#include "runners/streaming/types.h"

typedef enum {
    WK_COPY,
    WK_SCAN,
    WK_PRODUCTS,
    WK_ADD_APART, /* the atomics come last */
    WK_ADD_BY_LANE,
    WK_ADD_IN_FIRST_TILE,
} wk_operation;

/* The output is followed by this many bytes that no kernel may write. All of it starts as poison. */
enum { WK_GUARD_BYTES = 256, WK_POISON = 0xA4 };

typedef struct {
    wm_type type;
    wk_operation operation;
    bool striped;
    size_t block_size, items, wave_size;
    size_t count, tile, tiles;
    void *input;
    void *found; /* what is being checked: the output, then the sums */
} wk_problem;

void wk_make_input(const wk_problem *problem);
/* These end the point as `wrong` unless every element is right. */
void wk_check_output(const wk_problem *problem);
void wk_check_sums(const wk_problem *problem);

#endif
