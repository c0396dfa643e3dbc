/* Histories of queue operations, and the check that one is linearizable. */
#ifndef WM_HISTORY_H
#define WM_HISTORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "templates/abi/operation.h"

/* The latest timestamp; the one after it stands for "never". */
#define WM_LAST_TIME (UINT64_MAX - 1)
/* The `end` of a call that never returned, whose result must be OK. It may or may not have taken
 * effect, and a dequeue's value is unknown. */
#define WM_NEVER UINT64_MAX

typedef enum {
    WM_LINEARIZABLE,
    WM_VALUE_REUSED, /* a value is stored twice, so there is no verdict */
    WM_NOT_FRESH,
    WM_REPEATED,
    WM_OUT_OF_ORDER,
    WM_FALSE_EMPTY,
    WM_OVER_CAPACITY,
    WM_FALSE_FULL,
} wm_finding;

enum { WM_MAX_WITNESSES = 24 };

typedef struct {
    wm_finding finding;
    char summary[256];
    size_t witnesses[WM_MAX_WITNESSES]; /* the operations that prove it, by index */
    size_t witness_count;
} wm_verdict;

/* Checks a history that starts with an empty queue, in O(n log n). It is exact for an unbounded
 * FIFO. A `capacity` other than 0 adds two conditions that every bounded queue meets. Operations
 * whose result is not OK, EMPTY or FULL are ignored. Takes fewer than 2^32 operations. */
wm_verdict wm_check_history(const wm_operation *history, size_t count, uint64_t capacity);

/* Prints the witnesses, one a line. `lines`, if given, holds each operation's line in its file. */
void wm_print_witnesses(FILE *to, const wm_verdict *verdict, const wm_operation *history,
                        const uint32_t *lines);
/* Writes JSON Lines, as `make lincheck` reads them. */
bool wm_write_history(const char *path, const wm_operation *history, size_t count);

#endif
