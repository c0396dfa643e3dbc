/* What lanes combine. Floating sums are done in wt_value, so f16 is summed in f32 and rounded once.
 * Everything else is unsigned: a minimum or maximum works on keys, which sort as their items do.
 *
 * A backend defines WR_TAKES_MASK, and
 *
 *     WM_DEVICE void wr_reduce(wm_mask group, wt_word *rows, unsigned count)
 *
 * which gets each lane's item of `count` rows, a constant up to WR_ROWS, and leaves each row's
 * result with the group's first lane. */
#ifndef WR_OPERAND_H
#define WR_OPERAND_H

#include "templates/platform/block_atomics.h"
#include "templates/reduce/parts/standalone.h"
#include "templates/types/item.h"

#if WR_REAL_SUM
typedef wt_value wr_operand;

WM_DEVICE wr_operand wr_operand_of(wt_word bits)
{
    return wt_value_of(bits);
}

WM_DEVICE wt_word wr_bits_of(wr_operand operand)
{
    return wt_bits_of(operand);
}

WM_DEVICE wr_operand wr_combine(wr_operand a, wr_operand b)
{
    return a + b;
}
#else
typedef wt_word wr_operand;
#define WR_ORDERS (WR_OPERATION == WM_MIN || WR_OPERATION == WM_MAX)

WM_DEVICE wr_operand wr_operand_of(wt_word bits)
{
    return WR_ORDERS ? wt_key_of(bits) : bits;
}

WM_DEVICE wt_word wr_bits_of(wr_operand operand)
{
    return WR_ORDERS ? wt_bits_of_key(operand) : operand;
}

WM_DEVICE wr_operand wr_combine(wr_operand a, wr_operand b)
{
    return WM_APPLY(WR_OPERATION, a, b);
}
#endif

#endif
