/* Neighbouring threads move neighbouring elements, and keep them. */
#include "templates/memory/parts/tile.h"

#define WK_STRIPED 1
#define WK_EXCHANGE_BYTES(block_size) 0

WM_DEVICE void wk_load(wk_tile tile, const wt_bits *from, wt_bits *items)
{
    wk_load_each(tile, WK_STRIPED, from, items);
}

WM_DEVICE void wk_store(wk_tile tile, wt_bits *to, const wt_bits *items)
{
    wk_store_each(tile, WK_STRIPED, to, items);
}
