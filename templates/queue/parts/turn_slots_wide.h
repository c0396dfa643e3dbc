/* The slots of a turn ring in 16 bytes each, the turn low and the value high. Where the card moves
 * both in one access, a value needs no fence of its own. */
#ifndef WQ_TURN_SLOTS_WIDE_H
#define WQ_TURN_SLOTS_WIDE_H

#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"

typedef struct {
    WM_APART wm_pair pairs[WQ_EXTENT(WQ_CAPACITY)];
} wq_slots;

#define WQ_SLOTS_GROWTH WQ_GROWTH(wm_pair, WQ_CAPACITY)
#define WQ_SLOT(slots, number) WQ_PAST((slots)->pairs, 0)[number]
#define WQ_VALUE(slots, number) WQ_SLOT(slots, number).high

WM_DEVICE void wq_slot_init(wq_slots *slots, size_t slot, uint32_t turn)
{
    WQ_SLOT(slots, slot).low = turn;
}

/* Says whether the slot is at `turn`; if so, and `value` is given, reads the slot's value. */
WM_DEVICE bool wq_slot_poll(wq_slots *slots, size_t slot, uint32_t turn, uint64_t *value)
{
#if WM_HAS_PAIR
    /* A reader acquires the writer's earlier writes. A writer has nothing to acquire. */
    wm_pair pair = wm_load_pair(&WQ_SLOT(slots, slot), value ? WQ_ACQUIRE : WM_RELAXED);
    if (pair.low == turn && value)
        *value = pair.high;
#else
    /* Acquires the previous turn's access to the value. */
    wm_pair pair = {wm_load64(&WQ_SLOT(slots, slot).low, WM_ACQUIRE), 0};
    if (pair.low == turn && value)
        *value = wm_load64(&WQ_SLOT(slots, slot).high, WM_RELAXED);
#endif
    return pair.low == turn;
}

/* Hands the slot on to `turn`, with `value` in it if that is given. */
WM_DEVICE void wq_slot_pass(wq_slots *slots, size_t slot, uint32_t turn, const uint64_t *value)
{
#if WM_HAS_PAIR
    wm_pair pair = {turn, value ? *value : 0};
    /* A writer releases its earlier writes to the reader. */
    wm_store_pair(&WQ_SLOT(slots, slot), pair, value ? WQ_RELEASE : WM_RELAXED);
#else
    if (value)
        wm_store64(&WQ_SLOT(slots, slot).high, *value, WM_RELAXED);
    /* Releases this turn's access, and a writer's earlier writes, to the holder of the next. */
    wm_store64(&WQ_SLOT(slots, slot).low, turn, WM_RELEASE);
#endif
}

#endif
