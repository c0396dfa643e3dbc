/* Reading the samples. Each row is a body of aligned 16-byte vectors, which starts at a whole pixel,
 * and some loose samples before and after it. Samples without gaps are one row. */
#ifndef WH_WALK_H
#define WH_WALK_H

#include "templates/histogram/library/level.h"
#include "templates/platform/vector.h"

enum {
    WH_IN_VECTOR = 16 / WT_BYTES,
    WH_IN_FLIGHT = (WH_ITEMS + WH_IN_VECTOR - 1) / WH_IN_VECTOR,
    /* Whether vectors start at different channels. */
    WH_CHANNELS_TURN = WH_IN_VECTOR % WH_CHANNELS != 0,
};

typedef struct {
    const char *first;
    size_t pitch;
    uint32_t rows, length; /* a row's samples, over all channels */
    uint32_t head, body;   /* samples before the body, and vectors in it */
    /* Vectors are numbered over all rows, below 2^31. One's row is its number × factor >> shift. */
    const wm_vector *vectors;
    uint32_t end, gap; /* the vectors in all, and those skipped after each row */
    uint32_t factor, shift;
} wh_layout;

/* The factor's excess is below 2^shift / 2^31, so it moves no quotient. */
static inline void wh_number_vectors(wh_layout *layout)
{
    layout->vectors = (const wm_vector *)(layout->first + (size_t)layout->head * WT_BYTES);
    layout->end = layout->rows * layout->body;
    if (layout->rows == 1 || layout->body == 0)
        return;
    layout->gap = (uint32_t)(layout->pitch / 16) - layout->body;
    layout->shift = 31;
    while ((uint64_t)1 << (layout->shift - 31) < layout->body)
        layout->shift++;
    layout->factor = (uint32_t)((((uint64_t)1 << layout->shift) + layout->body - 1) / layout->body);
}

static inline wh_layout wh_layout_of(const char *first, size_t pitch, uint32_t rows,
                                     uint32_t length)
{
    wh_layout layout = {first, pitch, rows, length, 0, 0, NULL, 0, 0, 0, 0};
    uint32_t head = (uint32_t)((0 - (uintptr_t)first) % 16 / WT_BYTES);
    for (unsigned i = 0; i < WH_CHANNELS && head % WH_CHANNELS != 0; i++)
        head += WH_IN_VECTOR;
    if (head % WH_CHANNELS == 0 && head < length &&
        (rows == 1 || (pitch % 16 == 0 && pitch / 16 <= UINT32_MAX / rows))) {
        layout.head = head;
        layout.body = (length - head) / WH_IN_VECTOR;
        layout.body -= WH_CHANNELS_TURN ? layout.body % WH_CHANNELS : 0;
        wh_number_vectors(&layout);
    }
    return layout;
}

WM_HOST_DEVICE uint32_t wh_loose_in_row(const wh_layout *layout)
{
    return layout->length - layout->body * WH_IN_VECTOR;
}

WM_DEVICE wt_word wh_sample_at(const wh_layout *layout, uint32_t row, uint32_t column)
{
    return ((const wt_bits *)(layout->first + row * layout->pitch))[column];
}

/* Loose sample number `index`, counting over all rows. */
WM_DEVICE wt_word wh_loose_sample(const wh_layout *layout, uint32_t index, unsigned *channel)
{
    uint32_t row = index / wh_loose_in_row(layout), column = index - row * wh_loose_in_row(layout);
    column += column < layout->head ? 0 : layout->body * WH_IN_VECTOR;
    *channel = column % WH_CHANNELS;
    return wh_sample_at(layout, row, column);
}

/* One thread's way through the vectors: every `stride`th, from `next`. It loads the next
 * batch of them before the thread counts this one. */
typedef struct {
    uint32_t next, stride, end;
    wm_vector loaded[WH_IN_FLIGHT];
} wh_walk;

/* How far the vectors of a batch lie from the first of all. */
WM_DEVICE void wh_locate_batch(const wh_layout *layout, uint32_t first, uint32_t stride,
                               uint32_t *offsets)
{
    WM_UNROLL
    for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++)
        offsets[slot] = first + slot * stride;
    if (WM_RARELY(layout->gap > 0)) {
        WM_UNROLL
        for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++) {
            uint64_t scaled = (uint64_t)offsets[slot] * layout->factor;
            offsets[slot] += (uint32_t)(scaled >> (layout->shift & 63)) * layout->gap;
        }
    }
}

WM_DEVICE void wh_load_ahead(wh_walk *walk, const wh_layout *layout)
{
    uint32_t offsets[WH_IN_FLIGHT];
    wh_locate_batch(layout, walk->next, walk->stride, offsets);
    WM_UNROLL
    for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++)
        if (walk->next + slot * walk->stride < walk->end)
            walk->loaded[slot] = wm_stream_vector(layout->vectors + offsets[slot]);
}

/* Keeps memory busy, with the batch after the loaded one, while the block does something else. */
WM_DEVICE void wh_prefetch_batch(const wh_walk *walk, const wh_layout *layout)
{
    uint32_t first = walk->next + WH_IN_FLIGHT * walk->stride, offsets[WH_IN_FLIGHT];
    wh_locate_batch(layout, first, walk->stride, offsets);
    WM_UNROLL
    for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++)
        if (first + slot * walk->stride < walk->end && wm_lane() % 2 == 0)
            wm_prefetch(layout->vectors + offsets[slot]);
}

WM_DEVICE void wh_begin_walk(wh_walk *walk, const wh_layout *layout, uint32_t first,
                             uint32_t stride)
{
    walk->next = first;
    walk->stride = stride;
    walk->end = layout->end;
    __builtin_memset(walk->loaded, 0, sizeof walk->loaded);
    wh_load_ahead(walk, layout);
}

/* Vector i has the number first + i × stride. Those past the end hold zeros or earlier samples. */
typedef struct {
    uint32_t first;
    wm_vector vectors[WH_IN_FLIGHT];
} wh_batch;

WM_DEVICE wh_batch wh_take_batch(wh_walk *walk, const wh_layout *layout)
{
    wh_batch batch;
    batch.first = walk->next;
    walk->next += WH_IN_FLIGHT * walk->stride;
    WM_UNROLL
    for (unsigned slot = 0; slot < WH_IN_FLIGHT; slot++)
        batch.vectors[slot] = walk->loaded[slot];
    wh_load_ahead(walk, layout);
    return batch;
}

WM_DEVICE void wh_unpack(wm_vector vector, wt_word *samples)
{
#if WT_BYTES < 4
    WM_UNROLL
    for (unsigned i = 0; i < WH_IN_VECTOR; i++)
        samples[i] = vector.words[i * WT_BYTES / 4] >> (i * WT_BYTES % 4 * 8) & WT_ALL_BITS;
#else
    __builtin_memcpy(samples, &vector, sizeof vector);
#endif
}

#endif
