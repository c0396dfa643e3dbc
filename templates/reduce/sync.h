/* Reduces in registers: with the hardware's 32-bit reduction where the card has one and the
 * operation can be built from it, and otherwise with shuffles. */
#include "templates/platform/wave_reduce.h"
#include "templates/reduce/module.h"
#include "templates/reduce/parts/operand.h"

#define WR_TAKES_MASK 1
#define WR_ALL_GET_RESULT(group) ((WM_HAS_WAVE_REDUCE && !WR_REAL_SUM) || (group) == wm_full_wave())

#if WM_HAS_WAVE_REDUCE && !WR_REAL_SUM

WM_DEVICE uint64_t wr_reduce64(wm_mask group, uint64_t value)
{
    uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    uint32_t all_high = wm_wave_reduce32(WR_OPERATION, group, high);
    if (WR_OPERATION == WM_ADD) {
        /* The low word is summed in halves, so that no carry is lost. */
        uint64_t middle = wm_wave_reduce32(WM_ADD, group, low >> 16);
        uint64_t bottom = wm_wave_reduce32(WM_ADD, group, low & 0xFFFF);
        return ((uint64_t)all_high << 32) + (middle << 16) + bottom;
    }
    /* Only the lanes whose high word won compete with their low one. */
    if (WR_ORDERS && high != all_high)
        low = WR_OPERATION == WM_MIN ? UINT32_MAX : 0;
    return (uint64_t)all_high << 32 | wm_wave_reduce32(WR_OPERATION, group, low);
}

WM_DEVICE void wr_combine_lanes(wm_mask group, wr_operand *rows, unsigned count)
{
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        rows[row] = WT_BYTES == 8 ? (wr_operand)wr_reduce64(group, rows[row])
                                  : wm_wave_reduce32(WR_OPERATION, group, (uint32_t)rows[row]);
}

#else

WM_DEVICE wr_operand wr_shuffle(wm_mask group, wr_operand operand, unsigned lane)
{
    wt_word word;
    __builtin_memcpy(&word, &operand, sizeof word);
    word = WT_BYTES == 8 ? (wt_word)wm_shuffle64(group, word, lane)
                         : wm_shuffle32(group, (uint32_t)word, lane);
    __builtin_memcpy(&operand, &word, sizeof word);
    return operand;
}

/* After the step of width w, a lane holds the result of the 2w lanes of the group from itself up.
 * `partner` is the lane w places up in the group, or WM_MAX_WAVE if there is none. */
WM_DEVICE void wr_combine_group(wm_mask group, wr_operand *rows, unsigned count)
{
    wm_mask above = group & ~wm_first_lanes(wm_lane() + 1);
    unsigned partner = above ? wm_first(above) : WM_MAX_WAVE;
    for (unsigned width = 1; width < wm_count(group); width *= 2) {
        bool paired = partner < WM_MAX_WAVE;
        unsigned source = paired ? partner : wm_lane();
        WM_UNROLL
        for (unsigned row = 0; row < count; row++) {
            wr_operand other = wr_shuffle(group, rows[row], source);
            rows[row] = paired ? wr_combine(rows[row], other) : rows[row];
        }
        partner = wm_shuffle32(group, partner, source);
    }
}

/* In a whole wave every lane has a partner at every step. */
WM_DEVICE void wr_combine_wave(wm_mask wave, wr_operand *rows, unsigned count)
{
    WM_UNROLL
    for (unsigned width = 1; width < wm_wave_size(); width *= 2) {
        WM_UNROLL
        for (unsigned row = 0; row < count; row++)
            rows[row] = wr_combine(rows[row], wr_shuffle(wave, rows[row], wm_lane() ^ width));
    }
}

WM_DEVICE void wr_combine_lanes(wm_mask group, wr_operand *rows, unsigned count)
{
    if (group == wm_first_lanes(wm_wave_size()))
        wr_combine_wave(group, rows, count);
    else
        wr_combine_group(group, rows, count);
}

#endif

WM_DEVICE void wr_reduce(wm_mask group, wt_word *rows, unsigned count)
{
    wr_operand operands[WR_ROWS];
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        operands[row] = wr_operand_of(rows[row]);
    wr_combine_lanes(group, operands, count);
    WM_UNROLL
    for (unsigned row = 0; row < count; row++)
        rows[row] = wr_bits_of(operands[row]);
}
