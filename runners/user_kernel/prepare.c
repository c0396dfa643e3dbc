/* What the first point of a problem would otherwise wait for, done while that point is being compiled. */
#include "runners/common/point.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/mirrors.h"
#include "runners/user_kernel/oracle.h"
#include "runners/user_kernel/standard.h"
#include "runners/user_kernel/timed.h"

/* The point itself must first show that the device has room for more. */
static const size_t MOST_BYTES = (size_t)1 << 30;

void wm_prepare_host(void)
{
    wk_variant variants[WK_SET_COUNT];
    if (wm_is("against", "reference") && wk_operands_of("")->buffer_bytes <= MOST_BYTES)
        wk_oracle_begin(variants, wk_sets_of(wk_operands_of("oracle."), variants));
}

void wm_prepare_device(void)
{
    const wk_operands *all = wk_operands_of("");
    wk_variant variants[WK_SET_COUNT];
    if (all->buffer_bytes > MOST_BYTES)
        return;
    if (wm_has("bytes"))
        wk_copy_rate();
    for (size_t set = 0, count = wk_sets_of(all, variants); set < count; set++)
        for (const wk_operand *operand = all->list; operand < all->list + all->count; operand++)
            if (wk_has_content(operand))
                wk_content_on_device(all, operand, variants[set]);
    const wk_expectations *expected =
        wm_is("against", "reference") ? wk_oracles_expectations(all) : NULL;
    for (wk_set set = 0; expected && set < WK_SET_COUNT; set++)
        for (unsigned i = 0; expected->sets[set].outputs && i < all->result_count; i++)
            wk_mirror_of(wk_result_in(expected->sets[set].outputs, i),
                         expected->sets[set].outputs->counts[i] * all->results[i]->type.bytes);
}
