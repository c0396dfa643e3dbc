#include "runners/histogram/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"

enum { PIXELS_PER_THREAD = 1 << 17 };

typedef struct {
    const wh_workload *work;
    uint32_t *counts;
    /* For types of one or two bytes: the bin of every bit pattern. */
    uint32_t *bin_of_bits;
} tally;

/* Returns `bins` for a sample outside. */
static inline uint32_t bin_of(const wh_workload *work, wm_u128 bits)
{
    if (work->type.is_float) {
        double value = wm_real_of(work->type, bits);
        if (!(value >= 0 && value < 0x1p63))
            return work->bins;
        bits = (uint64_t)(int64_t)value;
    } else if (work->type.is_signed && bits & wm_sign_bit(work->type)) {
        return work->bins;
    }
    if (bits < (uint64_t)work->lower || bits >= (uint64_t)work->upper)
        return work->bins;
    if (work->width)
        return (uint32_t)((uint64_t)(bits - (uint64_t)work->lower) / (uint64_t)work->width);
    uint32_t bin = 0;
    for (uint32_t left = work->bins; left > 1; left -= left / 2)
        bin += work->levels[bin + left / 2] <= (int64_t)bits ? left / 2 : 0;
    return bin;
}

static size_t count_pixels(const void *context, size_t first, size_t end)
{
    const tally all = *(const tally *)context;
    const wh_workload work = *all.work;
    size_t size = work.active_channels * work.bins;
    uint32_t *own = calloc(size, sizeof *own);
    if (!own)
        return first;
    for (size_t pixel = first; pixel < end; pixel++)
        for (size_t channel = 0; channel < work.active_channels; channel++) {
            wm_u128 bits = wm_item(work.type, work.samples, pixel * work.channels + channel);
            uint32_t bin = all.bin_of_bits ? all.bin_of_bits[(size_t)bits] : bin_of(&work, bits);
            if (bin < work.bins)
                own[channel * work.bins + bin]++;
        }
    for (size_t i = 0; i < size; i++)
        if (own[i])
            __atomic_fetch_add(&all.counts[i], own[i], __ATOMIC_RELAXED);
    free(own);
    return end;
}

static uint32_t *counted(const wh_workload *work)
{
    tally all = {work, wm_host_alloc(work->active_channels * work->bins * sizeof(uint32_t)), NULL};
    if (work->type.bytes <= 2) {
        size_t patterns = (size_t)wm_all_bits(work->type) + 1;
        all.bin_of_bits = wm_host_alloc(patterns * sizeof *all.bin_of_bits);
        for (size_t bits = 0; bits < patterns; bits++)
            all.bin_of_bits[bits] = bin_of(work, bits);
    }
    if (wm_in_slices(count_pixels, &all, work->pixels, PIXELS_PER_THREAD + work->bins) <
        work->pixels)
        wm_crash("the host is out of memory");
    return all.counts;
}

/* Its levels follow from the rest. */
static bool are_alike(const wh_workload *a, const wh_workload *b)
{
    return a->edition == b->edition && a->bins == b->bins && a->lower == b->lower &&
           a->upper == b->upper && a->width == b->width && a->channels == b->channels &&
           a->active_channels == b->active_channels;
}

/* Those of the usual bounds and of the shifted ones are remembered for the next point. */
uint32_t *wh_expected_counts(const wh_workload *work)
{
    static struct {
        wh_workload work;
        uint32_t *counts;
    } known[2];
    size_t bytes = work->active_channels * work->bins * sizeof(uint32_t), place = work->lower != 0;
    if (!are_alike(work, &known[place].work)) {
        const uint32_t *counts = counted(work);
        free(known[place].counts);
        if (!(known[place].counts = malloc(bytes)))
            wm_crash("the host is out of memory");
        memcpy(known[place].counts, counts, bytes);
        known[place].work = *work;
    }
    return memcpy(wm_host_alloc(bytes), known[place].counts, bytes);
}

void wh_check_exact(const wh_workload *work, const uint32_t *expected, const uint32_t *found)
{
    for (size_t i = 0; i < work->active_channels * work->bins; i++)
        if (found[i] != expected[i])
            wm_wrong("bin %zu of channel %zu counts %" PRIu32 ", not %" PRIu32, i % work->bins,
                     i / work->bins, found[i], expected[i]);
}

/* How many bins rounding may move a sample: one, and more where a bin's number is itself beyond the
 * samples' precision. */
static size_t reach_at(const wh_workload *work, size_t bin)
{
    return 1 + (work->type.is_float ? bin >> (wm_precision(work->type) - 2) : 0);
}

static uint64_t moved_in_channel(const wh_workload *work, size_t start, const uint32_t *expected,
                                 const uint32_t *found)
{
    int64_t *below = wm_host_alloc(((size_t)work->bins + 1) * sizeof *below);
    for (size_t bin = 0; bin < work->bins; bin++)
        below[bin + 1] = below[bin] + expected[start + bin];
    int64_t outside = (int64_t)work->pixels - below[work->bins], gained = 0, lost = 0;
    for (size_t edge = 1; edge <= work->bins; edge++) {
        int64_t change = (int64_t)found[start + edge - 1] - expected[start + edge - 1];
        *(change > 0 ? &gained : &lost) += llabs(change);
        /* What lies below this edge can have come from within reach above it, or from outside, and
         * can have lost what was within reach of it or of the lower bound. */
        size_t reach = reach_at(work, edge);
        int64_t least = below[edge > reach ? edge - reach : 0] - below[1];
        int64_t most = below[edge + reach < work->bins ? edge + reach : work->bins] + outside;
        int64_t counted = below[edge] + gained - lost;
        if (counted < least || counted > most)
            wm_wrong("the first %zu bins of channel %zu count %" PRId64 ", not %" PRId64
                     ", which rounding cannot explain",
                     edge, start / work->bins, counted, below[edge]);
    }
    return (uint64_t)(gained > lost ? gained : lost);
}

uint64_t wh_check_rounded(const wh_workload *work, const uint32_t *expected, const uint32_t *found)
{
    uint64_t moved = 0;
    for (size_t channel = 0; channel < work->active_channels; channel++)
        moved += moved_in_channel(work, channel * work->bins, expected, found);
    return moved;
}
