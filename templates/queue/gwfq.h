/* G-WFQ: Nikolaev and Ravindran's wCQ (SPAA 2022), packed into 64-bit words and batched by wave as
 * in Shetty, Scogland and Feng (arXiv 2606.01693). It is G-LFQ until a call runs out of patience;
 * then the other threads help.
 *
 * Progress: wait-free among waves. Blocks need not be resident together.
 * Capacity: WQ_CAPACITY values, any 64 bits, for at most WQ_CAPACITY threads and at most 65535.
 * EMPTY is exact. FULL means that stored values and calls in flight have reached the capacity.
 * Tickets have 48 bits. Shortly before they run out, enqueues answer WM_EXHAUSTED. */
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/index_entry.h"
#include "templates/queue/parts/index_ring.h"
#include "templates/queue/parts/index_ring_help.h"

#define WQ_MAX_THREADS (WQ_CAPACITY < 65535 ? WQ_CAPACITY : 65535)
#ifndef WQ_HELP_DELAY /* calls between two looks at a peer */
#define WQ_HELP_DELAY (WQ_PATIENCE < 16 ? WQ_PATIENCE : 16)
#endif
#define WQ_LAST_TICKET (((uint64_t)1 << 48) - ((uint64_t)1 << 36))

/* A thread's rotation word: its next peer, two flags, and the calls since it looked at the last. */
#define WQ_PEER_SHIFT 16
#define WQ_ENROLLED 0x8000u /* the thread has a record */
#define WQ_RETIRED 0x4000u  /* it has seen WQ_LAST_TICKET go by */
#define WQ_CALLS_MASK 0xFFu

enum { WQ_FREE, WQ_USED };

/* One wq_record for each thread follows. */
typedef struct {
    wq_helped_ring rings[2];
    WM_APART uint64_t payloads[WQ_EXTENT(WQ_CAPACITY)];
    WM_APART uint32_t rotations[WQ_EXTENT(WQ_MAX_THREADS)];
    WM_APART uint32_t threads;
} wq_queue;

#define WQ_BULK_GROWTH (2 * WQ_HELPED_GROWTH + WQ_GROWTH(uint64_t, WQ_CAPACITY))
#define WQ_QUEUE_GROWTH (WQ_BULK_GROWTH + WQ_GROWTH(uint32_t, WQ_MAX_THREADS))
#define WQ_HELPED(queue, number) WQ_PAST(&(queue)->rings[number], WQ_HELPED_GROWTH *(number))
#define WQ_PAYLOADS(queue) WQ_PAST((queue)->payloads, 2 * WQ_HELPED_GROWTH)
#define WQ_ROTATIONS(queue) WQ_PAST((queue)->rotations, WQ_BULK_GROWTH)
#define WQ_THREADS(queue) (*WQ_PAST(&(queue)->threads, WQ_QUEUE_GROWTH))

WM_HOST_DEVICE unsigned wq_enrolled(unsigned max_threads)
{
    return max_threads < WQ_MAX_THREADS ? max_threads : WQ_MAX_THREADS;
}

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    return WQ_SIZE_OF(wq_queue, WQ_QUEUE_GROWTH) + wq_enrolled(max_threads) * sizeof(wq_record);
}

WM_DEVICE wq_record *wq_records(wq_queue *queue)
{
    return (wq_record *)WQ_PAST(queue + 1, WQ_QUEUE_GROWTH);
}

WM_DEVICE wq_side wq_side_of(wq_queue *queue, unsigned number)
{
    wq_side side = {WQ_HELPED(queue, number), wq_records(queue), number};
    return side;
}

WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    unsigned threads = wq_enrolled(setup.max_threads);
    wq_ring_init(&WQ_HELPED(queue, WQ_FREE)->ring, WQ_CAPACITY, setup);
    wq_ring_init(&WQ_HELPED(queue, WQ_USED)->ring, 0, setup);
    if (setup.worker == 0)
        WQ_THREADS(queue) = threads;
    for (unsigned thread = setup.worker; thread < threads; thread += setup.workers)
        WQ_ROTATIONS(queue)[thread] = (thread + 1) % threads << WQ_PEER_SHIFT | WQ_ENROLLED;
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    uint64_t slow = 0;
    wq_ring_inspect(&WQ_HELPED(queue, WQ_USED)->ring, state);
    for (unsigned thread = 0; thread < WQ_THREADS(queue); thread++)
        slow += wq_records(queue)[thread].slow_operations;
    state->slow_operations = slow;
}

/* Counts a call. Every WQ_HELP_DELAY calls, completes the next peer's requests, if it has any. */
WM_DEVICE uint32_t wq_rotate(wq_queue *queue, uint32_t rotation)
{
    if ((++rotation & WQ_CALLS_MASK) < WQ_HELP_DELAY)
        return rotation;
    unsigned peer = rotation >> WQ_PEER_SHIFT, threads = WQ_THREADS(queue);
    wq_request *requests = wq_records(queue)[peer].requests;
    uint64_t on_free = wm_load64(&requests[WQ_FREE].sequence, WM_RELAXED);
    uint64_t on_used = wm_load64(&requests[WQ_USED].sequence, WM_RELAXED);
    if (on_free % 2)
        wq_run_request(wq_side_of(queue, WQ_FREE), peer, on_free);
    if (on_used % 2)
        wq_run_request(wq_side_of(queue, WQ_USED), peer, on_used);
    peer = peer + 1 < threads ? peer + 1 : 0;
    return peer << WQ_PEER_SHIFT | (rotation & (WQ_ENROLLED | WQ_RETIRED));
}

/* Moves an index from one ring to the other, and writes or reads its payload on the way. */
WM_DEVICE wm_result wq_call(wq_queue *queue, bool enqueues, uint64_t *value)
{
    unsigned self = wm_flat_thread();
    if (self >= WQ_MAX_THREADS)
        return WM_NO_RECORD;
    wq_side from = wq_side_of(queue, enqueues ? WQ_FREE : WQ_USED);
    wq_side to = wq_side_of(queue, enqueues ? WQ_USED : WQ_FREE);
    wm_mask group = wm_peers(queue);
    uint32_t rotation = wm_load32(&WQ_ROTATIONS(queue)[self], WM_RELAXED);
    bool allowed = (rotation & (enqueues ? WQ_ENROLLED | WQ_RETIRED : WQ_ENROLLED)) == WQ_ENROLLED;

    wq_find find = wq_ring_find(&from.helped->ring, group, allowed);
    bool slow = find.outcome == WQ_OUT_OF_PATIENCE;
    if (slow)
        find = wq_slow_find(from, find.ticket);
    if (find.outcome == WQ_FOUND && !(find.entry & WQ_FINAL))
        wq_finish_put_of(from, find);
    wm_mask holders = wm_ballot(group, find.outcome == WQ_FOUND);
    if (find.outcome == WQ_FOUND) {
        uint64_t index = wq_ring_consume(&from.helped->ring, find), ticket;
        if (enqueues)
            wm_store64(&WQ_PAYLOADS(queue)[index], *value, WM_RELAXED);
        else
            *value = wm_load64(&WQ_PAYLOADS(queue)[index], WM_RELAXED);
        if (!wq_ring_put_used(&to.helped->ring, holders, index, &ticket, enqueues)) {
            slow = true;
            ticket = wq_request_help(to, WQ_PUT, ticket, index);
        }
        wq_ring_reset_threshold(&to.helped->ring);
        if (ticket > WQ_LAST_TICKET || find.ticket > WQ_LAST_TICKET)
            rotation |= WQ_RETIRED;
    }

    if (slow)
        wq_records(queue)[self].slow_operations++;
    if (rotation & WQ_ENROLLED)
        wm_store32(&WQ_ROTATIONS(queue)[self], wq_rotate(queue, rotation), WM_RELAXED);
    wm_wave_sync(group); /* lanes that came together leave together, and so share the next ticket */
    if (!allowed)
        return rotation & WQ_ENROLLED ? WM_EXHAUSTED : WM_NO_RECORD;
    return find.outcome == WQ_FOUND ? WM_OK : enqueues ? WM_FULL : WM_EMPTY;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return wq_call(queue, true, &value);
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return wq_call(queue, false, value);
}

#if WQ_RUN_TIME
#define WQ_HAS_GAPS 1

WM_DEVICE wq_span wq_held_span(wq_queue *queue)
{
    return wq_ring_span(&WQ_HELPED(queue, WQ_USED)->ring);
}

WM_DEVICE uint64_t *wq_held_at(wq_queue *queue, uint64_t ticket)
{
    return wq_ring_held(&WQ_HELPED(queue, WQ_USED)->ring, ticket, WQ_PAYLOADS(queue));
}
#endif
