/* This is the user's own scan. */
/* The inclusive sum over a tile, in the order of its elements. */

/* One total for each wave. It follows the backend's own shared memory. */
#define WK_TOTALS_OFFSET(block_size) (((size_t)WK_EXCHANGE_BYTES(block_size) + 15) / 16 * 16)
#define WK_TOTALS_BYTES (1024 / WM_MIN_WAVE * sizeof(wt_value))

/* The sum of the lanes from 0 to the caller. */
WM_DEVICE wt_value wk_wave_scan(wm_mask wave, wt_value value)
{
    WM_UNROLL
    for (unsigned width = 1; width < wm_wave_size(); width *= 2) {
        bool paired = wm_lane() >= width;
        wt_value lower = wt_shuffle(wave, value, paired ? wm_lane() - width : wm_lane());
        value = paired ? value + lower : value;
    }
    return value;
}

/* Returns the sum of the threads before the caller, and adds that of all to `total`. */
WM_DEVICE wt_value wk_block_prefix(unsigned block_size, wt_value value, wt_value *total)
{
    wt_value *totals = (wt_value *)((char *)wm_dynamic_shared() + WK_TOTALS_OFFSET(block_size));
    wm_mask wave = wm_whole_wave(block_size);
    unsigned own_wave = wm_thread_in_block() / wm_wave_size();
    wt_value inclusive = wk_wave_scan(wave, value);
    wt_value before = wt_shuffle(wave, inclusive, wm_lane() ? wm_lane() - 1 : 0);
    before = wm_lane() ? before : 0;
    if (wm_lane() == wm_count(wave) - 1)
        totals[own_wave] = inclusive;
    wm_barrier(); /* each wave's total is written before any is read */
    unsigned waves = (block_size - 1) / wm_wave_size() + 1;
    if (block_size % wm_wave_size() == 0 && waves > 8) {
        wt_value running = wk_wave_scan(wave, wm_lane() < waves ? totals[wm_lane()] : 0);
        wt_value earlier = wt_shuffle(wave, running, own_wave ? own_wave - 1 : 0);
        if (WK_STRIPED)
            *total += wt_shuffle(wave, running, waves - 1);
        return own_wave ? before + earlier : before;
    }
    WM_UNROLL
    for (unsigned other = 0; other < waves; other++) {
        before += other < own_wave ? totals[other] : 0;
        *total += totals[other];
    }
    return before;
}

WM_DEVICE void wk_scan_striped(wk_tile tile, wt_bits *items)
{
    wt_value total = 0;
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        wt_value value = wt_value_of(items[i]), sum = total + value;
        if (i > 0)
            wm_barrier(); /* the last stripe's totals are read before this one's are written */
        items[i] = wt_bits_of(sum + wk_block_prefix(tile.block_size, value, &total));
    }
}

WM_DEVICE void wk_scan_direct(wk_tile tile, wt_bits *items)
{
    wt_value total = 0, sum = 0;
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++)
        sum += wt_value_of(items[i]);
    sum = wk_block_prefix(tile.block_size, sum, &total);
    WM_UNROLL
    for (unsigned i = 0; i < WK_ITEMS; i++) {
        sum += wt_value_of(items[i]);
        items[i] = wt_bits_of(sum);
    }
}
