/* A ring of slots that are used in turns. Ticket t uses slot t mod N: its writer in turn
 * 2 * (t div N), its reader in the next. Only a ticket's low 32 bits count, and turns are only
 * compared for equality, so both roll over. */
#ifndef WQ_TURN_RING_H
#define WQ_TURN_RING_H

#include "templates/abi/results.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/turn_slots.h"

typedef enum { WQ_WRITER, WQ_READER } wq_role;

WM_DEVICE uint32_t wq_ring_turn(wq_role role, uint32_t ticket)
{
    return 2 * (ticket >> WQ_LOG_CAPACITY) + (role == WQ_READER);
}

WM_DEVICE void wq_ring_init(wq_slots *slots, wm_queue_setup setup)
{
    for (size_t slot = setup.worker; slot < WQ_CAPACITY; slot += setup.workers)
        wq_slot_init(slots, slot, wq_ring_turn(WQ_WRITER, (uint32_t)setup.first_ticket));
}

/* If the ticket's turn has come, a reader also gets the value. */
WM_DEVICE bool wq_ring_is_turn(wq_slots *slots, wq_role role, uint32_t ticket, uint64_t *value)
{
    return wq_slot_poll(slots, ticket % WQ_CAPACITY, wq_ring_turn(role, ticket),
                        role == WQ_READER ? value : NULL);
}

/* A writer leaves its value behind. */
WM_DEVICE void wq_ring_end_turn(wq_slots *slots, wq_role role, uint32_t ticket,
                                const uint64_t *value)
{
    uint32_t next = role == WQ_WRITER ? wq_ring_turn(WQ_READER, ticket)
                                      : wq_ring_turn(WQ_WRITER, ticket + WQ_CAPACITY);
    wq_slot_pass(slots, ticket % WQ_CAPACITY, next, role == WQ_WRITER ? value : NULL);
}

/* Uses the ticket's turn if it has come.
 *
 * Call this inside a wait loop that the group leaves together. Otherwise, in lock-step, a ready
 * lane stands at the loop's exit with its turn unused while a neighbour waits for it. */
WM_DEVICE bool wq_ring_use_turn(wq_slots *slots, wq_role role, uint32_t ticket, uint64_t *value)
{
    if (!wq_ring_is_turn(slots, role, ticket, value))
        return false;
    wq_ring_end_turn(slots, role, ticket, value);
    return true;
}

/* The same, but quicker in some layouts. `first` must be true when a ticket is first tried. */
WM_DEVICE bool wq_ring_try_turn(wq_slots *slots, wq_role role, uint32_t ticket, uint64_t *value,
                                WM_UNUSED bool first)
{
#ifdef WQ_HAS_SLOT_WRITE
    if (role == WQ_WRITER)
        return wq_slot_write(slots, ticket % WQ_CAPACITY, wq_ring_turn(role, ticket), *value,
                             first);
#endif
    return wq_ring_use_turn(slots, role, ticket, value);
}

#endif
