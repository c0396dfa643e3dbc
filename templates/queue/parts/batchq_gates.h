/* BatchQ's two ticket counters, and how tickets that should not have been taken are given back.
 *
 * A caller takes its tickets first and asks later. A dequeue ticket is covered once the enqueue
 * ticket of the same number has been taken; an enqueue ticket, once the dequeue ticket a lap
 * earlier has. A covered ticket always succeeds, and nearly all are covered, so the usual operation
 * is one add and one look at its slot.
 *
 * A try call whose tickets stay uncovered stops the queue:
 *
 * 1. It takes `state` from RUNNING to STOPPING, and flags both gates STOPPED. Adds that come later
 *    take no ticket, so the two counts that it saw are final.
 * 2. It publishes the cuts. Uncovered tickets lie at or past their side's cut, and are void. The
 *    queue is now exactly empty (or full), so that side's gate is flagged REFUSING, and its later
 *    callers learn their answer from their one add.
 * 3. Holders of void tickets give them back, all in parallel, by counting `state` down.
 * 4. The first caller from the other side to find none owed resets the gates to the cuts.
 *
 * An enqueue takes effect, and so does a dequeue, when its ticket is both taken and covered. EMPTY
 * and FULL take effect while the queue is stopped, or when wq_read_gates() reads the gates. */
#ifndef WQ_BATCHQ_GATES_H
#define WQ_BATCHQ_GATES_H

#include "templates/abi/results.h"
#include "templates/platform/device.h"
#include "templates/queue/fifo/extents.h"
#include "templates/queue/parts/standalone.h"

typedef enum { WQ_ENQUEUE, WQ_DEQUEUE } wq_side;

/* A gate holds three flags, and above them a count that may wrap. Tickets keep that scale. */
enum { WQ_STOPPED = 1, WQ_REFUSING = 2, WQ_CLOSED = 4, WQ_FLAGS = 7, WQ_STEP = 8 };
#define WQ_LAP ((uint64_t)WQ_CAPACITY * WQ_STEP)

/* `state` holds a phase, plus WQ_STEP for each void ticket that has not been given back. */
enum { WQ_RUNNING, WQ_STOPPING, WQ_CUT, WQ_REOPENING, WQ_ENDED };

typedef struct {
    struct {
        WM_APART uint64_t word;
    } gate[2];
    WM_APART uint64_t state;
    uint64_t cut[2];
    uint64_t stops; /* for wq_inspect() */
} wq_gates;

/* `count` tickets from `first` on. If a caller gets fewer than it asked for, `refusal` says why. */
typedef struct {
    uint64_t first;
    unsigned count;
    wm_result refusal;
} wq_claim;

WM_DEVICE uint64_t *wq_gate(wq_gates *gates, wq_side side)
{
    return &gates->gate[side].word;
}

WM_DEVICE wq_side wq_other(wq_side side)
{
    return side == WQ_ENQUEUE ? WQ_DEQUEUE : WQ_ENQUEUE;
}

WM_DEVICE wm_result wq_refusal(wq_side side)
{
    return side == WQ_ENQUEUE ? WM_FULL : WM_EMPTY;
}

WM_DEVICE uint64_t wq_ticket_of(uint64_t gate)
{
    return gate & ~(uint64_t)WQ_FLAGS;
}

WM_DEVICE bool wq_before(uint64_t ticket, uint64_t other)
{
    return (int64_t)(ticket - other) < 0;
}

/* How many of `count` tickets from `first` lie before `limit`. */
WM_DEVICE unsigned wq_count_before(uint64_t first, unsigned count, uint64_t limit)
{
    if (wq_before(limit, first))
        return 0;
    return (limit - first) / WQ_STEP < count ? (unsigned)((limit - first) / WQ_STEP) : count;
}

WM_DEVICE void wq_gates_init(wq_gates *gates, uint64_t first_ticket)
{
    *wq_gate(gates, WQ_ENQUEUE) = *wq_gate(gates, WQ_DEQUEUE) = first_ticket * WQ_STEP;
}

/* Takes `count` tickets, unless the gate that it returns has a flag set. */
WM_DEVICE uint64_t wq_take(wq_gates *gates, wq_side side, unsigned count)
{
    return wm_add64(wq_gate(gates, side), (uint64_t)count * WQ_STEP, WM_RELAXED);
}

WM_DEVICE uint64_t wq_read_other(wq_gates *gates, wq_side side)
{
    wm_after_update(); /* the other gate is read after the caller's own was read or added to */
    return wm_load64(wq_gate(gates, wq_other(side)), WM_RELAXED);
}

/* Where the covered tickets of `side` end, by the other gate. */
WM_DEVICE uint64_t wq_reach(wq_side side, uint64_t other)
{
    return wq_ticket_of(other) + (side == WQ_ENQUEUE ? WQ_LAP : 0);
}

/* An update that changes nothing holds up the adds on a busy gate less than a load does. */
WM_DEVICE uint64_t wq_read_busy(wq_gates *gates, wq_side side)
{
    return wm_or64(wq_gate(gates, side), 0, WM_RELAXED);
}

WM_DEVICE bool wq_is_refusing(uint64_t gate)
{
    return (gate & WQ_FLAGS) == (WQ_STOPPED | WQ_REFUSING);
}

/* The first two refuse a call: by the flags of a stop, or by the counts of a running queue. */
typedef enum { WQ_FOUND_STOP, WQ_FOUND_SPENT, WQ_FOUND_ROOM } wq_finding;

/* Whether the queue can be seen empty, for a dequeuer, or full, with no ticket and no new stop.
 *
 * The caller's gate is read before the other. So at that second reading it is no lower, unless a stop
 * has lowered it meanwhile, and in that stop the answer was true as well. A stopped gate has no adds to
 * hold up, and serves loads faster than updates, so a caller that `expects_stop` tries a load first. */
WM_DEVICE wq_finding wq_read_gates(wq_gates *gates, wq_side side, bool expects_stop)
{
    if (expects_stop && wq_is_refusing(wm_load64(wq_gate(gates, side), WM_RELAXED)))
        return WQ_FOUND_STOP;
    uint64_t own = wq_read_busy(gates, side);
    if (own & WQ_FLAGS)
        return wq_is_refusing(own) ? WQ_FOUND_STOP : WQ_FOUND_ROOM;
    wm_after_update(); /* the caller's gate is read before the other */
    uint64_t other = wq_read_busy(gates, wq_other(side));
    bool spent = !(other & WQ_FLAGS) && !wq_before(own, wq_reach(side, other));
    return spent ? WQ_FOUND_SPENT : WQ_FOUND_ROOM;
}

/* Steps 1 and 2, unless another thread is at them. */
WM_DEVICE void wq_stop(wq_gates *gates)
{
    /* Acquires the last reopening, so that the flags land on the gates that it wrote. */
    if (wm_cas64(&gates->state, WQ_RUNNING, WQ_STOPPING, WM_ACQUIRE) != WQ_RUNNING)
        return;
    uint64_t tail = wm_or64(wq_gate(gates, WQ_ENQUEUE), WQ_STOPPED, WM_RELAXED);
    uint64_t head = wm_or64(wq_gate(gates, WQ_DEQUEUE), WQ_STOPPED, WM_RELAXED);
    bool empty = !wq_before(head, tail), full = !wq_before(tail, head + WQ_LAP);
    uint64_t tail_cut = full ? head + WQ_LAP : tail, head_cut = empty ? tail : head;
    if (empty || full)
        wm_or64(wq_gate(gates, empty ? WQ_DEQUEUE : WQ_ENQUEUE), WQ_REFUSING, WM_RELAXED);
    wm_store64(&gates->cut[WQ_ENQUEUE], tail_cut, WM_RELAXED);
    wm_store64(&gates->cut[WQ_DEQUEUE], head_cut, WM_RELAXED);
    wm_add64(&gates->stops, 1, WM_RELAXED);
    /* Releases the cuts and the flags to ticket holders and to whoever reopens. An add, because a
     * holder that saw the previous stop may already have read these cuts and counted down. */
    uint64_t owed = (tail - tail_cut) + (head - head_cut);
    wm_add64(&gates->state, owed + WQ_CUT - WQ_STOPPING, WM_RELEASE);
}

/* Makes the caller the one thread that ends the present stop, if no ticket is owed. */
WM_DEVICE bool wq_take_over(wq_gates *gates)
{
    /* Acquires the cuts, and comes after every holder's reading of them. */
    return wm_cas64(&gates->state, WQ_CUT, WQ_REOPENING, WM_ACQUIRE) == WQ_CUT;
}

/* Step 4. The caller takes its tickets on the way, so that every stop lets some call through. */
WM_DEVICE uint64_t wq_reopen(wq_gates *gates, wq_side side, unsigned count)
{
    uint64_t tail = wm_load64(&gates->cut[WQ_ENQUEUE], WM_RELAXED);
    uint64_t head = wm_load64(&gates->cut[WQ_DEQUEUE], WM_RELAXED);
    uint64_t first = side == WQ_ENQUEUE ? tail : head;
    wq_side refusing = head == tail ? WQ_DEQUEUE : WQ_ENQUEUE;
    WM_UNROLL
    for (unsigned turn = 0; turn < 2; turn++) {
        wq_side next = turn == 0 ? refusing : wq_other(refusing);
        uint64_t taken = next == side ? (uint64_t)count * WQ_STEP : 0;
        /* The first store releases REOPENING: no holder of a new ticket may see the old cuts as
         * current. The second releases the first: refusals end before the other side can act. */
        wm_store64(wq_gate(gates, next), (next == WQ_ENQUEUE ? tail : head) + taken, WM_RELEASE);
        if (turn == 0)
            wm_after_update(); /* the first comes before any reading that follows such an action */
    }
    /* Releases both gates to the next stop. */
    wm_store64(&gates->state, WQ_RUNNING, WM_RELEASE);
    return first;
}

/* The dequeue gate stays open after closing, for the values before the last cut. */
WM_DEVICE wq_claim wq_claim_remains(wq_gates *gates, uint64_t gate, unsigned count)
{
    wm_fence(WM_ACQUIRE); /* the closing, seen in the gate, comes before this reading of the cut */
    uint64_t end = wm_load64(&gates->cut[WQ_ENQUEUE], WM_RELAXED), first = wq_ticket_of(gate);
    wq_claim claim = {first, wq_count_before(first, count, end), WM_CLOSED};
    return claim;
}

/* Goes on with a claim whose add returned `gate`, with a flag set. One thread calls it. */
WM_DEVICE_LARGE wq_claim wq_claim_at_flag(wq_gates *gates, wq_side side, unsigned count, bool waits,
                                          uint64_t gate)
{
    wq_claim claim = {0, count, wq_refusal(side)};
    wm_wait wait = wm_wait_begin();
    for (;;) {
        if (!(gate & WQ_STOPPED)) {
            claim.first = gate;
            if (gate & WQ_CLOSED)
                claim = wq_claim_remains(gates, gate, count);
            break;
        }
        if ((gate & WQ_CLOSED) || ((gate & WQ_REFUSING) && !waits)) {
            claim.count = 0;
            claim.refusal = gate & WQ_CLOSED ? WM_CLOSED : claim.refusal;
            break;
        }
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
        bool settled = wm_load64(&gates->state, WM_RELAXED) == WQ_CUT;
        gate = wm_load64(wq_gate(gates, side), WM_RELAXED);
        if (!(gate & WQ_STOPPED))
            gate = wq_take(gates, side, count);
        else if (settled && !(gate & WQ_REFUSING) && wq_take_over(gates))
            gate = wq_reopen(gates, side, count);
    }
    wm_wait_end(&wait);
    return claim;
}

/* What a holder of unserved tickets has found out. */
typedef struct {
    uint64_t reach; /* where covered tickets ended at its last look */
    unsigned live;  /* how many of its tickets are not void */
    unsigned sure;  /* those are all covered, so there is nothing more to find out */
} wq_watch;

WM_DEVICE wq_watch wq_watch_begin(uint64_t first, unsigned count)
{
    wq_watch watch = {first + 1, count, false}; /* no reach is odd */
    return watch;
}

/* How many of the tickets are known to be covered, after a reading of the other gate. */
WM_DEVICE unsigned wq_count_covered(wq_side side, uint64_t first, wq_watch watch, uint64_t other)
{
    if (watch.sure)
        return watch.live;
    return other & WQ_STOPPED ? 0 : wq_count_before(first, watch.live, wq_reach(side, other));
}

/* Step 3, if a cut is in force. */
WM_DEVICE wq_watch wq_obey_cut(wq_gates *gates, wq_side side, uint64_t first, wq_watch watch)
{
    /* The add that took the tickets comes before this reading of the phase, which therefore cannot
     * be that of a stop that had ended by then. */
    wm_fence(WM_ACQUIRE);
    /* Acquires the cuts. */
    if ((wm_load64(&gates->state, WM_ACQUIRE) & WQ_FLAGS) != WQ_CUT)
        return watch;
    unsigned live = wq_count_before(first, watch.live, wm_load64(&gates->cut[side], WM_RELAXED));
    /* Releases this reading of the cut to the next stop, which overwrites it. */
    if (live < watch.live)
        wm_add64(&gates->state, 0 - (uint64_t)(watch.live - live) * WQ_STEP, WM_RELEASE);
    watch.live = live;
    watch.sure = true;
    return watch;
}

/* One look at why tickets from `first` on are not being served. One thread calls it for them all.
 * A try call keeps its place while the other side advances, since each look then finds it nearer
 * to being served; it stops the queue at the first look that does not. */
WM_DEVICE_LARGE wq_watch wq_look(wq_gates *gates, wq_side side, uint64_t first, bool waits,
                                 wq_watch watch)
{
    if (!waits) {
        wm_after_update(); /* the other gate is read after the add that took the tickets */
        uint64_t other = wq_read_busy(gates, wq_other(side)), reach = wq_reach(side, other);
        if (!(other & WQ_STOPPED)) {
            bool stalled = reach == watch.reach;
            watch.reach = reach;
            watch.sure = wq_count_before(first, watch.live, reach) == watch.live;
            if (watch.sure || !stalled)
                return watch;
            wq_stop(gates);
        }
    }
    bool cut = (wm_load64(&gates->state, WM_RELAXED) & WQ_FLAGS) == WQ_CUT;
    return cut ? wq_obey_cut(gates, side, first, watch) : watch;
}

/* Follows a poll that left some of a group's tickets unserved. Returns how many are live. */
WM_DEVICE unsigned wq_keep_watch(wq_gates *gates, wq_side side, wm_mask group, uint64_t first,
                                 bool waits, unsigned polls, wq_watch *watch)
{
    if (polls % WQ_PATIENCE == 0) {
        if (wm_leads(group) && !watch->sure)
            *watch = wq_look(gates, side, first, waits, *watch);
        watch->live = wm_shuffle32(group, watch->live, wm_first(group));
    }
    return watch->live;
}

/* Stops the queue for good. Calls that were waiting get void tickets, and find the gates closed
 * when they come back for new ones. One thread calls it. */
WM_DEVICE void wq_gates_close(wq_gates *gates)
{
    wm_wait wait = wm_wait_begin();
    /* Acquires another thread's closing, so that this call too returns after the gates closed. */
    while (wm_load64(&gates->state, WM_ACQUIRE) != WQ_ENDED) {
        wq_stop(gates);
        if (wq_take_over(gates)) {
            uint64_t head = wm_load64(&gates->cut[WQ_DEQUEUE], WM_RELAXED);
            wm_or64(wq_gate(gates, WQ_ENQUEUE), WQ_CLOSED, WM_RELAXED);
            /* Releases the cuts to later dequeuers, and ends any FULL before they can act. */
            wm_store64(wq_gate(gates, WQ_DEQUEUE), head | WQ_CLOSED, WM_RELEASE);
            /* Releases both gates to other closers. */
            wm_store64(&gates->state, WQ_ENDED, WM_RELEASE);
        }
        wm_wait_pause(&wait, WQ_BACKOFF_NS);
    }
    wm_wait_end(&wait);
}

#endif
