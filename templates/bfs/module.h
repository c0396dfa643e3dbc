/* What the bfs runner and a generated bfs source share. */
#ifndef WM_BFS_MODULE_H
#define WM_BFS_MODULE_H

#include <stdint.h>

#include "templates/abi/search.h"

typedef struct {
    wm_search_memory memory;
    const uint32_t *starts, *targets;
    /* By vertex, the complement of its distance: 0 until it is reached, and raised by an atomic
     * maximum. */
    uint32_t *nearness;
    uint64_t *visits; /* how often a distance was lowered */
    uint32_t source;
} wm_bfs_args;

#endif
