/* Shares no code with the kernels, so that it can judge them. */
#include "runners/tree/serial.h"

#include <math.h>
#include <string.h>

#include "runners/common/point.h"

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

/* SHA-1 (FIPS 180-4) of `count` big-endian words, at most 13. */
static inline __attribute__((always_inline)) wm_digest sha1(const uint32_t *message, unsigned count)
{
    static const uint32_t constants[4] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    wm_digest digest = {{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
    uint32_t w[80] = {0}, v[85];
    memcpy(w, message, count * sizeof *w);
    w[count] = 1u << 31;
    w[15] = 32 * count;
    /* Round t has a in v[t + 4], b in v[t + 3], and so on. */
    for (unsigned i = 0; i < 5; i++)
        v[4 - i] = digest.word[i];
#pragma GCC unroll 80
    for (unsigned t = 0; t < 80; t++) {
        if (t >= 16)
            w[t] = rotate(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
        uint32_t b = v[t + 3], c = v[t + 2], d = v[t + 1];
        uint32_t f = t < 20 ? d ^ (b & (c ^ d)) : t / 20 == 2 ? (b & c) | (d & (b | c)) : b ^ c ^ d;
        v[t + 5] = rotate(v[t + 4], 5) + f + v[t] + constants[t / 20] + w[t];
        v[t + 3] = rotate(b, 30);
    }
    for (unsigned i = 0; i < 5; i++)
        digest.word[i] += v[84 - i];
    return digest;
}

wm_digest wm_tree_root(uint32_t seed)
{
    return sha1((uint32_t[]){0, 0, 0, 0, seed}, 5);
}

uint32_t wm_geometric_children(uint32_t draw, uint32_t mean)
{
    double children = floor(log(1 - draw / 0x1p31) / log(1 - 1 / (1.0 + mean)));
    return children < WM_MOST_CHILDREN ? (uint32_t)children : WM_MOST_CHILDREN;
}

wm_tree_counts wm_tree_count(const wm_tree_args *tree, uint32_t mean)
{
    struct {
        wm_digest node;
        uint32_t left; /* children */
    } *path = wm_host_alloc((WM_MOST_DEPTH + 1) * sizeof *path);
    wm_tree_counts counts = {0};
    path[0].node = tree->root;
    path[0].left = tree->root_children;
    for (uint32_t depth = 1; depth > 0;) {
        if (path[depth - 1].left == 0) {
            depth--;
            continue;
        }
        if (depth > WM_MOST_DEPTH || ++counts.nodes >= WM_MOST_NODES)
            wm_skip("the tree is past the limit of 2^29 nodes and 2^20 levels; it may be endless");
        uint32_t message[6] = {[5] = --path[depth - 1].left};
        memcpy(message, &path[depth - 1].node, sizeof(wm_digest));
        wm_digest node = sha1(message, 6);
        uint32_t draw = node.word[4] & INT32_MAX;
        uint32_t children = !mean                       ? (draw < tree->threshold) * tree->children
                            : depth < tree->depth_limit ? wm_geometric_children(draw, mean)
                                                        : 0;
        counts.leaves += children == 0;
        counts.depth = depth > counts.depth ? depth : counts.depth;
        counts.checksum += node.word[0];
        path[depth].node = node;
        path[depth++].left = children;
    }
    return counts;
}
