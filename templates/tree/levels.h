/* Tree search by levels, in one kernel. An entry is a node that has children, and its range is
 * those. */
#include "templates/levels/search.h"
#include "templates/levels/share.h"
#include "templates/tree/parts/node.h"

enum { WU_WORDS = sizeof(wm_digest) / sizeof(uint32_t) };

WM_DEVICE wf_entry wu_entry(wm_digest node, uint32_t children)
{
    wf_entry entry = {{0, children}};
    WM_COPY(&entry.word[2], &node, sizeof node);
    return entry;
}

WF_KERNEL wu_search(wm_tree_args args)
{
    wf_level level = wf_begin(args.memory.frontiers, WU_WORDS);
    wu_tally tally = {0, 0, 0, 0};
    if (wf_wave() == 0)
        wf_add_long(&level, wu_entry(args.root, args.root_children));
    while (wf_next_level(&level)) {
        for (wf_share share; wf_load(&level, &share);) {
            for (uint32_t base = 0; base < share.tasks; base += wm_wave_size()) {
                wf_entry entry = wf_find(&level, &share, base + wm_lane());
                wm_digest node;
                uint32_t children = 0;
                WM_COPY(&node, &entry.word[2], sizeof node);
                node = wu_child(node, entry.word[0]);
                if (base + wm_lane() < share.tasks) {
                    children = wu_children(&args, node, level.depth + 1);
                    wu_count(&tally, node, level.depth + 1, children);
                }
                wm_mask parents = wm_ballot(wm_full_wave(), children > 0);
                if (!parents)
                    continue;
                wf_places places = wf_reserve(&level, wm_count(parents));
                entry = wu_entry(node, children);
                if (children > 0)
                    wf_put(&level, places, wm_rank(parents), &entry);
            }
        }
    }
    wu_report(args.counts, tally);
}
WM_ENTRY(wu_search, wm_tree_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wf_search_module(WM_ENTRY_OF(wu_search), WU_WORDS);
}
