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
} wl_outbox;

/* Pages are freed in roughly the order in which they were taken, so the first try rarely fails. */
WM_DEVICE uint32_t wl_claim_page(wl_list *list, const wl_layout *layout)
{
    uint32_t *unread = wl_table(list, layout->unread_at);
    uint32_t page = wm_add32(&list->next_page, 1, WM_RELAXED) % layout->pages;
    WM_NO_UNROLL
    for (uint32_t tries = 0; tries < layout->pages; tries++) {
        /* Acquires the end of all reading of the page, before its slots are written again. */
        if (wm_cas32(&unread[page], 0, WL_PAGE, WM_ACQUIRE) == 0)
            return page;
        if (wl_is_over(list))
            break;
        page = page + 1 < layout->pages ? page + 1 : 0;
    }
    wl_fail(list, WM_WORKLIST_OUT_OF_ROOM);
    return WL_LOST_PAGE;
}

/* A barrier must lie between the reading and this. */
WM_DEVICE void wl_release_slots(wl_list *list, const wl_layout *layout, uint32_t page,
                                unsigned slots)
{
    /* Releases the block's reading of the slots to whoever claims the page next. */
    wm_add32(&wl_table(list, layout->unread_at)[page], 0 - slots, WM_RELEASE);
}

/* False if the entry must be tried again, because a page is being opened. */
WM_DEVICE bool wl_try_write(wl_list *list, const wl_layout *layout, wl_outbox *outbox,
                            unsigned words, const wl_entry *entry)
{
    uint32_t cursor = wm_local_load(&outbox->cursor);
    if ((cursor & WL_LOW_MASK) > WL_PAGE)
        return cursor >> WL_LOW_BITS == WL_LOST_PAGE;
    cursor = wm_local_add(&outbox->cursor, 1);
    uint32_t page = cursor >> WL_LOW_BITS, slot = cursor & WL_LOW_MASK;
    if (slot == WL_PAGE) {
        uint32_t next = wl_claim_page(list, layout);
        if (next != WL_LOST_PAGE)
            wm_store32(&wl_table(list, layout->links_at)[next], page, WM_RELAXED);
        wm_local_add(&outbox->opened, 1);
        wm_block_fence(); /* releases the claim to the threads that will write to the page */
        wm_local_store(&outbox->cursor,
                       next << WL_LOW_BITS | (next == WL_LOST_PAGE ? WL_PAGE + 1 : 0));
    }
    if (slot >= WL_PAGE)
        return false;
    wm_block_fence(); /* acquires the page's claim */
    uint64_t *word = wl_slot(list, layout, words, page, slot);
    WM_UNROLL
    for (unsigned w = 0; w < WL_MOST_WORDS; w++)
        if (w < words)
            wm_store64(word + (size_t)w * WL_PAGE, entry->word[w], WM_RELAXED);
    return true;
}

/* Any lanes may call this. They leave together: in lock-step, one that waits must not spin apart
 * from a neighbour that is opening the page. Once room has run out, the entry is dropped. */
WM_DEVICE_LARGE void wl_write(wl_list *list, const wl_layout *layout, wl_outbox *outbox,
                              unsigned words, const wl_entry *entry)
{
    wm_wait wait = wm_wait_begin();
    wm_mask group = wm_active();
    for (bool written = false;; wm_wait_pause(&wait, 0)) {
        written = written || wl_try_write(list, layout, outbox, words, entry);
        if (!wm_any(group, !written))
            break;
    }
    wm_wait_end(&wait);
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
