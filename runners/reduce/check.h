/* A reduction's values, and the host's own check of its results. */
#ifndef WM_REDUCE_CHECK_H
#define WM_REDUCE_CHECK_H

#include "runners/streaming/types.h"

typedef enum { WR_ADD, WR_MIN, WR_MAX, WR_AND, WR_OR, WR_XOR } wr_operation;

/* What every byte of the results holds before the launch. */
enum { WR_POISON = 0xA5 };

typedef struct {
    wm_type type;
    wr_operation operation;
    unsigned wave_size;
    uint64_t mask;
    size_t count, rows;
    void *values;
    void *results;
} wr_problem;

void wr_make_values(const wr_problem *problem);
/* Ends the point as `wrong` unless every row's result is right. */
void wr_check_results(const wr_problem *problem);
/* The lanes of the mask that have a value in this row. */
uint64_t wr_lanes_of_row(const wr_problem *problem, size_t row);

#endif
