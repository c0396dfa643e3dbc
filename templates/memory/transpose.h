/* Striped in global memory, and exchanged through shared memory so that a thread works on
 * consecutive elements. */
#include "templates/memory/parts/tile.h"

#define WK_STRIPED 0

/* One spare element after every 128 bytes spreads a wave's runs over the banks. */
#define WK_PADDED(index) ((index) + (index) / (128 / WT_BYTES))
#define WK_EXCHANGE_BYTES(block_size) ((size_t)WK_PADDED((block_size)*WK_ITEMS) * WT_BYTES)

WM_DEVICE void wk_load(wk_tile tile, const wt_bits *from, wt_bits *items)
{
    wt_bits *exchange = (wt_bits *)wm_dynamic_shared();
    wk_load_each(tile, true, from, items);
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        exchange[WK_PADDED(wk_striped_index(tile, i))] = items[i];
    wm_barrier(); /* the striped writes come before the direct reads */
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        items[i] = exchange[WK_PADDED(wk_direct_index(i))];
}

/* A thread overwrites only the elements that it alone read, so no barrier comes first. */
WM_DEVICE void wk_store(wk_tile tile, wt_bits *to, const wt_bits *items)
{
    wt_bits *exchange = (wt_bits *)wm_dynamic_shared();
    wt_bits striped[WK_ITEMS];
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        exchange[WK_PADDED(wk_direct_index(i))] = items[i];
    wm_barrier(); /* the direct writes come before the striped reads */
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        striped[i] = exchange[WK_PADDED(wk_striped_index(tile, i))];
    wk_store_each(tile, true, to, striped);
}
