#include "runners/histogram/workload.h"

#include "runners/common/point.h"
#include "runners/histogram/sample_file.h"
#include "runners/streaming/host_work.h"

enum {
    CONSTANT_FROM = 5, /* the entropy reduction from which every sample is the midpoint */
    MEAN_WIDTH = 1000, /* of uneven levels, where the type has room */
    WORDS_PER_THREAD = 1 << 15,
    MOVING_RUN = 1 << 16, /* the samples after which a moving hot bin moves on */
};

typedef enum { RANDOM, HOT, MOVING_HOT, POWER_LAW, SORTED, DISTRIBUTIONS } distribution;
static const char *const DISTRIBUTION_NAMES[] = {"random", "hot", "moving_hot", "power_law",
                                                 "sorted"};

/* Each 64 random bits are cut into words of `word_bits`, one a sample. */
typedef struct {
    wm_type type;
    void *samples;
    size_t count;
    uint64_t range;
    unsigned reduction, word_bits;
    distribution distribution;
    uint64_t bins, hot_percent;
} generator;

/* How many whole numbers from 0 up the type spans, or `wanted` if that is less. */
static uint64_t span_within(wm_type type, uint64_t wanted)
{
    wm_u128 largest = wm_largest_bits(type);
    if (type.is_float)
        largest = (uint64_t)fmin(wm_real_of(type, largest), 0x1p63);
    return largest < wanted ? (uint64_t)largest + 1 : wanted;
}

static void make_levels(wh_workload *work, bool uneven)
{
    uint64_t mean = span_within(work->type, (uint64_t)MEAN_WIDTH * work->bins) / work->bins;
    uint64_t widest = !uneven ? 1 : mean < 2 ? 3 : 2 * mean - 1;
    work->levels = wm_host_alloc(((size_t)work->bins + 1) * sizeof *work->levels);
    for (uint64_t bin = 0; bin < work->bins; bin++)
        work->levels[bin + 1] = work->levels[bin] + 1 + (int64_t)(wm_noise(~bin) % widest);
    work->upper = work->levels[work->bins];
    work->width = uneven ? 0 : 1;
}

static uint64_t sample_of(const generator *from, uint64_t words)
{
    if (from->reduction >= CONSTANT_FROM)
        return from->range / 2;
    if (from->word_bits == 8)
        return words & (from->range - 1);
    return from->word_bits == 32 ? (uint32_t)words % (uint32_t)from->range : words % from->range;
}

/* Shapes a random sample of the range. */
static uint64_t skewed(const generator *from, size_t index, uint64_t sample)
{
    uint64_t chance = wm_noise(index ^ (uint64_t)1 << 62);
    double range = (double)from->range, bins = (double)from->bins, share;
    if (from->distribution == HOT || from->distribution == MOVING_HOT) {
        uint64_t run = from->distribution == HOT ? 0 : index / MOVING_RUN;
        return chance % 100 < from->hot_percent ? wm_noise(run ^ (uint64_t)1 << 61) % from->range
                                                : sample;
    }
    if (from->distribution == SORTED)
        share = (double)index / (double)from->count;
    else /* bin k has a share of about 1 / (k + 1) */
        share = (pow(bins + 1, (double)(chance >> 11) * 0x1p-53) - 1) / bins;
    return (uint64_t)fmin(share * range, range - 1);
}

static size_t make_samples(const void *context, size_t first, size_t end)
{
    const generator from = *(const generator *)context;
    size_t per_draw = 64 / from.word_bits;
    for (size_t draw = first; draw < end; draw++) {
        uint64_t words = UINT64_MAX;
        for (unsigned i = 0; i <= from.reduction && from.reduction < CONSTANT_FROM; i++)
            words &= wm_noise(draw * CONSTANT_FROM + i);
        for (size_t i = draw * per_draw; i < (draw + 1) * per_draw && i < from.count; i++) {
            uint64_t sample = sample_of(&from, words);
            sample = from.distribution == RANDOM ? sample : skewed(&from, i, sample);
            wm_set_item(from.type, from.samples, i,
                        from.type.is_float ? wm_bits_of_real(from.type, (double)(int64_t)sample)
                                           : sample);
            words >>= from.word_bits % 64;
        }
    }
    return end;
}

static bool are_alike(const generator *a, const generator *b)
{
    return a->type.name == b->type.name && a->samples == b->samples && a->count == b->count &&
           a->range == b->range && a->reduction == b->reduction &&
           a->distribution == b->distribution && a->bins == b->bins &&
           a->hot_percent == b->hot_percent;
}

/* Points with the same samples follow each other, so the last are remembered. */
static generator last;
static uint64_t edition;

static void generate(wh_workload *work)
{
    work->pixels = wm_number("bytes") / work->type.bytes;
    generator from = {.type = work->type, .count = work->pixels * work->channels};
    from.samples = work->samples = wm_staging(WM_STAGED_INPUT, from.count * work->type.bytes);
    from.range = span_within(work->type, (uint64_t)work->upper);
    from.reduction = (unsigned)wm_number_or("entropy_reduction", 0);
    from.bins = work->bins;
    from.hot_percent = wm_number_or("hot_percent", 0);
    for (distribution each = RANDOM; each < DISTRIBUTIONS; each++)
        from.distribution =
            wm_is("distribution", DISTRIBUTION_NAMES[each]) ? each : from.distribution;
    /* The narrowest word that leaves the remainders evenly spread. */
    bool divides_byte = from.range <= 256 && __builtin_popcountll(from.range) == 1;
    from.word_bits = divides_byte ? 8 : from.range < 1 << 27 ? 32 : 64;
    if (!are_alike(&from, &last)) {
        wm_in_slices(make_samples, &from, (from.count * from.word_bits + 63) / 64,
                     WORDS_PER_THREAD);
        edition++;
    }
    last = from;
    work->edition = edition;
}

wh_workload wh_workload_of_point(void)
{
    wh_workload work = {
        .type = wm_type_of_point(),
        .bins = (uint32_t)wm_number("bins"),
        .channels = wm_number("channels"),
        .active_channels = wm_number("active_channels"),
    };
    if (wm_is("kind", "range")) {
        make_levels(&work, wm_is("levels", "uneven"));
    } else {
        work.width = (int64_t)wm_number("scale");
        work.upper = work.width * work.bins;
    }
    if (!wm_has("input")) {
        generate(&work);
        return work;
    }
    last = (generator){0};
    work.edition = ++edition;
    wh_samples given = wh_read_samples(work.type, work.channels);
    if (given.count == 0)
        wm_skip("%s holds no samples", wm_text("input"));
    work.samples = given.items;
    work.pixels = given.count / work.channels;
    return work;
}

wh_workload wh_shifted(const wh_workload *work, int64_t by)
{
    wh_workload shifted = *work;
    shifted.lower += by;
    shifted.upper += by;
    if (work->levels) {
        shifted.levels = wm_host_alloc(((size_t)work->bins + 1) * sizeof *work->levels);
        for (size_t i = 0; i <= work->bins; i++)
            shifted.levels[i] = work->levels[i] + by;
    }
    return shifted;
}
