/* The priority order. A run is a series of phases, each of which runs one bucket of priorities.
 *
 * The gate holds the phase's name and its limit. An entry above the limit is deferred: it goes to the
 * pile of the block that has it. When a phase begins, each block sifts its own pile.
 *
 * Tokens. `open` counts them. A parcel is one, and a phase begins with one for each pile. A block
 * keeps its tokens while it has work, and reports its pile before it returns them. Whoever returns
 * the last is alone: no block works, sends or reports. It ends the run if no pile was reported, and
 * else plans a bucket, makes the piles' tokens, and stores the gate. A block that reported a pile
 * has its token when it sees the gate's new name. That phase cannot end before, so it misses none.
 * A block reads the gate after it takes a parcel, so it knows the phase whenever it reports.
 *
 * Requests. A block cannot sift while it has a request in the ledger, since a parcel would wait for
 * it. So the closer voids them all: it makes a request of its own, and counts as many parcels as then
 * wait, but sends none. The new name is the number of the first request that stands. Two cases remain:
 *
 * - A request came after the closer's, and its block has a pile. The request stands, so the block
 *   reports the pile again unsifted, and returns its token. The next phase voids that request.
 * - A block with a void request, before it sees so, takes a parcel from a mailbox that it shares. The
 *   block that asked for it then waits, uncounted, for the next phase. Since that may have been the
 *   only one not in reserve, the taker leaves the reserves. A reserve may take that one's parcel in
 *   turn, and leave it uncounted, so a backlog that lasts calls up the reserves too.
 *
 * Numbers wrap. A request that has been left uncounted can grow so old that it seems to follow the
 * closer's. It is then treated as in the first case, where returning the token shows it to be void. */
#ifndef WL_PHASES_H
#define WL_PHASES_H

#include "templates/platform/block_atomics.h"
#include "templates/worklist/parts/local.h"

enum { WL_PILES_SHIFT = 40, WL_RESERVE_POLLS = 1024 };

/* Any thread may call this. True if it found the pile's page full. */
WM_DEVICE bool wl_defer(unsigned words, const wl_entry *entry)
{
    wl_local *local = wl_block();
    wm_shared_apply32(WM_MIN, &local->phase.least, wl_priority_in(entry, words));
    return wl_write(local->list, &local->layout, &local->phase.pile, words, entry);
}

/* The rest is for one thread of a block. */

WM_DEVICE void wl_close_phase(wl_list *list)
{
    wl_phase *phase = &list->phase, last = *phase;
    last.tasks = wm_exchange64(&phase->tasks, 0, WM_RELAXED);
    last.piles = wm_load64(&phase->piles, WM_RELAXED);
    last.urgency = wm_exchange32(&phase->urgency, 0, WM_RELAXED);
    uint64_t gate = wm_load64(&list->gate, WM_RELAXED), ledger;
    uint32_t limit = (uint32_t)gate;
    do
        ledger = wm_add64(&list->ledger, WL_ONE_REQUEST, WM_RELAXED);
    while (wl_requests_made(ledger) + 1 == gate >> 32); /* the name must change */
    uint32_t piles = (uint32_t)(last.piles >> WL_PILES_SHIFT);
    if (piles == 0) {
        wm_or32(&list->over, WL_ENDED, WM_RELAXED);
        return;
    }
    uint32_t waiting = (uint32_t)(1 - wl_backlog(ledger));
    wm_add64(&list->ledger, waiting * WL_ONE_PARCEL, WM_RELAXED);
    wm_add32(&list->open, piles, WM_RELAXED);
    uint64_t deferred = last.piles - ((uint64_t)piles << WL_PILES_SHIFT);
    wl_bucket next =
        wl_next_bucket(last.bucket, limit, last.tasks, deferred, ~last.urgency, wl_block()->fixed);
    wm_store64(&phase->piles, 0, WM_RELAXED);
    phase->voided = last.voided + waiting;
    phase->number = last.number + 1;
    phase->bucket = next;
    /* Releases the plan, the tokens and the ledger to the blocks that will work in the phase. */
    wm_store64(&list->gate, (uint64_t)(wl_requests_made(ledger) + 1) << 32 | next.limit,
               WM_RELEASE);
}

WM_DEVICE void wl_return_tokens(wl_list *list, wl_local_phase *mine)
{
    uint32_t entries = wl_unsent(mine->pile), tokens = mine->tokens;
    if (entries > mine->reported) {
        uint64_t pile = mine->reported ? 0 : (uint64_t)1 << WL_PILES_SHIFT;
        wm_add64(&list->phase.piles, pile + (entries - mine->reported), WM_RELAXED);
        wm_max32(&list->phase.urgency, ~mine->least, WM_RELAXED);
    }
    mine->reported = entries;
    mine->tokens = 0;
    mine->due = false;
    mine->overtaken = true;
    /* Releases the block's reports and its reading of the plan, and acquires all the others'. */
    if (wm_add32(&list->open, 0 - tokens, WM_ACQ_REL) == tokens)
        wl_close_phase(list);
}

/* Takes in what the gate says. */
WM_DEVICE void wl_notice(uint64_t gate, bool has_parcel)
{
    wl_local *local = wl_block();
    wl_local_phase *mine = &local->phase;
    uint32_t name = (uint32_t)(gate >> 32);
    mine->limit = (uint32_t)gate;
    if (name != mine->name) {
        wm_fence(WM_ACQUIRE); /* acquires, through the gate, the plan, the tokens and the ledger */
        mine->name = name;
        mine->due = mine->reported > 0;
        mine->tokens += mine->due;
        mine->reported = 0;
        if (mine->asked && (mine->overtaken || (int32_t)(name - mine->request) > 0)) {
            mine->asked = false;
            local->turn = has_parcel ? 0 : local->turn;
        }
    }
    if (has_parcel) {
        mine->asked = false;
        mine->tokens++;
    }
}

/* Adds the block's tasks to the phase's, and narrows a bucket that is far over its budget. The block
 * has a token, so the phase lasts. */
WM_DEVICE void wl_report_tasks(wl_list *list, wl_local_phase *mine)
{
    uint64_t budget = list->phase.bucket.budget;
    uint64_t before = wm_add64(&list->phase.tasks, mine->ran, WM_RELAXED);
    if (wl_halvings(budget, before + mine->ran) > wl_halvings(budget, before)) {
        uint32_t base = list->phase.bucket.base;
        uint64_t gate = wm_load64(&list->gate, WM_RELAXED);
        wm_cas64(&list->gate, gate, gate - ((uint64_t)(uint32_t)gate - base + 1) / 2, WM_RELAXED);
    }
    mine->ran = 0;
}

/* Whether a block in reserve should ask. `polls` counts its looks in a row that found a backlog. */
WM_DEVICE bool wl_is_called_up(wl_list *list, unsigned turn, unsigned *polls)
{
    int32_t backlog = -wl_idle_blocks(list);
    *polls = backlog > 0 ? *polls + 1 : 0;
    return backlog >= wl_backlog_for(turn) || *polls > WL_RESERVE_POLLS;
}

/* wl_receive() in the priority order. It returns a parcel, after which the caller reads the gate for
 * wl_notice(); or 0, which is the end unless the block's pile is `due`. */
WM_DEVICE_LARGE uint64_t wl_receive_in_phase(void)
{
    wl_local *local = wl_block();
    wl_local_phase *mine = &local->phase;
    wl_list *list = local->list;
    uint64_t parcel = 0;
    bool queued = false, over = false;
    unsigned polls = 0;
    if (mine->tokens && mine->ran)
        wl_report_tasks(list, mine);
    wm_wait wait = wm_wait_begin();
    for (; !over && (mine->asked || !mine->due);
         wm_wait_pause(&wait, mine->asked || !local->turn ? 0 : WL_RESERVE_PAUSE_NS)) {
        if (!mine->asked && (!local->turn || wl_is_called_up(list, local->turn, &polls))) {
            uint64_t ledger = wm_add64(&list->ledger, WL_ONE_REQUEST, WM_RELAXED);
            mine->request = wl_requests_made(ledger);
            mine->asked = true;
            mine->overtaken = false;
            if ((queued = wl_backlog(ledger) > 0))
                break;
        }
        if (mine->tokens)
            wl_return_tokens(list, mine);
        over = wl_is_over(list);
        uint64_t gate = wm_load64(&list->gate, WM_RELAXED);
        /* Acquires the entries, what their tasks' parents wrote, and the gate of their phase. */
        if (mine->asked && (parcel = wm_exchange64(
                                wl_mailbox_of(list, &local->layout, mine->request), 0, WM_ACQUIRE)))
            break;
        wl_notice(gate, false);
    }
    wm_wait_end(&wait);
    local->saw_idle = parcel != 0;
    mine->due = mine->due && !over;
    return queued ? wl_take_from_queue(list, wl_queue_of(list, &local->layout, mine->request))
                  : parcel;
}

#endif
