/* What the tree runner and a generated tree source share. */
#ifndef WM_TREE_MODULE_H
#define WM_TREE_MODULE_H

#include <stdint.h>

#include "templates/abi/search.h"

enum { WM_MOST_CHILDREN = 100 }; /* of a node of a geometric tree */

typedef struct {
    uint32_t word[5];
} wm_digest;

typedef struct {
    uint64_t nodes, leaves, depth;
    uint64_t checksum; /* the sum of the first words of all digests */
} wm_tree_counts;

typedef struct {
    wm_search_memory memory;
    wm_tree_counts *counts; /* of all nodes but the root */
    wm_digest root;
    uint32_t root_children;
    /* A node's draw is its u times 2^31. Above `depth_limit` a node has as many children as
     * there are `steps`, which ascend, up to its draw. Any other has `children` if its draw is below
     * `threshold`. A geometric tree has no threshold, and a binomial one no depth limit. */
    uint32_t children, threshold, depth_limit;
    const uint32_t *steps; /* 127 */
} wm_tree_args;

#endif
