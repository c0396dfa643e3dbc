/* BatchQ's block call: one thread takes the tickets of the whole block. */
#ifndef WQ_BATCHQ_BLOCK_H
#define WQ_BATCHQ_BLOCK_H

#include "templates/queue/parts/batchq_gates.h"
#include "templates/queue/parts/batchq_shares.h"
#include "templates/queue/parts/batchq_slots.h"

enum { WQ_MAX_WAVES = 1024 / WM_MIN_WAVE };

typedef struct {
    wq_claim claim;
    unsigned totals[WQ_MAX_WAVES], starts[WQ_MAX_WAVES]; /* of each wave's values */
} wq_block_plan;

WM_DEVICE wq_block_plan *wq_plan(void)
{
    WM_SHARED(wq_block_plan, plan, 1);
    return plan;
}

WM_DEVICE unsigned wq_wave_number(void)
{
    return wm_flat_thread_in_block() / wm_wave_size();
}

WM_DEVICE_COLD wq_claim wq_block_at_flag(wq_gates *gates, wq_side side, unsigned count,
                                         uint64_t gate)
{
    return wq_claim_at_flag(gates, side, count, false, gate);
}

/* Takes `count` tickets for the block. A barrier must lie between the last call and this. */
WM_DEVICE wq_claim wq_claim_for_block(wq_gates *gates, wq_side side, unsigned count)
{
    if (wm_flat_thread_in_block() == 0) {
        wm_after_calls(); /* calls that have ended come before a refusal found in the gate */
        wq_claim claim = {count ? wq_take(gates, side, count) : 0, count, WM_OK};
        if (WM_RARELY(claim.first & WQ_FLAGS))
            claim = WM_COLD(wq_block_at_flag)(gates, side, count, claim.first);
        wq_plan()->claim = claim;
    }
    wm_barrier(); /* the claim, and a ragged batch's starts, come before the waves read them */
    return wq_plan()->claim;
}

/* Sums the waves' totals, and says where each wave's tickets start. Only thread 0 gets the sum. */
WM_DEVICE unsigned wq_sum_waves(unsigned total)
{
    wq_block_plan *plan = wq_plan();
    unsigned all = 0;
    if (wm_lane() == 0)
        plan->totals[wq_wave_number()] = total;
    wm_barrier(); /* the totals come before their sum */
    if (wm_flat_thread_in_block() == 0) {
        WM_NO_UNROLL
        for (unsigned wave = 0; wave * wm_wave_size() < wm_flat_block_size(); wave++) {
            plan->starts[wave] = all;
            all += plan->totals[wave];
        }
    }
    return all;
}

/* A lane's values, as they travel to and from code that is not inlined. */
typedef struct {
    uint64_t value[WQ_ITEMS];
    unsigned count;
} wq_batch;

/* A ragged call, or the rest of a whole one that has `claimed` its tickets but found their slots
 * not ready. The batch comes back with the number of the lane's values that moved as its count. */
WM_DEVICE_COLD wq_batch wq_any_block_call(wq_gates *gates, wq_slots *slots, wq_side side,
                                          bool claimed, wq_batch batch)
{
    wm_mask wave = wm_whole_wave(wm_flat_block_size());
    unsigned total;
    wq_share share = wq_share_out(wave, batch.count, &total);
    wq_claim claim =
        claimed ? wq_plan()->claim : wq_claim_for_block(gates, side, wq_sum_waves(total));
    unsigned start = claimed ? wq_wave_number() * total : wq_plan()->starts[wq_wave_number()];
#if WQ_SERVES_WHOLE_BLOCKS
    /* The gate of a closed queue may grant only some tickets, which the waves must sort out. */
    wq_share in_block = {share.count, start + share.offset, share.stride};
    if (!claimed && claim.count > 0 && claim.refusal != WM_CLOSED &&
        wq_serve_block(slots, side, claim.first, claim.count, in_block, batch.value))
        return batch;
#endif
    unsigned granted = claim.count > start ? claim.count - start : 0;
    unsigned live =
        wq_serve(gates, slots, side, false, wave, claim.first + (uint64_t)start * WQ_STEP,
                 granted < total ? granted : total, share, WQ_ITEMS, batch.value);
    batch.count = wq_count_live(share, WQ_ITEMS, live);
    return batch;
}

/* Returns how many of the lane's values moved. */
WM_DEVICE unsigned wq_block_call(wq_gates *gates, wq_slots *slots, wq_side side, uint64_t *values,
                                 unsigned count)
{
    count = count < WQ_ITEMS ? count : WQ_ITEMS;
    /* The last call's reading of its plan comes before this call's plan. */
    bool whole = wm_barrier_all(count == WQ_ITEMS) && wm_flat_block_size() % wm_wave_size() == 0;
    if (!WM_RARELY(!whole)) {
        unsigned all = wm_flat_block_size() * WQ_ITEMS, total = wm_wave_size() * WQ_ITEMS;
        wq_claim claim = wq_claim_for_block(gates, side, all);
        if (WM_RARELY(claim.count == 0))
            return 0;
#if WQ_SERVES_WHOLE_BLOCKS
        wq_share share = {WQ_ITEMS, wq_wave_number() * total + wm_lane(), wm_wave_size()};
        if (!WM_RARELY(claim.count < all) &&
            wq_serve_block(slots, side, claim.first, all, share, values))
            return WQ_ITEMS;
#else
        wq_share share = {WQ_ITEMS, wm_lane(), wm_wave_size()};
        uint64_t first = claim.first + (uint64_t)(wq_wave_number() * total) * WQ_STEP;
        if (!WM_RARELY(claim.count < all))
            return wq_count_live(share, WQ_ITEMS,
                                 wq_serve(gates, slots, side, false, wm_full_wave(), first, total,
                                          share, WQ_ITEMS, values));
#endif
    }
    wq_batch batch = {{0}, count};
    WM_UNROLL
    for (unsigned i = 0; i < WQ_ITEMS; i++)
        if (side == WQ_ENQUEUE && i < count)
            batch.value[i] = values[i];
    batch = WM_COLD(wq_any_block_call)(gates, slots, side, whole, batch);
    WM_UNROLL
    for (unsigned i = 0; i < WQ_ITEMS; i++)
        if (side == WQ_DEQUEUE && i < batch.count)
            values[i] = batch.value[i];
    return batch.count;
}

#endif
