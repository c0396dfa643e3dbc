/* The Unbalanced Tree Search on the host. */
#ifndef WM_TREE_SERIAL_H
#define WM_TREE_SERIAL_H

#include "templates/tree/module.h"

/* The limits of a tree that has no published counts. */
enum { WM_MOST_NODES = 1 << 29, WM_MOST_DEPTH = 1 << 20 };

wm_digest wm_tree_root(uint32_t seed);
/* The children of a geometric node whose u is draw / 2^31, where `mean` is the root's axis. */
uint32_t wm_geometric_children(uint32_t draw, uint32_t mean);
/* Counts the tree below the root, depth first. `mean` is 0 in a binomial tree. A tree past a limit
 * ends the point. */
wm_tree_counts wm_tree_count(const wm_tree_args *tree, uint32_t mean);

#endif
