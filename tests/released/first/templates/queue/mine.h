/* BQ: the Broker Queue of Kerbl, Kenzel, Mueller, Schmalstieg and Steinberger (ICS 2018), with one
 * set of atomics a wave.
 *
 * Progress: blocking, but only on calls that have begun, so blocks need not be resident together.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * FULL and EMPTY are exact: the broker's count admits calls, but only Head and Tail refuse them. */

/* wavemill:
 * label = "Mine"
 * parts = { "templates/queue/my/part.h", "templates/queue/parts/turn_ring.h" }
 * defaults.backoff = 32
 */

/* Head and Tail have 32 bits and share a word, so that one load sees both at one instant. The word
 * holds Tail above the biased length, Tail - Head, so that no add carries from one into the other. */
#define WQ_LENGTH_BIAS ((int64_t)1 << 31)

typedef struct {
    WM_APART uint64_t ends;
    WM_APART uint64_t count; /* signed: admitted writers less admitted readers, and overshoots */
    wq_slots slots;
} wq_queue;

WM_DEVICE int64_t wq_length_of(uint64_t ends)
{
    return (uint32_t)ends - WQ_LENGTH_BIAS;
}

/* Tail for a writer, Head for a reader. */
WM_DEVICE uint32_t wq_ticket_of(uint64_t ends, wq_role role)
{
    return (uint32_t)(ends >> 32) - (role == WQ_WRITER ? 0 : (uint32_t)wq_length_of(ends));
}

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return sizeof(wq_queue);
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    if (setup.worker == 0)
        queue->ends = setup.first_ticket << 32 | WQ_LENGTH_BIAS;
    wq_ring_init(&queue->slots, setup);
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    uint64_t ends = wm_load64(&queue->ends, WM_RELAXED);
    state->head = wq_ticket_of(ends, WQ_READER);
    state->tail = wq_ticket_of(ends, WQ_WRITER);
}

/* How many of `wanted` calls a count has room for. */
WM_DEVICE unsigned wq_room(wq_role role, uint64_t count, unsigned wanted)
{
    int64_t room = role == WQ_WRITER ? WQ_CAPACITY - (int64_t)count : (int64_t)count;
    return room <= 0 ? 0 : room < (int64_t)wanted ? (unsigned)room : wanted;
}

/* Asks the broker, whose count was just read, to admit `wanted` calls. Says how many it did. */
WM_DEVICE unsigned wq_admit(wq_queue *queue, wq_role role, uint64_t count, unsigned wanted)
{
    uint64_t step = role == WQ_WRITER ? 1 : UINT64_MAX;
    unsigned asked = wq_room(role, count, wanted);
    while (asked) {
        unsigned admitted = wq_room(role, wm_add64(&queue->count, step * asked, WM_RELAXED), asked);
        if (admitted == asked)
            return admitted;
        uint64_t undo = 0 - step * (asked - admitted);
        count = wm_add64(&queue->count, undo, WM_RELAXED) + undo;
        if (admitted)
            return admitted;
        asked = wq_room(role, count, wanted);
    }
    return 0;
}

/* Whether Head and Tail show the queue full, for a writer, or empty, for a reader. */
WM_DEVICE bool wq_must_refuse(wq_queue *queue, wq_role role)
{
    int64_t length = wq_length_of(wm_load64(&queue->ends, WM_RELAXED));
    return role == WQ_WRITER ? length >= WQ_CAPACITY : length <= 0;
}

/* Returns the first of them. */
WM_DEVICE uint32_t wq_take_tickets(wq_queue *queue, wq_role role, uint64_t tickets)
{
    uint64_t change = role == WQ_WRITER ? tickets << 32 | tickets : 0 - tickets;
    return wq_ticket_of(wm_add64(&queue->ends, change, WM_RELAXED), role);
}

typedef enum { WQ_ASKING, WQ_ADMITTED, WQ_SERVED, WQ_REFUSED } wq_stage;
#define WQ_ALL_REFUSED UINT32_MAX

/* One round with the broker for the group, through its first lane. */
WM_DEVICE wq_stage wq_ask(wq_queue *queue, wq_role role, wm_mask group, uint64_t count,
                          uint32_t *ticket)
{
    uint32_t first = 0, admitted = 0;
    unsigned leader = wm_first(group), rank = wm_rank(group);
    wm_wave_sync(group); /* every lane's call has begun before the leader decides */
    if (rank == 0) {
        admitted = wq_admit(queue, role, count, wm_count(group));
        if (admitted)
            first = wq_take_tickets(queue, role, admitted);
        else if (wq_must_refuse(queue, role))
            admitted = WQ_ALL_REFUSED;
    }
    admitted = wm_shuffle32(group, admitted, leader);
    *ticket = wm_shuffle32(group, first, leader) + rank;
    return admitted == WQ_ALL_REFUSED ? WQ_REFUSED : rank < admitted ? WQ_ADMITTED : WQ_ASKING;
}

/* Admission and the slot share one loop: a lane that must ask again may be waiting for a neighbour
 * that was admitted. */
WM_DEVICE bool wq_call(wq_queue *queue, wq_role role, uint64_t *value)
{
    wm_wait wait = wm_wait_begin();
    uint64_t count = wm_load64(&queue->count, WM_RELAXED);
    wm_mask group = wm_peers(queue), asking = group;
    wq_stage stage = WQ_ASKING;
    uint32_t ticket = 0;
    for (;;) {
        if (stage == WQ_ASKING)
            stage = wq_ask(queue, role, asking, count, &ticket);
        if (stage == WQ_ADMITTED && wq_ring_use_turn(&queue->slots, role, ticket, value))
            stage = WQ_SERVED;
        if (!wm_any(group, stage == WQ_ASKING || stage == WQ_ADMITTED))
            break;
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
        asking = wm_ballot(group, stage == WQ_ASKING);
        if (stage == WQ_ASKING)
            count = wm_load64(&queue->count, WM_RELAXED);
    }
    wm_wait_end(&wait);
    return stage == WQ_SERVED;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_call(queue, WQ_WRITER, &value) ? WM_OK : WM_FULL;
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_call(queue, WQ_READER, value) ? WM_OK : WM_EMPTY;
}
