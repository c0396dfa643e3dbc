/* What a block knows, besides its batches. It lies in shared memory. */
#ifndef WL_LOCAL_H
#define WL_LOCAL_H

#include "templates/worklist/parts/exchange.h"

/* Its part in a phase. See phases.h. */
typedef struct {
    wl_outbox pile;    /* the entries that it has deferred */
    uint32_t least;    /* of their priorities */
    uint32_t reported; /* of those entries, in this phase; if any, the next owes it a token */
    uint32_t name;     /* of the latest phase that it knows of */
    uint32_t limit;
    uint32_t tokens;
    uint32_t ran;     /* tasks that it has not reported */
    uint32_t request; /* the number of its last */
    bool asked;       /* that request stands */
    bool overtaken;   /* it returned a token after that request, so the phase's closer asks later */
    bool due;         /* it has a token for its pile, and has not sifted that */
} wl_local_phase;

typedef struct {
    wl_list *list;
    wl_layout layout;
    wl_outbox outbox;
    wl_local_phase phase;
    wl_width fixed;
    uint64_t parcel; /* the last that it took, until its slots are released */
    uint64_t popped; /* the entries that it is taking off its stack, named as a parcel is */
    uint32_t turn;   /* its place among the reserves, or 0 */
    int32_t idle;    /* the last answer of wl_idle_blocks() */
    int32_t backlog; /* at its last sending */
    bool arrived;
    bool saw_idle; /* there were idle blocks when it last sent or took a parcel */
    bool failed;   /* at its last look, the run had failed or been stopped */
    bool turned;   /* room has run low */
    bool tight;    /* at its last look, room was nearly gone */
    bool stacked;  /* its stack is not empty */
} wl_local;

WM_DEVICE wl_local *wl_block(void)
{
    WM_SHARED(wl_local, local, 1);
    return local;
}

/* The last wave is the likeliest to have no task, so it deals with other blocks. */
WM_DEVICE bool wl_is_courier(void)
{
    return wm_thread_in_block() >= WL_BLOCK_SIZE - wm_wave_size();
}

WM_DEVICE bool wl_leads_couriers(void)
{
    return wm_thread_in_block() == WL_BLOCK_SIZE - wm_wave_size();
}

/* A block's pages stay its own from one kernel to the next. */
WM_DEVICE uint32_t *wl_saved_cursors(wl_list *list, const wl_layout *layout)
{
    return wl_table(list, layout->cursors_at) + (size_t)WL_OUTBOXES * wm_block();
}

WM_DEVICE void wl_open_block(wl_list *list)
{
    wl_local *local = wl_block();
    const uint32_t *cursors = wl_saved_cursors(list, &list->layout);
    uint32_t first = cursors[0], last = cursors[WL_OUTBOXES - 1];
    wl_outbox outbox = {first, first, 0, 0, 0};
    wl_local_phase phase = {
        {last, last, 0, 0, 0}, UINT32_MAX, 0, 0, UINT32_MAX, 0, 0, 0, false, false, false};
    local->list = list;
    local->layout = list->layout;
    local->outbox = outbox;
    if (WL_BY_PRIORITY)
        local->phase = phase;
    local->parcel = 0;
    local->fixed.width = 0;
    local->backlog = 0;
    local->arrived = local->saw_idle = local->failed = local->turned = local->stacked = false;
}

WM_DEVICE void wl_close_block(void)
{
    wl_local *local = wl_block();
    uint32_t *cursors = wl_saved_cursors(local->list, &local->layout), peak = local->outbox.peak;
    cursors[0] = local->outbox.cursor;
    if (WL_BY_PRIORITY) {
        cursors[WL_OUTBOXES - 1] = local->phase.pile.cursor;
        peak = local->phase.pile.peak > peak ? local->phase.pile.peak : peak;
    }
    if (peak)
        wm_max64(&local->list->state.peak, (uint64_t)peak * WL_PAGE, WM_RELAXED);
}

/* Whether the block works depth-first. */
WM_DEVICE bool wl_dives(void)
{
    return WL_BY_DEPTH || wl_block()->turned;
}

WM_DEVICE bool wl_is_half_full(wl_outbox *outbox)
{
    return wm_local_load(&outbox->peak) > wl_block()->layout.turn_pages;
}

/* Turns the block to depth-first, for the rest of the run, if it has seen half the pages or half the
 * queues in use. One thread calls this, between barriers where no other calls wl_dives(). */
WM_DEVICE void wl_mind_room(void)
{
    wl_local *local = wl_block();
    /* The block waits for this, so the loads go together, with no branch between them. */
    bool low = local->backlog > wl_most_backlog(&local->layout) / 2;
    low |= wl_is_half_full(&local->outbox);
    low |= WL_BY_PRIORITY && wl_is_half_full(&local->phase.pile);
    if (WM_RARELY(low) && !wl_dives()) {
        local->turned = true;
        if (local->layout.never_turns)
            wl_fail(local->list, WM_WORKLIST_OUT_OF_ROOM);
    }
}

/* Brings `idle`, `failed` and, if it `dives`, `tight` up to date. All threads call this. False if
 * the run has failed. */
WM_DEVICE bool wl_look_around(bool dives)
{
    wl_local *local = wl_block();
    if (wl_leads_couriers()) {
        wl_list *list = local->list;
        uint32_t over = wm_load32(&list->over, WM_RELAXED);
        uint32_t in_use = dives ? wm_load32(&list->pages_in_use, WM_RELAXED) : 0;
        local->idle = wl_idle_blocks(list);
        local->failed = over & WL_FAILED;
        local->tight = in_use > local->layout.pages - local->layout.pages / 4;
    }
    wm_barrier(); /* those come before their reading */
    return !local->failed;
}

#endif
