/* A block's tile. A backend defines WK_STRIPED, WK_EXCHANGE_BYTES(block_size) for the shared memory
 * that it needs, and
 *
 *     WM_DEVICE void wk_load(wk_tile tile, const wt_bits *from, wt_bits *items)
 *     WM_DEVICE void wk_store(wk_tile tile, wt_bits *to, const wt_bits *items)
 *
 * which every thread calls with the tile's first element and its own WK_ITEMS items. */
#ifndef WK_TILE_H
#define WK_TILE_H

#include "templates/memory/parts/standalone.h"
#include "templates/types/item.h"

typedef struct {
    unsigned block_size; /* a constant */
    bool whole;          /* a constant too, so that whole tiles pay for no bounds check */
    unsigned count;
} wk_tile;

WM_DEVICE unsigned wk_direct_index(unsigned item)
{
    return wm_thread_in_block() * WK_ITEMS + item;
}

WM_DEVICE unsigned wk_striped_index(wk_tile tile, unsigned item)
{
    return item * tile.block_size + wm_thread_in_block();
}

WM_DEVICE bool wk_holds(wk_tile tile, unsigned index)
{
    return tile.whole || index < tile.count;
}

/* Loads one element at a time. Items beyond the end of the input are 1. */
WM_DEVICE void wk_load_each(wk_tile tile, bool striped, const wt_bits *from, wt_bits *items)
{
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        unsigned index = striped ? wk_striped_index(tile, i) : wk_direct_index(i);
        items[i] = wk_holds(tile, index) ? from[index] : wt_bits_of(1);
    }
}

WM_DEVICE void wk_store_each(wk_tile tile, bool striped, wt_bits *to, const wt_bits *items)
{
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        unsigned index = striped ? wk_striped_index(tile, i) : wk_direct_index(i);
        if (wk_holds(tile, index))
            to[index] = items[i];
    }
}

#endif
