/* One point of the tree family. Every run's counts are compared with the published ones, or else
 * with a serial search's. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/search/timing.h"
#include "runners/tree/serial.h"

enum { STEPS = 127, FIRST_CAPACITY = 1 << 18 };

typedef struct {
    wm_tree_args args;
    wm_tree_counts expected;
    bool published; /* then there is no checksum */
} search;

/* The least draws that give 1, 2, ... children. A table is exact where a card's logarithm is not. */
static const uint32_t *upload_steps(uint32_t mean)
{
    uint32_t steps[STEPS], *copy = wm_device_alloc(sizeof steps);
    for (uint32_t i = 0; i < STEPS; i++) {
        uint32_t low = 0, high = 1u << 31;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (wm_geometric_children(middle, mean) > i)
                high = middle;
            else
                low = middle + 1;
        }
        steps[i] = low;
    }
    wm_upload(copy, steps, sizeof steps);
    return copy;
}

/* Points on one tree follow each other, so the last count is kept. */
static wm_tree_counts serial_counts(const wm_tree_args *tree, uint32_t mean)
{
    static wm_tree_counts counts;
    static char name[256];
    if (!*name || !wm_is("tree_name", name)) {
        counts = wm_tree_count(tree, mean);
        snprintf(name, sizeof name, "%s", wm_text("tree_name"));
    }
    return counts;
}

/* The kernels and the serial search leave the root out. */
static wm_tree_counts with_root(const wm_tree_args *tree, wm_tree_counts counts)
{
    counts.nodes++;
    counts.leaves += tree->root_children == 0;
    return counts;
}

static void reset(void *context)
{
    wm_device_fill(((search *)context)->args.counts, 0, sizeof(wm_tree_counts));
}

static void compare(const char *what, uint64_t found, uint64_t expected)
{
    if (found != expected)
        wm_wrong("%s is %" PRIu64 ", not %" PRIu64, what, found, expected);
}

static void check(void *context)
{
    const search *s = context;
    wm_tree_counts found;
    wm_download(&found, s->args.counts, sizeof found);
    found = with_root(&s->args, found);
    compare("the number of nodes", found.nodes, s->expected.nodes);
    compare("the number of leaves", found.leaves, s->expected.leaves);
    compare("the depth", found.depth, s->expected.depth);
    if (!s->published)
        compare("the digests' checksum", found.checksum, s->expected.checksum);
}

void wm_run_point(void)
{
    search s = {.published = wm_has("published_nodes")};
    wm_tree_args *tree = &s.args;
    uint32_t root = (uint32_t)wm_number("root"), mean = wm_is("shape", "geometric") ? root : 0;
    tree->root = wm_tree_root((uint32_t)wm_number("seed"));
    tree->counts = wm_device_alloc(sizeof *tree->counts);
    if (mean) {
        tree->depth_limit = (uint32_t)wm_number("depth_limit");
        tree->root_children = wm_geometric_children(tree->root.word[4] & INT32_MAX, mean);
        tree->steps = upload_steps(mean);
    } else {
        tree->root_children = root;
        tree->children = (uint32_t)wm_number("children");
        tree->threshold = (uint32_t)ceil(strtod(wm_text("chance"), NULL) * 0x1p31);
    }
    s.expected = s.published
                     ? (wm_tree_counts){wm_number("published_nodes"), wm_number("published_leaves"),
                                        wm_number("published_depth"), 0}
                     : with_root(tree, serial_counts(tree, mean));

    wm_search timed = {&tree->memory, FIRST_CAPACITY, mean ? mean + 1 : tree->children, &s,
                       reset,         check};
    double ms = wm_measure_search(&timed);
    wm_report("nodes", "%" PRIu64, s.expected.nodes);
    wm_report("depth", "%" PRIu64, s.expected.depth);
    wm_report("leaves", "%" PRIu64, s.expected.leaves);
    wm_report("checked_against", "%s", s.published ? "published" : "serial");
    wm_report("mnodes_per_s", "%.5g", (double)s.expected.nodes / ms / 1e3);
}
