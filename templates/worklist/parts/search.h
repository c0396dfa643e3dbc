/* Hands a search that is written on the worklist to its runner. */
#ifndef WL_SEARCH_H
#define WL_SEARCH_H

#include "templates/abi/search.h"
#include "templates/worklist/parts/layout.h"

/* Declares a kernel that uses the worklist: WL_KERNEL name(arguments) { ... } */
#define WL_KERNEL WM_DENSE_KERNEL(WL_BLOCK_SIZE, WL_BLOCK_SIZE *WL_BLOCKS_PER_UNIT)

WM_KERNEL(WL_BLOCK_SIZE) wl_init_kernel(wm_search_memory memory)
{
    wl_init(memory.worklist, memory.shape);
}
WM_ENTRY(wl_init_kernel, wm_search_memory);

static inline wm_search_module wl_search_module(wm_kernel seed, wm_kernel run, unsigned item_bytes)
{
    wm_search_module module = {run,
                               WL_BLOCK_SIZE,
                               WL_MOST_BLOCKS,
                               WL_BLOCKS_PER_UNIT,
                               item_bytes,
                               WM_ENTRY_OF(wl_init_kernel),
                               seed,
                               wl_bytes,
                               wl_zeroed_bytes,
                               wl_state_in};
    return module;
}

#endif
