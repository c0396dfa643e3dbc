/* The nodes of the Unbalanced Tree Search. */
#ifndef WU_NODE_H
#define WU_NODE_H

#include "templates/platform/spare_add.h"
#include "templates/tree/module.h"

WM_DEVICE uint32_t wu_rotate(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

/* The SHA-1 digest of a parent and an index, which fit one block. */
WM_DEVICE wm_digest wu_child(wm_digest parent, uint32_t index)
{
    const uint32_t *p = parent.word;
    const wm_digest start = {{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
    uint32_t w[16] = {p[0], p[1], p[2], p[3], p[4], index, 1u << 31, 0, 0, 0, 0, 0, 0, 0, 0, 192};
    uint32_t a = start.word[0], b = start.word[1], c = start.word[2], d = start.word[3],
             e = start.word[4];
    WM_UNROLL
    for (unsigned i = 0; i < 80; i++) {
        if (i >= 16)
            w[i % 16] =
                wu_rotate(w[(i + 13) % 16] ^ w[(i + 8) % 16] ^ w[(i + 2) % 16] ^ w[i % 16], 1);
        uint32_t mixed = i < 20        ? (b & c) | (~b & d)
                         : i / 20 == 2 ? (b & c) | (b & d) | (c & d)
                                       : b ^ c ^ d;
        uint32_t constant = i < 20   ? 0x5A827999
                            : i < 40 ? 0x6ED9EBA1
                            : i < 60 ? 0x8F1BBCDC
                                     : 0xCA62C1D6;
        /* Plain adds are for the early rounds, where the compiler folds constants. */
        uint32_t sum =
            i < 6 ? mixed + e + w[i % 16] + constant
                  : wm_spare_add32(mixed,
                                   wm_spare_add32(e, i < 16 ? w[i % 16] + constant
                                                            : wm_spare_add32(w[i % 16], constant)));
        uint32_t next = wu_rotate(a, 5) + sum;
        e = d;
        d = c;
        c = wu_rotate(b, 30);
        b = a;
        a = next;
    }
    wm_digest child = {{start.word[0] + a, start.word[1] + b, start.word[2] + c, start.word[3] + d,
                        start.word[4] + e}};
    return child;
}

WM_DEVICE uint32_t wu_children(const wm_tree_args *args, wm_digest node, uint32_t depth)
{
    uint32_t draw = node.word[4] & INT32_MAX, children = 0;
    if (depth >= args->depth_limit)
        return draw < args->threshold ? args->children : 0;
    WM_UNROLL
    for (unsigned stride = 64; stride > 0; stride /= 2)
        children += args->steps[children + stride - 1] <= draw ? stride : 0;
    return children;
}

/* A thread's counts. It has fewer than 2^32 nodes, since the whole tree has. */
typedef struct {
    uint32_t nodes, leaves, depth;
    uint64_t checksum;
} wu_tally;

WM_DEVICE void wu_count(wu_tally *tally, wm_digest node, uint32_t depth, uint32_t children)
{
    tally->nodes++;
    tally->leaves += children == 0;
    tally->depth = depth > tally->depth ? depth : tally->depth;
    tally->checksum += node.word[0];
}

/* A whole wave adds its lanes' counts to the totals. */
WM_DEVICE void wu_report(wm_tree_counts *counts, wu_tally tally)
{
    uint64_t both = wm_wave_sum64(wm_full_wave(), (uint64_t)tally.nodes << 32 | tally.leaves);
    uint64_t checksum = wm_wave_sum64(wm_full_wave(), tally.checksum);
    for (unsigned step = wm_wave_size() / 2; step > 0; step /= 2) {
        uint32_t other = wm_shuffle32(wm_full_wave(), tally.depth, wm_lane() ^ step);
        tally.depth = other > tally.depth ? other : tally.depth;
    }
    if (wm_lane() == 0 && both) {
        wm_add64(&counts->nodes, both >> 32, WM_RELAXED);
        wm_add64(&counts->leaves, (uint32_t)both, WM_RELAXED);
        wm_add64(&counts->checksum, checksum, WM_RELAXED);
        wm_max64(&counts->depth, tally.depth, WM_RELAXED);
    }
}

#endif
