/* A ring of slots that are used in turns. Ticket t uses slot t mod N: its writer in turn
 * 2 * (t div N), its reader in the next. Tickets have 64 bits; turns have 32 and are only compared
 * for equality, so they may roll over.
 *
 * A value and its turn are separate words, so the turn is acquired and released under either
 * ordering. */

typedef enum { WQ_WRITER, WQ_READER } wq_role;

typedef struct {
    WM_APART uint64_t head;
    WM_APART uint64_t tail;
    WM_APART uint64_t values[WQ_CAPACITY];
    WM_APART uint32_t turns[WQ_CAPACITY];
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
        ring->turns[slot] = wq_ring_turn(WQ_WRITER, setup.first_ticket);
}

WM_DEVICE bool wq_ring_is_turn(wq_ring *ring, wq_role role, uint64_t ticket)
{
    /* Acquires the previous turn's access to the value. */
    return wm_load32(&ring->turns[ticket % WQ_CAPACITY], WM_ACQUIRE) == wq_ring_turn(role, ticket);
}

WM_DEVICE void wq_ring_use_turn(wq_ring *ring, wq_role role, uint64_t ticket, uint64_t *value)
{
    uint64_t slot = ticket % WQ_CAPACITY;
    if (role == WQ_WRITER)
        wm_store64(&ring->values[slot], *value, WM_RELAXED);
    else
        *value = wm_load64(&ring->values[slot], WM_RELAXED);
    /* Releases that access, and a writer's earlier writes, to the holder of the next turn. */
    wm_store32(&ring->turns[slot], wq_ring_turn(role, ticket) + 1, WM_RELEASE);
}

/* Waits for the turn of each lane's ticket and uses it; gives up once `closed`, if given, is set.
 * Lanes publish inside the loop and leave it together, or in lock-step a ready lane would stand at
 * the exit while its neighbour waits for it. */
WM_DEVICE wm_result wq_ring_await(wq_ring *ring, wq_role role, wm_mask group, uint64_t ticket,
                                  uint64_t *value, const uint32_t *closed)
{
    wm_result result = WM_BUSY;
    wm_wait wait = wm_wait_begin();
    for (;;) {
        if (result == WM_BUSY && wq_ring_is_turn(ring, role, ticket)) {
            wq_ring_use_turn(ring, role, ticket, value);
            result = WM_OK;
        }
        if (!wm_any(group, result == WM_BUSY))
            break;
        if (result == WM_BUSY && closed && wm_load32(closed, WM_RELAXED))
            result = WM_CLOSED;
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
    }
    wm_wait_end(&wait);
    return result;
}
