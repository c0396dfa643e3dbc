/* Hands a search that works by levels to its runner. */
#ifndef WF_SEARCH_H
#define WF_SEARCH_H

#include "templates/abi/search.h"
#include "templates/levels/standalone.h"
#include "templates/platform/device.h"

#define WF_KERNEL WM_DENSE_KERNEL(WF_BLOCK_SIZE, WF_BLOCK_SIZE *WF_BLOCKS_PER_UNIT)

static inline wm_search_module wf_search_module(wm_kernel run, unsigned item_words)
{
    wm_search_module module = {run,
                               WF_BLOCK_SIZE,
                               WM_MOST_LEVEL_BLOCKS,
                               WF_BLOCKS_PER_UNIT,
                               4 * item_words,
                               NULL,
                               NULL,
                               NULL,
                               NULL,
                               NULL};
    return module;
}

#endif
