/* A ring of slots that are used in turns. Ticket t uses slot t mod N: its writer in turn
 * 2 * (t div N), its reader in the next. Tickets have 64 bits; turns have 32 and are only compared
 * for equality, so they may roll over. */

typedef enum { WQ_WRITER, WQ_READER } wq_role;

typedef struct {
    WM_APART uint64_t head;
    WM_APART uint64_t tail;
    wq_slots slots;
} wq_ring;

WM_DEVICE uint64_t *wq_ring_counter(wq_ring *ring, wq_role role)
{
    return role == WQ_WRITER ? &ring->tail : &ring->head;
}

WM_DEVICE uint32_t wq_ring_turn(wq_role role, uint64_t ticket)
{
    return 2 * (uint32_t)(ticket >> WQ_LOG_CAPACITY) + (role == WQ_READER);
}

WM_DEVICE void wq_ring_init(wq_ring *ring, wm_queue_setup setup)
{
    if (setup.worker == 0)
        ring->head = ring->tail = setup.first_ticket;
    for (size_t slot = setup.worker; slot < WQ_CAPACITY; slot += setup.workers)
        wq_slot_init(&ring->slots, slot, wq_ring_turn(WQ_WRITER, setup.first_ticket));
}

WM_DEVICE void wq_ring_inspect(wq_ring *ring, wm_queue_state *state)
{
    state->head = wm_load64(&ring->head, WM_RELAXED);
    state->tail = wm_load64(&ring->tail, WM_RELAXED);
}

/* If the ticket's turn has come, a reader also gets the value. */
WM_DEVICE bool wq_ring_is_turn(wq_ring *ring, wq_role role, uint64_t ticket, uint64_t *value)
{
    return wq_slot_poll(&ring->slots, ticket % WQ_CAPACITY, wq_ring_turn(role, ticket),
                        role == WQ_READER ? value : NULL);
}

/* A writer leaves its value behind. */
WM_DEVICE void wq_ring_end_turn(wq_ring *ring, wq_role role, uint64_t ticket, const uint64_t *value)
{
    wq_slot_pass(&ring->slots, ticket % WQ_CAPACITY, wq_ring_turn(role, ticket) + 1,
                 role == WQ_WRITER ? value : NULL);
}

/* Uses the ticket's turn if it has come.
 *
 * Call this inside a wait loop that the group leaves together. Otherwise, in lock-step, a ready
 * lane stands at the loop's exit with its turn unused while a neighbour waits for it. */
WM_DEVICE bool wq_ring_use_turn(wq_ring *ring, wq_role role, uint64_t ticket, uint64_t *value)
{
    if (!wq_ring_is_turn(ring, role, ticket, value))
        return false;
    wq_ring_end_turn(ring, role, ticket, value);
    return true;
}
