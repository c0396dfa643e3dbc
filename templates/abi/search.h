/* What a search's generated source gives its runner, whether it works by levels or on a worklist. */
#ifndef WM_ABI_SEARCH_H
#define WM_ABI_SEARCH_H

#include <stddef.h>

#include "templates/abi/frontier.h"
#include "templates/abi/kernel.h"
#include "templates/abi/worklist.h"

/* The arguments of a search's kernels start with this. */
typedef struct {
    void *worklist;
    wm_worklist_shape shape;
    wm_frontiers frontiers;
} wm_search_memory;

typedef struct {
    wm_kernel run;
    unsigned block_size, most_blocks, blocks_per_unit, item_bytes;
    /* The rest is only for a worklist. `seed` hands over the first items. */
    wm_kernel init, seed;
    size_t (*bytes)(wm_worklist_shape shape);
    size_t (*zeroed_bytes)(wm_worklist_shape shape);
    void *(*state_in)(void *memory);
} wm_search_module;

#endif
