/* Prints the nodes, depth and leaves of T1 and T3, as runners/tree/serial.c counts them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/tree/serial.h"

void *wm_host_alloc(size_t bytes)
{
    return calloc(1, bytes);
}

void wm_skip(const char *format, ...)
{
    fputs(format, stderr);
    exit(1);
}

static void count(wm_tree_args tree, uint32_t mean)
{
    wm_tree_counts counts = wm_tree_count(&tree, mean);
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", counts.nodes + 1, counts.depth, counts.leaves);
}

int main(void)
{
    wm_tree_args t1 = {.root = wm_tree_root(19), .depth_limit = 10};
    t1.root_children = wm_geometric_children(t1.root.word[4] & INT32_MAX, 4);
    count(t1, 4);
    wm_tree_args t3 = {.root = wm_tree_root(42), .root_children = 2000, .children = 8};
    t3.threshold = (uint32_t)(0.124875 * 0x1p31) + 1;
    count(t3, 0);
    return 0;
}
