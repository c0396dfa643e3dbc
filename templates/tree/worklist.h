/* Tree search on the worklist. An item is a node that has children, and its range is those. */
#include "templates/tree/parts/node.h"
#include "templates/worklist/harness/standalone.h"

typedef struct {
    wm_digest digest;
    uint32_t depth;
} wu_node;

WL_KERNEL wu_seed(wm_tree_args args)
{
    wl_worker worker;
    wu_node root = {args.root, 0};
    if (!wl_begin(&worker, args.memory.worklist, sizeof root))
        return;
    if (wm_thread() == 0)
        wl_push_range(&worker, &root, 0, args.root_children);
    wl_hand_over(&worker);
}
WM_ENTRY(wu_seed, wm_tree_args);

WL_KERNEL wu_search(wm_tree_args args)
{
    wl_worker worker;
    wu_tally tally = {0, 0, 0, 0};
    if (!wl_begin(&worker, args.memory.worklist, sizeof(wu_node)))
        return;
    while (wl_step(&worker)) {
        wu_node parent;
        uint32_t index;
        if (!wl_take(&worker, &parent, &index))
            continue;
        wu_node node = {wu_child(parent.digest, index), parent.depth + 1};
        uint32_t children = wu_children(&args, node.digest, node.depth);
        wu_count(&tally, node.digest, node.depth, children);
        wl_push_range(&worker, &node, 0, children);
    }
    wu_report(args.counts, tally);
}
WM_ENTRY(wu_search, wm_tree_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(wu_seed), WM_ENTRY_OF(wu_search), sizeof(wu_node));
}
