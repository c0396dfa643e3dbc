/* Reduces with atomics on shared memory: the first lane stores its operand in the row's slot, and
 * the others combine theirs into it. */
#include "templates/reduce/module.h"
#include "templates/reduce/parts/operand.h"

#define WR_TAKES_MASK 1

WM_DEVICE void wr_combine_into(wr_operand *slot, wr_operand operand)
{
#if WR_REAL_SUM && WT_BYTES == 8
    wm_shared_add_double(slot, operand);
#elif WR_REAL_SUM
    wm_shared_add_float(slot, operand);
#elif WT_BYTES == 8
    wm_shared_apply64(WR_OPERATION, slot, operand);
#else
    wm_shared_apply32(WR_OPERATION, slot, operand);
#endif
}

WM_DEVICE void wr_reduce(wm_mask group, wt_word *rows, unsigned count)
{
    WM_SHARED(wr_operand, all_slots, (size_t)WR_BLOCK_SIZE / WM_MIN_WAVE * WR_ROWS);
    wr_operand *slots = all_slots + (size_t)(wm_thread_in_block() / wm_wave_size()) * WR_ROWS;
    bool leads = wm_lane() == wm_first(group);
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        if (leads)
            slots[row] = wr_operand_of(rows[row]);
    wm_wave_sync(group); /* the first lane's stores come before the others' atomics */
    if (!leads) {
        WM_UNROLL
        for (unsigned row = 0; row < count; row++)
            wr_combine_into(&slots[row], wr_operand_of(rows[row]));
    }
    wm_wave_sync(group); /* those atomics come before the first lane's loads */
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        if (leads)
            rows[row] = wr_bits_of(slots[row]);
}
