/* The slots of a turn ring as published: 12 bytes each. A value and its turn are separate words, so
 * a writer releases the turn, and its next holder acquires it, under either ordering. */
#ifndef WQ_TURN_SLOTS_COMPACT_H
#define WQ_TURN_SLOTS_COMPACT_H

#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"

typedef struct {
    WM_APART uint64_t values[WQ_EXTENT(WQ_CAPACITY)];
    WM_APART uint32_t turns[WQ_EXTENT(WQ_CAPACITY)];
} wq_slots;

#define WQ_VALUES_GROWTH WQ_GROWTH(uint64_t, WQ_CAPACITY)
#define WQ_SLOTS_GROWTH (WQ_VALUES_GROWTH + WQ_GROWTH(uint32_t, WQ_CAPACITY))
#define WQ_VALUE(slots, number) WQ_PAST((slots)->values, 0)[number]
#define WQ_TURN(slots, number) WQ_PAST((slots)->turns, WQ_VALUES_GROWTH)[number]

WM_DEVICE void *wq_value_at(wq_slots *slots, size_t slot)
{
    return &WQ_VALUE(slots, slot);
}

WM_DEVICE void wq_slot_init(wq_slots *slots, size_t slot, uint32_t turn)
{
    WQ_TURN(slots, slot) = turn;
}

/* Says whether the slot is at `turn`; if so, and `value` is given, reads the slot's value. */
WM_DEVICE bool wq_slot_poll(wq_slots *slots, size_t slot, uint32_t turn, uint64_t *value)
{
    /* Acquires the previous turn's access to the value. */
    if (wm_load32(&WQ_TURN(slots, slot), WM_ACQUIRE) != turn)
        return false;
    if (value)
        *value = wm_load64(&WQ_VALUE(slots, slot), WM_RELAXED);
    return true;
}

/* Hands the slot on to `turn`, with `value` in it if that is given. */
WM_DEVICE void wq_slot_pass(wq_slots *slots, size_t slot, uint32_t turn, const uint64_t *value)
{
    if (!value && WM_HAS_QUICK_ACQUIRE) {
        /* Completes a reader's load of the value, which then needs no release. */
        wm_fence(WM_ACQUIRE);
        wm_after_update(); /* that load comes before the next writer's store */
        wm_store32(&WQ_TURN(slots, slot), turn, WM_RELAXED);
        return;
    }
    if (value)
        wm_store64(&WQ_VALUE(slots, slot), *value, WM_RELAXED);
    /* Releases the access to the value, and a writer's earlier writes, to the next turn. */
    wm_store32(&WQ_TURN(slots, slot), turn, WM_RELEASE);
}

#endif
