/* A slot of 16 bytes that holds a value and a turn, and needs no atomic access wider than 64 bits.
 *
 * Each word has half of the value and all of the turn. A slot is at a turn only when both words say
 * so, and only the holder of that turn writes them. So a read that meets a write halfway is refused,
 * and a value needs no fence of its own. */
#ifndef WQ_TAGGED_SLOT_H
#define WQ_TAGGED_SLOT_H

#include "templates/platform/device.h"

WM_DEVICE wm_pair wq_tagged(uint32_t turn, uint64_t value)
{
    wm_pair slot = {value << 32 | turn, (uint64_t)turn << 32 | value >> 32};
    return slot;
}

WM_DEVICE bool wq_is_at_turn(wm_pair slot, uint32_t turn)
{
    return (uint32_t)slot.low == turn && (uint32_t)(slot.high >> 32) == turn;
}

WM_DEVICE uint64_t wq_untagged(wm_pair slot)
{
    return slot.high << 32 | slot.low >> 32;
}

/* The halves of the value lie side by side. */
WM_DEVICE void *wq_tagged_value_at(wm_pair *slot)
{
    return (uint32_t *)slot + 1;
}

#endif
