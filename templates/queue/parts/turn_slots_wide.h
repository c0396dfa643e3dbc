/* The slots of a turn ring in 16 bytes each, in which a value travels with its turn. */
#ifndef WQ_TURN_SLOTS_WIDE_H
#define WQ_TURN_SLOTS_WIDE_H

#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"
#include "templates/queue/slots/tagged.h"

typedef struct {
    WM_APART wm_pair pairs[WQ_EXTENT(WQ_CAPACITY)];
} wq_slots;

#define WQ_SLOTS_GROWTH WQ_GROWTH(wm_pair, WQ_CAPACITY)
#define WQ_SLOT(slots, number) WQ_PAST((slots)->pairs, 0)[number]

WM_DEVICE void *wq_value_at(wq_slots *slots, size_t slot)
{
    return wq_tagged_value_at(&WQ_SLOT(slots, slot));
}

WM_DEVICE void wq_slot_init(wq_slots *slots, size_t slot, uint32_t turn)
{
    WQ_SLOT(slots, slot) = wq_tagged(turn, 0);
}

/* Says whether the slot is at `turn`; if so, and `value` is given, reads the slot's value. */
WM_DEVICE bool wq_slot_poll(wq_slots *slots, size_t slot, uint32_t turn, uint64_t *value)
{
    /* A reader acquires the writer's earlier writes. A writer has nothing to acquire. */
    wm_pair seen = wm_load_words(&WQ_SLOT(slots, slot), value ? WQ_ACQUIRE : WM_RELAXED);
    if (wq_is_at_turn(seen, turn) && value)
        *value = wq_untagged(seen);
    return wq_is_at_turn(seen, turn);
}

/* Hands the slot on to `turn`, with `value` in it if that is given. */
WM_DEVICE void wq_slot_pass(wq_slots *slots, size_t slot, uint32_t turn, const uint64_t *value)
{
    /* A writer releases its earlier writes to the reader. */
    wm_store_words(&WQ_SLOT(slots, slot), wq_tagged(turn, value ? *value : 0),
                   value ? WQ_RELEASE : WM_RELAXED);
}

#define WQ_HAS_SLOT_WRITE 1

/* A writer's poll and pass in one. It fences only at its `first` poll, while the load is on its way. */
WM_DEVICE bool wq_slot_write(wq_slots *slots, size_t slot, uint32_t turn, uint64_t value,
                             bool first)
{
    wm_pair seen = wm_load_words(&WQ_SLOT(slots, slot), WM_RELAXED);
    if (first)
        wm_fence(WQ_RELEASE); /* releases the writer's earlier writes to the reader of the slot */
    /* A free slot holds 0. Were only its turns compared, nvcc would fetch them in two loads. */
    wm_pair vacant = wq_tagged(turn, 0);
    if (seen.low != vacant.low || seen.high != vacant.high)
        return false;
    wm_store_words(&WQ_SLOT(slots, slot), wq_tagged(turn + 1, value), WM_RELAXED);
    return true;
}

#endif
