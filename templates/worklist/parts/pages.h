/* How a block writes entries to global memory. It fills one page at a time, so that an entry costs
 * an atomic in shared memory only. A page is free again when all its entries have been read. */
#ifndef WL_PAGES_H
#define WL_PAGES_H

#include "templates/platform/shared_words.h"
#include "templates/worklist/parts/layout.h"

/* A block's, in shared memory. A cursor is a page, above the number of its slots in use. */
typedef struct {
    uint32_t cursor;
    uint32_t sent_to; /* the cursor at the last sending; later entries are still the block's own */
    uint32_t opened;  /* pages since then */
    uint32_t weight;  /* roughly the tasks of those entries that did not come from a batch */
    uint32_t peak;    /* the most pages that were in use, by all blocks, when it opened one */
} wl_outbox;

/* How many entries an outbox has not sent. Once room has run out, they are lost. */
WM_DEVICE uint32_t wl_unsent(wl_outbox outbox)
{
    return outbox.cursor >> WL_LOW_BITS == WL_LOST_PAGE
               ? 0
               : outbox.opened * WL_PAGE + (outbox.cursor & WL_LOW_MASK) -
                     (outbox.sent_to & WL_LOW_MASK);
}

/* Gives up an outbox's entries, to whoever has a copy of it. */
WM_DEVICE void wl_empty_outbox(wl_outbox *outbox)
{
    outbox->sent_to = outbox->cursor;
    outbox->opened = outbox->weight = 0;
}

/* The page before `page`, which is the outbox's opened page of that `rank`, from 1. */
WM_DEVICE uint32_t wl_older_page(wl_list *list, const wl_layout *layout, const wl_outbox *outbox,
                                 uint32_t page, uint32_t rank)
{
    return rank > 1 ? wm_load32(&wl_table(list, layout->links_at)[page], WM_RELAXED)
                    : outbox->sent_to >> WL_LOW_BITS;
}

/* Pages are freed in roughly the order in which they were taken, so the first try rarely fails.
 * Those of stacks are not, and the stride leaps over a run of them. */
WM_DEVICE uint32_t wl_claim_page(wl_list *list, const wl_layout *layout, wl_outbox *outbox)
{
    uint32_t *unread = wl_table(list, layout->unread_at);
    uint32_t page = wm_add32(&list->next_page, 1, WM_RELAXED);
    uint32_t in_use = wm_add32(&list->pages_in_use, 1, WM_RELAXED) + 1;
    page %= layout->pages;
    if (in_use > wm_local_load(&outbox->peak))
        wm_local_store(&outbox->peak, in_use);
    WM_NO_UNROLL
    for (uint32_t tries = 0; tries < layout->pages; tries++) {
        /* Acquires the end of all reading of the page, before its slots are written again. */
        if (wm_cas32(&unread[page], 0, WL_PAGE, WM_ACQUIRE) == 0)
            return page;
        if (wl_is_over(list))
            break;
        page += layout->stride;
        page -= page < layout->pages ? 0 : layout->pages;
    }
    wl_fail(list, WM_WORKLIST_OUT_OF_ROOM);
    return WL_LOST_PAGE;
}

/* A barrier must lie between the reading and this. */
WM_DEVICE void wl_release_slots(wl_list *list, const wl_layout *layout, uint32_t page,
                                unsigned slots)
{
    /* Releases the block's reading of the slots to whoever claims the page next. */
    if (wm_add32(&wl_table(list, layout->unread_at)[page], 0 - slots, WM_RELEASE) == slots)
        wm_add32(&list->pages_in_use, UINT32_MAX, WM_RELAXED);
}

#define WL_LOST_CURSOR ((uint32_t)WL_LOST_PAGE << WL_LOW_BITS | (WL_PAGE + 1))

/* One try for a slot, after the caller's add gave it a `cursor` past the page's end. The thread that
 * got the end itself opens the next page, and the others add again once it has. */
WM_DEVICE uint32_t wl_try_again(wl_list *list, const wl_layout *layout, wl_outbox *outbox,
                                uint32_t cursor)
{
    if ((cursor & WL_LOW_MASK) == WL_PAGE) {
        uint32_t next = wl_claim_page(list, layout, outbox);
        if (next != WL_LOST_PAGE)
            wm_store32(&wl_table(list, layout->links_at)[next], cursor >> WL_LOW_BITS, WM_RELAXED);
        wm_local_add(&outbox->opened, 1);
        wm_block_fence(); /* releases the claim to the threads that will write to the page */
        wm_local_store(&outbox->cursor,
                       next == WL_LOST_PAGE ? WL_LOST_CURSOR : next << WL_LOW_BITS);
    }
    cursor = wm_local_load(&outbox->cursor);
    return (cursor & WL_LOW_MASK) > WL_PAGE ? cursor : wm_local_add(&outbox->cursor, 1);
}

/* Any lanes may call this. They leave together: in lock-step, one that waits must not spin apart
 * from a neighbour that is opening the page. Returns a cursor with a slot, or a lost one. */
WM_DEVICE_LARGE uint32_t wl_wait_for_slot(wl_list *list, const wl_layout *layout, wl_outbox *outbox,
                                          uint32_t cursor)
{
    wm_wait wait = wm_wait_begin();
    wm_mask group = wm_active();
    for (bool waits = true; wm_any(group, waits); wm_wait_pause(&wait, 0)) {
        if (waits)
            cursor = wl_try_again(list, layout, outbox, cursor);
        waits = (cursor & WL_LOW_MASK) >= WL_PAGE && cursor >> WL_LOW_BITS != WL_LOST_PAGE;
    }
    wm_wait_end(&wait);
    return cursor;
}

/* Any lanes may call this. Once room has run out, the entry is dropped. True if it found the page
 * full. */
WM_DEVICE bool wl_write(wl_list *list, const wl_layout *layout, wl_outbox *outbox, unsigned words,
                        const wl_entry *entry)
{
    uint32_t cursor = wm_local_add(&outbox->cursor, 1);
    bool full = (cursor & WL_LOW_MASK) >= WL_PAGE;
    wm_enter_branch(full);
    if (WM_RARELY(full))
        cursor = wl_wait_for_slot(list, layout, outbox, cursor);
    wm_leave_branch();
    if (WM_RARELY(cursor >> WL_LOW_BITS == WL_LOST_PAGE)) {
        wm_local_store(&outbox->cursor, WL_LOST_CURSOR); /* or the adds would carry into the page */
        return full;
    }
    wm_block_fence(); /* acquires the page's claim */
    uint64_t *word = wl_slot(list, layout, words, cursor >> WL_LOW_BITS, cursor & WL_LOW_MASK);
    WM_UNROLL
    for (unsigned w = 0; w < WL_MOST_WORDS; w++)
        if (w < words)
            wm_store64(word + (size_t)w * WL_PAGE, entry->word[w], WM_RELAXED);
    return full;
}

WM_DEVICE wl_entry wl_read(wl_list *list, const wl_layout *layout, unsigned words, uint32_t page,
                           unsigned slot)
{
    const uint64_t *word = wl_slot(list, layout, words, page, slot);
    wl_entry entry;
    WM_UNROLL
    for (unsigned w = 0; w < WL_MOST_WORDS; w++)
        entry.word[w] = w < words ? wm_load64(word + (size_t)w * WL_PAGE, WM_RELAXED) : 0;
    return entry;
}

#endif
