/* What the sssp runner and a generated sssp source share. A length is a whole number, or the bits of
 * a float if `real`; see runners/graph/paths.h. */
#ifndef WM_SSSP_MODULE_H
#define WM_SSSP_MODULE_H

#include <stdbool.h>
#include <stdint.h>

#include "templates/abi/search.h"

typedef struct __attribute__((aligned(8))) {
    uint32_t target, length;
} wm_arc;

typedef struct __attribute__((aligned(128))) {
    uint64_t visits;    /* how often a distance was lowered */
    uint64_t beyond[2]; /* for near-far; see levels.h */
} wm_sssp_totals;

typedef struct {
    wm_search_memory memory;
    const uint32_t *starts;
    const wm_arc *arcs;
    /* By vertex, the complement of its distance: 0 until it is reached, and raised by an atomic
     * maximum. It is padded with zeros to a multiple of four. */
    uint32_t *nearness;
    wm_sssp_totals *totals;
    uint32_t vertices, source;
    uint32_t delta; /* the width of a bucket; 0 lets the worklist adapt it */
    bool real;
    bool doubles; /* for near-far: a bucket is at least as wide as all before it */
} wm_sssp_args;

#endif
