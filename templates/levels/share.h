/* How a wave spreads the indices of several entries over its lanes. Each index is one task. */
#ifndef WF_SHARE_H
#define WF_SHARE_H

#include "templates/levels/frontier.h"

/* The entries that a wave has loaded, one a lane. */
typedef struct {
    wf_entry entry; /* its first word leads from a task's number to its index */
    uint32_t end;   /* of the lane's tasks, numbered through the wave */
    uint32_t tasks; /* of the wave */
    unsigned lanes; /* that may hold an entry */
} wf_share;

/* A whole wave makes a share of the entries that its first `lanes` hold. Some may be empty. */
WM_DEVICE void wf_deal(wf_share *share, wf_entry entry, unsigned lanes)
{
    share->end = entry.word[1];
    WM_UNROLL_WAVE_STEPS
    for (unsigned step = 1; step < wm_wave_size() && step < lanes; step *= 2) {
        bool inside = wm_lane() >= step;
        uint32_t other = wm_shuffle32(wm_full_wave(), share->end, inside ? wm_lane() - step : 0);
        share->end += inside ? other : 0;
    }
    entry.word[0] -= share->end - entry.word[1];
    share->entry = entry;
    share->tasks = wm_shuffle32(wm_full_wave(), share->end, lanes - 1);
    share->end = wm_lane() < lanes ? share->end : UINT32_MAX;
    share->lanes = lanes;
}

/* A whole wave loads its next entries. False when it has no more in this level. An entry is left
 * out if `is_stale`, which is a constant or NULL, says so. */
WM_DEVICE bool wf_load_unless(wf_level *level, wf_share *share,
                              bool (*is_stale)(const void *context, const wf_entry *entry),
                              const void *context)
{
    uint32_t place = level->next + wm_lane();
    if (level->next >= level->entries)
        return false;
    level->next += wf_waves() * level->per_wave;
    wf_entry entry = {{0}};
    if (wm_lane() < level->per_wave && place < level->entries)
        entry = wf_get(level, place);
    if (is_stale && entry.word[1] && is_stale(context, &entry))
        entry.word[1] = 0;
    wf_deal(share, entry, level->per_wave);
    return true;
}

WM_DEVICE bool wf_load(wf_level *level, wf_share *share)
{
    return wf_load_unless(level, share, NULL, NULL);
}

/* A whole wave finds, for each lane, a task of its share: an entry whose first word is the task's
 * index. Past the last task it means nothing. */
WM_DEVICE wf_entry wf_find(const wf_level *level, const wf_share *share, uint32_t task)
{
    unsigned owner = 0;
    WM_UNROLL
    for (unsigned step = wm_wave_size() / 2; step > 0; step /= 2)
        if (step < share->lanes)
            owner += wm_shuffle32(wm_full_wave(), share->end, owner + step - 1) <= task ? step : 0;
    wf_entry entry = {{0}};
    WM_UNROLL
    for (unsigned w = 0; w < WF_ENTRY_WORDS; w++)
        if (w != 1 && w < level->words)
            entry.word[w] = wm_shuffle32(wm_full_wave(), share->entry.word[w], owner);
    entry.word[0] += task;
    return entry;
}

#endif
