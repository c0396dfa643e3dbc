/* What a block does with its tile between the load and the store. */
#ifndef WK_OPERATIONS_H
#define WK_OPERATIONS_H

#include "templates/memory/harness/scan.h"
#include "templates/memory/module.h"
#include "templates/platform/block_atomics.h"

enum {
    WK_NONE,
    WK_BLOCK_SCAN,
    WK_CUSTOM,
    WK_ATOMICS_NO_COLLISION,
    WK_ATOMICS_INTER_WARP_COLLISION,
    WK_ATOMICS_INTER_BLOCK_COLLISION,
};

/* The factors are the items as they were loaded. */
WM_DEVICE void wk_custom(wt_bits *items)
{
    wt_value loaded[WK_ITEMS];
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        loaded[i] = wt_value_of(items[i]);
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        wt_value product = loaded[i] + (wt_value)WK_ADDEND;
        WM_UNROLL
        for (unsigned j = 0; j < WK_FACTORS; j++)
            product *= loaded[j % WK_ITEMS];
        items[i] = wt_bits_of(product);
    }
}

/* One add for each item that lies inside the input. */
WM_DEVICE void wk_atomics(wk_tile tile, wt_bits *sums, size_t tile_start)
{
    unsigned thread = wm_thread_in_block();
    if (WK_OPERATION == WK_ATOMICS_INTER_WARP_COLLISION)
        thread %= wm_wave_size();
    if (WK_OPERATION != WK_ATOMICS_INTER_BLOCK_COLLISION)
        sums += tile_start;
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        if (!wk_holds(tile, WK_STRIPED ? wk_striped_index(tile, i) : wk_direct_index(i)))
            continue;
        if (WT_BYTES == 8)
            wm_bump64((uint64_t *)&sums[thread * WK_ITEMS + i], WK_ADDEND);
        else
            wm_bump32((uint32_t *)&sums[thread * WK_ITEMS + i], WK_ADDEND);
    }
}

WM_DEVICE void wk_process(const wk_args *args, wk_tile tile, size_t start)
{
    wt_bits items[WK_ITEMS];
    wk_load(tile, (const wt_bits *)args->input + start, items);
    if (WK_OPERATION == WK_BLOCK_SCAN && WK_STRIPED)
        wk_scan_striped(tile, items);
    else if (WK_OPERATION == WK_BLOCK_SCAN)
        wk_scan_direct(tile, items);
    else if (WK_OPERATION == WK_CUSTOM)
        wk_custom(items);
    else if (WK_OPERATION != WK_NONE)
        wk_atomics(tile, (wt_bits *)args->sums, start);
    wk_store(tile, (wt_bits *)args->output + start, items);
}

WM_DEVICE void wk_process_tile(const wk_args *args, unsigned block_size)
{
    unsigned size = block_size * WK_ITEMS;
    size_t start = (size_t)wm_block() * size;
    if (start + size <= args->count) {
        wk_tile whole = {block_size, true, size};
        wk_process(args, whole, start);
    } else {
        wk_tile last = {block_size, false, (unsigned)(args->count - start)};
        wk_process(args, last, start);
    }
}

static void wk_offer(wk_module *module, unsigned block_size, wm_kernel kernel)
{
    wk_shape *shape = &module->shapes[module->shape_count++];
    shape->block_size = block_size;
    shape->kernel = kernel;
    shape->shared_bytes =
        WK_TOTALS_OFFSET(block_size) + (WK_OPERATION == WK_BLOCK_SCAN ? WK_TOTALS_BYTES : 0);
    module->striped = WK_STRIPED;
}

#endif
