/* The kernel of `tuned` for far more bins than shared memory holds. Samples go to global atomics,
 * except that a block keeps the first bins that it meets in a small table. A bin that draws many of
 * the samples is met early, so skewed data does not queue up at one address. */
#ifndef WH_COUNT_SCATTERED_H
#define WH_COUNT_SCATTERED_H

#include "templates/histogram/parts/count_shared.h"

enum { WH_KEPT_BITS = 11, WH_KEPT = 1 << WH_KEPT_BITS, WH_SCATTER_LOADS = 4 };
#define WH_NO_OWNER UINT32_MAX

WM_DEVICE void wh_scatter(const wh_args *args, uint32_t *owners, uint32_t *kept, uint32_t index)
{
    uint32_t entry = index * 0x9E3779B1u >> (32 - WH_KEPT_BITS);
    uint32_t owner = wm_shared_load32(&owners[entry]);
    if (owner == WH_NO_OWNER)
        owner = wm_shared_cas32(&owners[entry], WH_NO_OWNER, index);
    if (owner == index || owner == WH_NO_OWNER)
        wm_shared_apply32(WM_ADD, &kept[entry], 1);
    else
        wm_bump32(&args->counts[index], 1);
}

WM_KERNEL(WH_BLOCK_SIZE) wh_count_scattered(wh_args args)
{
    WM_SHARED(uint32_t, owners, WH_KEPT);
    WM_SHARED(uint32_t, kept, WH_KEPT);
    for (unsigned i = wm_thread_in_block(); i < WH_KEPT; i += WH_BLOCK_SIZE) {
        owners[i] = WH_NO_OWNER;
        kept[i] = 0;
    }
    wm_barrier(); /* the table is empty before anyone claims an entry */
    size_t stride = (size_t)wm_blocks() * WH_BLOCK_SIZE;
    for (size_t next = wm_thread(); next < args.sample_count; next += WH_SCATTER_LOADS * stride) {
        wt_word samples[WH_SCATTER_LOADS];
        WM_UNROLL
        for (size_t i = 0; i < WH_SCATTER_LOADS; i++)
            samples[i] =
                next + i * stride < args.sample_count ? args.samples[next + i * stride] : 0;
        WM_UNROLL
        for (size_t i = 0; i < WH_SCATTER_LOADS; i++) {
            uint32_t channel = (uint32_t)((next + i * stride) % WH_CHANNELS);
            uint32_t bin = wh_find_bin(&args.map, samples[i]);
            if (next + i * stride < args.sample_count && channel < WH_ACTIVE && bin < args.map.bins)
                wh_scatter(&args, owners, kept, channel * args.all_bins + args.map.first_bin + bin);
        }
    }
    wm_barrier(); /* all counting comes before the table is read */
    for (unsigned i = wm_thread_in_block(); i < WH_KEPT; i += WH_BLOCK_SIZE)
        if (kept[i] > 0)
            wm_bump32(&args.counts[owners[i]], kept[i]);
}
WM_ENTRY(wh_count_scattered, wh_args);

#endif
