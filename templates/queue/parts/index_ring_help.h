/* The slow path of Nikolaev and Ravindran's wCQ (SPAA 2022), in 64-bit words. A thread that is out
 * of patience posts a request. It and its helpers then visit the same tickets, one after another,
 * until one of them finishes the request.
 *
 * Every access here is sequentially consistent, the model in which the algorithm is argued. */
#ifndef WQ_INDEX_RING_HELP_H
#define WQ_INDEX_RING_HELP_H

#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/index_entry.h"
#include "templates/queue/parts/index_ring.h"

typedef enum { WQ_PUT, WQ_TAKE } wq_kind;

/* A local word is the ticket that a request has reached, above these flags. */
#define WQ_TENTATIVE 1u /* the ticket is yet to be won from the ring's counter */
#define WQ_FINISHED 2u
#define WQ_LOCAL_FLAG_BITS 2

typedef struct {
    uint64_t sequence; /* odd while the request is open */
    uint64_t start;    /* the owner's last failed ticket */
    uint32_t kind, index;
    uint64_t locals[2]; /* by kind */
} wq_request;

typedef struct {
    wq_request requests[2]; /* by ring */
    uint64_t slow_operations;
} wq_record;

typedef struct {
    wq_ring ring;
    uint16_t putters[WQ_EXTENT(WQ_CAPACITY)]; /* by index: the last thread to request its put */
} wq_helped_ring;

#define WQ_HELPED_GROWTH (WQ_RING_GROWTH + WQ_GROWTH(uint16_t, WQ_CAPACITY))
#define WQ_PUTTERS(helped) WQ_PAST((helped)->putters, WQ_RING_GROWTH)

/* One ring, and the requests on it. */
typedef struct {
    wq_helped_ring *helped;
    wq_record *records; /* by thread */
    unsigned number;
} wq_side;

WM_DEVICE wq_request *wq_request_of(wq_side side, unsigned thread)
{
    return &side.records[thread].requests[side.number];
}

WM_DEVICE uint64_t wq_local_word(uint64_t ticket, unsigned flags)
{
    return ticket << WQ_LOCAL_FLAG_BITS | flags;
}

WM_DEVICE bool wq_swap(uint64_t *word, uint64_t expected, uint64_t desired)
{
    return wm_cas64(word, expected, desired, WM_SEQ_CST) == expected;
}

WM_DEVICE bool wq_finish_at(uint64_t *local, uint64_t ticket)
{
    return wq_swap(local, wq_local_word(ticket, 0), wq_local_word(ticket, WQ_FINISHED));
}

/* A marker, a thread's number plus one, says that its tentative ticket was won. Confirms that
 * ticket and removes the marker. */
WM_DEVICE void wq_settle_marker(wq_side side, wq_kind kind, uint64_t *counter, uint64_t word)
{
    uint64_t next = word >> WQ_MARKER_BITS;
    unsigned marked = (unsigned)(word - wq_counter_word(next)) - 1;
    uint64_t *local = &wq_request_of(side, marked)->locals[kind];
    uint64_t state = wm_load64(local, WM_SEQ_CST);
    /* A ticket that is not below the counter is a later attempt, which this marker did not win. */
    if (state & WQ_TENTATIVE && state >> WQ_LOCAL_FLAG_BITS < next)
        wq_swap(local, state, state - WQ_TENTATIVE);
    wq_swap(counter, word, wq_counter_word(next));
}

/* Moves `ticket` on to the request's next one. Returns false once the request is finished. */
WM_DEVICE bool wq_next_shared_ticket(wq_side side, unsigned owner, wq_kind kind, uint64_t *ticket)
{
    wq_ring *ring = &side.helped->ring;
    uint64_t *counter = kind == WQ_PUT ? &ring->tail : &ring->head;
    uint64_t *local = &wq_request_of(side, owner)->locals[kind];
    for (;;) {
        uint64_t state = wm_load64(local, WM_SEQ_CST);
        if (state & WQ_FINISHED)
            return false;
        if (!(state & WQ_TENTATIVE) && state != wq_local_word(*ticket, 0)) {
            *ticket = state >> WQ_LOCAL_FLAG_BITS;
            return true;
        }
        uint64_t word = wm_load64(counter, WM_SEQ_CST), next = word >> WQ_MARKER_BITS;
        uint64_t claimed = wq_counter_word(next + 1) + owner + 1;
        if (word != wq_counter_word(next)) {
            wq_settle_marker(side, kind, counter, word);
        } else if (wq_swap(local, state, wq_local_word(next, WQ_TENTATIVE)) &&
                   wq_swap(counter, word, claimed)) {
            if (kind == WQ_TAKE)
                wm_add64(&ring->threshold, UINT64_MAX, WM_SEQ_CST);
            wq_swap(local, wq_local_word(next, WQ_TENTATIVE), wq_local_word(next, 0));
            wq_swap(counter, claimed, wq_counter_word(next + 1));
        }
    }
}

/* Whether an index was put at the ticket. A vacant entry of its cycle was closed, not filled. */
WM_DEVICE bool wq_was_filled(uint64_t entry, uint64_t ticket)
{
    return wq_entry_cycle(entry) == wq_cycle_of(ticket) && wq_entry_index(entry) != WQ_VACANT;
}

WM_DEVICE void wq_slow_put_at(wq_ring *ring, uint64_t *local, uint64_t ticket, uint64_t index)
{
    uint64_t *place = wq_ring_entry(ring, ticket), cycle = wq_cycle_of(ticket);
    for (;;) {
        uint64_t entry = wm_load64(place, WM_SEQ_CST);
        if (wq_was_filled(entry, ticket)) {
            wq_finish_at(local, ticket);
            return;
        }
        if (!wq_is_older(wq_entry_cycle(entry), cycle) || !wq_is_older(wq_entry_note(entry), cycle))
            return;
        if (!wq_ring_is_usable(ring, entry, ticket)) {
            /* The note makes every participant skip the entry, even if it becomes usable. */
            if (wq_swap(place, entry, wq_entry_noted(entry, cycle)))
                return;
            continue;
        }
        uint64_t filled = wq_entry_advanced(entry, cycle, WQ_SAFE | index);
        if (wq_swap(place, entry, filled)) {
            if (wq_finish_at(local, ticket))
                wq_swap(place, filled, filled | WQ_FINAL);
            return;
        }
    }
}

WM_DEVICE void wq_slow_take_at(wq_ring *ring, uint64_t *local, uint64_t ticket)
{
    uint64_t *place = wq_ring_entry(ring, ticket), cycle = wq_cycle_of(ticket), entry;
    do {
        entry = wm_load64(place, WM_SEQ_CST);
        if (wq_was_filled(entry, ticket)) {
            wq_finish_at(local, ticket);
            return;
        }
    } while (wq_is_older(wq_entry_cycle(entry), cycle) &&
             !wq_swap(place, entry, wq_entry_noted(wq_entry_passed(entry, cycle), cycle)));
    wm_after_update(); /* Tail is no older than the puts that the takes below this ticket came after */
    bool drained = wq_counter_read(&ring->tail, WM_SEQ_CST) <= ticket + 1;
    if (drained)
        wq_ring_catch_up(ring, ticket);
    if (drained || (int64_t)wm_load64(&ring->threshold, WM_SEQ_CST) < 0)
        wq_finish_at(local, ticket);
}

/* Works on the owner's request, if it is still the one numbered `sequence`, until it is finished. */
WM_DEVICE_COLD void wq_run_request(wq_side side, unsigned owner, uint64_t sequence)
{
    wq_request *request = wq_request_of(side, owner);
    wm_fence(WM_SEQ_CST); /* the request is read after the sequence that announced it */
    wq_kind kind = (wq_kind)wm_load32(&request->kind, WM_SEQ_CST);
    uint64_t index = wm_load32(&request->index, WM_SEQ_CST);
    uint64_t ticket = wm_load64(&request->start, WM_SEQ_CST);
    if (wm_load64(&request->sequence, WM_SEQ_CST) != sequence)
        return;
    while (wq_next_shared_ticket(side, owner, kind, &ticket) &&
           wm_load64(&request->sequence, WM_SEQ_CST) == sequence) {
        if (kind == WQ_PUT)
            wq_slow_put_at(&side.helped->ring, &request->locals[kind], ticket, index);
        else
            wq_slow_take_at(&side.helped->ring, &request->locals[kind], ticket);
    }
}

/* Posts the caller's request, sees it through, and returns the ticket at which it finished. */
WM_DEVICE_COLD uint64_t wq_request_help(wq_side side, wq_kind kind, uint64_t failed, uint64_t index)
{
    unsigned self = wm_flat_thread();
    wq_request *request = wq_request_of(side, self);
    uint64_t sequence = wm_load64(&request->sequence, WM_RELAXED) + 1;
    if (kind == WQ_PUT)
        WQ_PUTTERS(side.helped)[index] = (uint16_t)self; /* the index is the caller's alone */
    wm_store64(&request->locals[kind], wq_local_word(failed, 0), WM_SEQ_CST);
    wm_store64(&request->start, failed, WM_SEQ_CST);
    wm_store32(&request->kind, kind, WM_SEQ_CST);
    wm_store32(&request->index, (uint32_t)index, WM_SEQ_CST);
    wm_store64(&request->sequence, sequence, WM_SEQ_CST);
    wq_run_request(side, self, sequence);
    wm_store64(&request->sequence, sequence + 1, WM_SEQ_CST);
    return wm_load64(&request->locals[kind], WM_SEQ_CST) >> WQ_LOCAL_FLAG_BITS;
}

WM_DEVICE wq_find wq_slow_find(wq_side side, uint64_t failed)
{
    wq_find find;
    find.ticket = wq_request_help(side, WQ_TAKE, failed, 0);
    find.entry = wm_load64(wq_ring_entry(&side.helped->ring, find.ticket), WM_SEQ_CST);
    find.outcome = wq_was_filled(find.entry, find.ticket) ? WQ_FOUND : WQ_NONE;
    return find;
}

/* An entry that is not final belongs to a put that may still be open. Finishes that put, or its
 * participants would take the consumed entry's next cycle for a failure and put the index again. */
WM_DEVICE_COLD void wq_finish_put_of(wq_side side, wq_find find)
{
    unsigned putter = WQ_PUTTERS(side.helped)[wq_entry_index(find.entry)];
    wq_finish_at(&wq_request_of(side, putter)->locals[WQ_PUT], find.ticket);
    wm_fence(WM_SEQ_CST); /* the put is finished before its entry is consumed */
}

#endif
