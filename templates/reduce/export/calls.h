/* The calls of an exported reduction. */
#ifndef WR_CALLS_H
#define WR_CALLS_H

#include "templates/reduce/harness/standalone.h"

/* A backend may say that it leaves the result with every lane of a group, not only the first. */
#ifndef WR_ALL_GET_RESULT
#define WR_ALL_GET_RESULT(group) false
#endif
#ifndef WR_VALUE
#define WR_VALUE wt_bits
#endif

WM_DEVICE WR_VALUE wr_lanes(wm_mask lanes, WR_VALUE value)
{
    wt_word word = 0;
    __builtin_memcpy(&word, &value, sizeof value);
    wr_reduce(lanes, &word, 1);
    if (!WR_ALL_GET_RESULT(lanes))
        word = WT_BYTES == 8 ? (wt_word)wm_shuffle64(lanes, word, wm_first(lanes))
                             : wm_shuffle32(lanes, (uint32_t)word, wm_first(lanes));
    __builtin_memcpy((void *)&value, &word, sizeof value);
    return value;
}

WM_DEVICE WR_VALUE wr_wave(WR_VALUE value)
{
    return wr_lanes(wm_full_wave(), value);
}

#endif
