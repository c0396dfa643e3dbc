/* Seeded requests of every form, against a plain loop: calls [CASES]. It is built on the cpu
 * platform from the library's own files, or for a GPU from a header exported with NAME=wh.
 *
 * Samples, bounds and weights are small whole numbers, so the loop's sums are exact too. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/histogram/platform.h"

enum { POISON = 0xA5, MARGIN = 64 };

static uint64_t state = 1;

static uint32_t below(uint64_t limit)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((state >> 32) % limit);
}

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        exit(2);
    return memory;
}

static void require(bool holds, const char *what, unsigned number)
{
    if (!holds) {
        printf("case %u: %s\n", number, what);
        exit(1);
    }
}

/* The whole numbers up to this are all samples. */
static const uint32_t SPAN = WT_BYTES == 1 || WT_BFLOAT ? 120
                             : WT_BYTES > 2             ? 1000000
                             : WT_FLOAT                 ? 2000
                                                        : 30000;

typedef struct {
    wh_axis axis;
    uint32_t *values; /* without gaps */
    wh_level *levels;
} dimension;

static uint32_t draw_value(unsigned shape, size_t index, size_t count)
{
    switch (shape) {
    case 0: /* a hot value that moves, over a floor */
        return below(2) ? (uint32_t)((index / 5000 * 7919 + 50) % SPAN) : below(SPAN);
    case 1: /* sorted */
        return (uint32_t)(index * SPAN / count);
    case 2: /* a busy stretch over a floor, in which neighbouring counters of 8 bits wrap */
    case 3: /* a fainter one, for those of 4 bits */
        return below(shape == 2 ? 4 : 40) ? below(SPAN) : SPAN / 2 + below(SPAN / 5000 + 2);
    default:
        return below(SPAN);
    }
}

/* Lays rows of `width` elements out at a random offset and pitch, and uploads them. */
static const void *lay_out(const wh_request *request, const void *packed, size_t size,
                           size_t per_pixel, size_t *pitch)
{
    size_t width = (request->row_length ? request->row_length : request->count) * per_pixel * size;
    size_t rows = request->row_length ? request->count / request->row_length : 1;
    size_t offset = below(2) ? 0 : below(20) * size;
    *pitch = below(3) ? (width + 15) / 16 * 16 + 16 * below(3) : width + below(5) * size;
    char *host = (char *)zeroed(offset + rows * *pitch, 1);
    for (size_t row = 0; row < rows; row++)
        memcpy(host + offset + row * *pitch, (const char *)packed + row * width, width);
    char *device = (char *)upload(host, offset + rows * *pitch);
    free(host);
    return device + offset;
}

static dimension draw_dimension(const wh_request *request, uint32_t bins, unsigned shape)
{
    size_t count = request->count * WH_CHANNELS;
    dimension made;
    memset(&made, 0, sizeof made);
    made.values = (uint32_t *)zeroed(count, sizeof(uint32_t));
    wt_bits *bits = (wt_bits *)zeroed(count, sizeof(wt_bits));
    for (size_t i = 0; i < count; i++) {
        made.values[i] = draw_value(shape, i, count);
        bits[i] = BITS_OF(made.values[i]);
    }
    made.axis.samples = lay_out(request, bits, WT_BYTES, WH_CHANNELS, &made.axis.pitch);
    free(bits);
    made.axis.bins = bins;
    made.axis.closed = below(2);
    made.axis.lower = below(3) * 2.5;
    made.axis.upper = SPAN - 1 - below(9);
    if (below(3) == 0) {
        made.levels = (wh_level *)zeroed(bins + 1, sizeof(wh_level));
        for (uint32_t i = 0, wobble = below(3); i <= bins; i++) {
            uint32_t level = (uint32_t)((uint64_t)(SPAN - 9) *
                                        (wobble == 2 ? (uint64_t)i * i / bins : i) / bins);
            made.levels[i] = (wh_level)(level + (wobble == 1));
        }
        made.axis.spacing = WH_LEVELS;
        made.axis.levels = upload(made.levels, (bins + 1) * sizeof(wh_level));
    }
    return made;
}

static int64_t bin_of(const dimension *along, size_t index)
{
    const wh_axis *axis = &along->axis;
    double x = along->values[index], lower = along->levels ? (double)along->levels[0] : axis->lower;
    double upper = along->levels ? (double)along->levels[axis->bins] : axis->upper;
    if (x < lower || x >= upper)
        return x == upper && axis->closed ? (int64_t)axis->bins - 1 : -1;
    if (!along->levels)
        return (int64_t)(2 * (x - lower)) * axis->bins / (int64_t)(2 * (upper - lower));
    uint32_t bin = 0;
    for (uint32_t left = axis->bins; left > 1; left -= left / 2)
        bin += along->levels[bin + left / 2] <= (wh_level)x ? left / 2 : 0;
    return bin;
}

static double count_at(wh_count_type type, const char *counts, size_t index)
{
    return type == WH_U32   ? ((const uint32_t *)counts)[index]
           : type == WH_U64 ? (double)((const uint64_t *)counts)[index]
                            : ((const double *)counts)[index];
}

static double *draw_weights(wh_request *request)
{
    double *weights = (double *)zeroed(request->count, sizeof(double));
    float *narrow = (float *)zeroed(request->count, sizeof(float));
    for (size_t i = 0; i < request->count; i++)
        weights[i] = narrow[i] = (float)below(9) - 2;
    request->f64_weights = below(2);
    request->weights = request->f64_weights
                           ? lay_out(request, weights, 8, 1, &request->weight_pitch)
                           : lay_out(request, narrow, 4, 1, &request->weight_pitch);
    free(narrow);
    return weights;
}

/* Misaligned, and full of junk. */
static void give_scratch(wh_request *request, bool too_little)
{
    size_t bytes = request->scratch_bytes = wh_scratch_bytes(request, stream) >> too_little;
    char *junk = (char *)memset(zeroed(bytes + 1, 1), POISON, bytes + 1);
    request->scratch = (char *)upload(junk, bytes + 1) + 1;
    free(junk);
}

/* Makes the call, and then again adding to its counts. With none expected, it must only do no harm. */
static void check_counts(wh_request request, const double *expected, size_t size, unsigned number)
{
    size_t bytes = size * (request.count_type == WH_U32 ? 4 : 8);
    char *host = (char *)memset(zeroed(bytes + MARGIN, 1), POISON, bytes + MARGIN);
    request.counts = upload(host, bytes + MARGIN);
    for (unsigned times = 1; times <= 2; times++, request.add = true) {
        require(call(&request, number % 4 == 0 && !request.add) == 0, "the call fails", number);
        download(host, request.counts, bytes + MARGIN);
        for (size_t i = 0; expected && i < size; i++)
            require(count_at(request.count_type, host, i) == times * expected[i],
                    "a count is wrong", number);
        for (size_t i = 0; i < MARGIN; i++)
            require(host[bytes + i] == (char)POISON, "it writes past the counts", number);
    }
    free(host);
}

static void check_case(unsigned number)
{
    static const uint32_t BINS[] = {1, 7, 256, 3000, 17000, 30001, 100003, 400000};
    wh_request request;
    memset(&request, 0, sizeof request);
    uint32_t bins = BINS[number % 8], form = below(5);
    request.count = number % 31 == 30 ? 0 : 1 + below(bins > 3000 || below(4) == 0 ? LARGE : 3000);
    if (below(2)) {
        request.row_length = 1 + below(below(8) ? 700 : 2 * LARGE);
        request.count =
            (request.count + request.row_length - 1) / request.row_length * request.row_length;
    }
    bool has_y = form == 0, weighted = form == 1 || (has_y && below(2));
    uint32_t y_bins = has_y ? 1 + below(bins < 600 ? bins : 600) : 1;
    dimension x = draw_dimension(&request, bins / y_bins, number / 8 % 5), y = x;
    request.x = x.axis;
    if (has_y) {
        y = draw_dimension(&request, y_bins, below(5));
        request.y = y.axis;
    }
    double *weights = weighted ? draw_weights(&request) : NULL;
    request.count_type = weighted ? WH_F64 : (wh_count_type)below(3);

    size_t size = (size_t)WH_ACTIVE * request.x.bins * y_bins;
    double *expected = (double *)zeroed(size, sizeof(double));
    for (size_t i = 0; i < request.count * WH_CHANNELS; i++) {
        int64_t row = bin_of(&x, i), column = has_y ? bin_of(&y, i) : 0;
        if (i % WH_CHANNELS < WH_ACTIVE && row >= 0 && column >= 0)
            expected[(i % WH_CHANNELS * request.x.bins + (size_t)row) * y_bins + (size_t)column] +=
                weights ? weights[i / WH_CHANNELS] : 1;
    }
    if (below(3))
        give_scratch(&request, below(4) == 0);
    check_counts(request, expected, size, number);
    void *made[] = {
        expected, weights, x.values, x.levels, has_y ? y.values : NULL, has_y ? y.levels : NULL};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        free(made[i]);
    release();
}

typedef enum { EVENLY, RANDOMLY, GEOMETRICALLY, IN_A_CLUSTER, OUT_OF_ORDER, SPREADS } spread;

static uint32_t draw_level(spread how, uint32_t index, uint32_t bins, uint32_t previous)
{
    double share = (double)index / bins;
    switch (how) {
    case EVENLY:
        return SPAN > bins ? index * (SPAN / bins) : (uint32_t)(share * SPAN);
    case RANDOMLY:
        return previous + below((uint64_t)(share * SPAN) - previous + 1) / (1 + below(4));
    case GEOMETRICALLY:
        return (uint32_t)pow(SPAN, share);
    case IN_A_CLUSTER:
        return (uint32_t)(SPAN * (share < 0.05 || share > 0.95 ? share : 0.5 + share / 100));
    default:
        return index == 0 ? 0 : index == bins ? SPAN : below(SPAN);
    }
}

/* Too many levels for shared memory, and too few samples for several passes. Scratch holds a guide. */
static void check_many_levels(spread how, bool with_scratch)
{
    enum { BINS = 50000, SAMPLES = 12600, SIZE = WH_ACTIVE * BINS };
    static wh_level levels[BINS + 1];
    static uint32_t values[SAMPLES];
    static wt_bits bits[SAMPLES];
    for (uint32_t i = 0, level = 0; i <= BINS; i++)
        levels[i] = (wh_level)(level = draw_level(how, i, BINS, level));
    wh_request request;
    memset(&request, 0, sizeof request);
    request.count = SAMPLES / WH_CHANNELS;
    request.x.bins = BINS;
    request.x.closed = with_scratch;
    request.x.spacing = WH_LEVELS;
    request.x.levels = upload(levels, sizeof levels);
    dimension x = {request.x, values, levels};
    double *expected = (double *)zeroed(SIZE, sizeof(double));
    for (size_t i = 0; i < SAMPLES; i++) {
        uint32_t level = (uint32_t)levels[i < 8 ? i % 2 * BINS : below(BINS)];
        values[i] = i >= 8 && below(2) ? below(SPAN) : level - (level > 0 && below(2));
        bits[i] = BITS_OF(values[i]);
        if (i % WH_CHANNELS < WH_ACTIVE && bin_of(&x, i) >= 0)
            expected[i % WH_CHANNELS * BINS + (size_t)bin_of(&x, i)]++;
    }
    request.x.samples = upload(bits, sizeof bits);
    if (with_scratch) {
        give_scratch(&request, false);
        require(WT_BYTES == 1 || request.scratch_bytes > BINS * 4, "no guide is asked for", how);
    }
    check_counts(request, how == OUT_OF_ORDER ? NULL : expected, SIZE, how);
    free(expected);
    release();
}

static void check_short_forms(void)
{
    const uint32_t values[] = {0, 1, 2, 5, 8, 9, 10};
    const wh_level levels[] = {0, 1, 2, 9, 10};
    wt_bits pixels[7 * WH_CHANNELS];
    for (size_t i = 0; i < 7 * WH_CHANNELS; i++)
        pixels[i] = BITS_OF(values[i / WH_CHANNELS]);
    uint32_t found[4 * WH_ACTIVE] = {9}, *counts = (uint32_t *)upload(found, sizeof found);
    const WH_SAMPLE *samples = (const WH_SAMPLE *)upload(pixels, sizeof pixels);
    require(wh_even(samples, 7, counts, 4, 0, 10, stream) == 0, "wh_even fails", 0);
    download(found, counts, sizeof found);
    require(found[0] == 3 && found[1] == 0 && found[2] == 1 && found[3] == 2, "wh_even is wrong",
            0);
    require(wh_range(samples, 7, counts, 4, (const wh_level *)upload(levels, sizeof levels),
                     stream) == 0,
            "wh_range fails", 0);
    download(found, counts, sizeof found);
    require(found[0] == 1 && found[1] == 1 && found[2] == 3 && found[3] == 1, "wh_range is wrong",
            0);

    /* Levels out of order must do no harm. */
    wh_level jumbled[3001];
    for (size_t i = 0; i <= 3000; i++)
        jumbled[i] = (wh_level)(i == 0 ? 0 : i == 3000 ? 11 : below(40));
    static uint32_t many[3000 * WH_ACTIVE + 1];
    counts = (uint32_t *)upload(many, sizeof many);
    require(wh_range(samples, 7, counts, 3000, (const wh_level *)upload(jumbled, sizeof jumbled),
                     stream) == 0,
            "wh_range fails", 0);
    download(many, counts, sizeof many);
    require(many[3000 * WH_ACTIVE] == 0, "jumbled levels write past the counts", 0);
}

#define REFUSED(change, word)                                                                      \
    do {                                                                                           \
        wh_request bad = good;                                                                     \
        change;                                                                                    \
        require(wh_histogram(&bad, stream) == 1 && strstr(wh_problem(&bad), word), #change, 0);    \
    } while (0)

static void check_refusals(void)
{
    static uint64_t memory[64] = {7};
    wh_request good;
    memset(&good, 0, sizeof good);
    good.x.samples = upload(memory, sizeof memory);
    good.counts = upload(memory, sizeof memory);
    good.x.bins = 4;
    good.x.upper = 1;
    good.count = 4;
    require(!wh_problem(&good) && wh_histogram(NULL, stream) == 1, "a NULL request", 0);
    REFUSED(bad.x.bins = 0, "bins");
    REFUSED(bad.x.bins = (1 << 24) + 1, "bins");
    REFUSED(bad.x.upper = 0, "less than");
    REFUSED(bad.x.upper = INFINITY, "finite");
    REFUSED(bad.x.lower = NAN, "finite");
    REFUSED(bad.x.samples = NULL, "NULL");
    REFUSED(bad.x.spacing = WH_LEVELS, "NULL");
    REFUSED(bad.x.levels = good.x.samples, "spacing");
    REFUSED(bad.counts = NULL, "NULL");
    REFUSED(bad.counts = (char *)good.counts + 2, "misaligned");
    REFUSED(bad.count = (size_t)1 << 32, "WH_U64");
    REFUSED(bad.count = (size_t)-1, "memory");
    REFUSED(bad.row_length = 3, "multiple");
    REFUSED(bad.row_length = 2, "pitch");
    REFUSED(bad.weights = good.x.samples, "WH_F64");
    REFUSED(bad.y.samples = good.x.samples, "bins");
    REFUSED((bad.x.bins = 1 << 15, bad.y = bad.x), "in all");
    REFUSED(bad.scratch_bytes = 512, "scratch");
    download(memory, good.counts, sizeof memory);
    require(memory[0] == 7, "a refused call writes", 0);
}

int main(int argc, char **argv)
{
    unsigned cases = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 64;
    open_platform();
    check_short_forms();
    check_refusals();
    for (unsigned number = 1; number <= cases; number++)
        check_case(number);
    for (unsigned i = 0; i < 2 * SPREADS; i++)
        check_many_levels((spread)(i / 2), i % 2);
    printf("%u cases are right\n", cases);
    return 0;
}
