/* Samples on and beside every edge, subnormal ones, infinities and NaN, for a library of f32 or f64 that
 * floats_call.c has compiled with any options. Compile this file with none: it is the reference. */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/histogram/floats.h"

enum { MOST_BINS = 70000, MOST_SAMPLES = 3 * MOST_BINS + 16 };

typedef struct {
    double lower, upper;
    uint32_t bins;
} bounds;

/* Each has few enough bits that a long double holds its edges, times its bins, exactly. */
static const bounds BOUNDS[] = {
    {0, 1, 100},         {0, 1, 256},          {-4, 4, 100},       {-1, 1, 2},
    {-1, 0, 7},          {0, 255, 255},        {0.1f, 0.7f, 37},   {-3.3f, 9.1f, 1000},
    {-0.1f, 0.1f, 4000}, {0, 1, MOST_BINS},    {0, 1e-36f, 64},    {-1e-40f, 3e-40f, 10},
    {-1e30f, 1e30f, 77}, {-3e38f, 3e38f, 500}, {0, 0x1p-1060, 48}, {-0x1p1022, 0x1p1022, 6},
};

static double samples[MOST_SAMPLES], levels[MOST_BINS + 1], expected[MOST_BINS], found[MOST_BINS];
static double typed_samples[MOST_SAMPLES], typed_levels[MOST_BINS + 1], given_levels[MOST_BINS + 1];
static float weights[MOST_SAMPLES];
static fenv_t programs_mode;

static double rounded(double value)
{
    return sample_bytes() == 4 ? (float)value : value;
}

static double next(double value, double toward)
{
    return sample_bytes() == 4 ? nextafterf((float)value, (float)toward) : nextafter(value, toward);
}

static void *typed(void *to, const double *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float narrow = (float)from[i];
        memcpy((char *)to + i * sample_bytes(),
               sample_bytes() == 4 ? (const void *)&narrow : &from[i], sample_bytes());
    }
    return to;
}

static bool reaches(bounds range, wh_spacing spacing, double x, uint32_t edge)
{
    if (spacing != WH_EVEN)
        return x >= levels[edge];
    long double scaled =
        (long double)range.lower * (range.bins - edge) + (long double)range.upper * edge;
    return fmal(x, range.bins, -scaled) >= 0;
}

/* In the mode that the program started with, which the call must leave as it is. */
static int call_as_the_program(const float_call *call)
{
    volatile double tiny = 0x1p-140;
    fesetenv(&programs_mode);
    volatile float before = (float)tiny;
    int error = make_call(call);
    volatile float after = (float)tiny;
    fesetenv(FE_DFL_ENV);
    return before == after ? error : -1;
}

static size_t make_samples(bounds range, bool uneven)
{
    static const double ODD[] = {NAN,    -NAN,    INFINITY,  -INFINITY,  0.0,    -0.0,
                                 1e-40f, -1e-40f, 0x1p-149f, -0x1p-149f, 1e-310, -1e-310};
    size_t count = 0;
    for (uint32_t i = 0; i <= range.bins; i++) {
        volatile double offset = i * ((range.upper - range.lower) / range.bins);
        offset = uneven ? offset * ((double)i / range.bins) : offset;
        levels[i] = rounded(i == range.bins ? range.upper : offset + range.lower);
        samples[count++] = levels[i];
        samples[count++] = next(levels[i], INFINITY);
        samples[count++] = next(levels[i], -INFINITY);
    }
    for (size_t i = 0; i < sizeof ODD / sizeof *ODD; i++)
        samples[count++] = rounded(ODD[i]);
    return count;
}

static bool is_right(bounds range, wh_spacing spacing, bool uneven, bool weighed)
{
    size_t count = make_samples(range, uneven), level_bytes = (range.bins + 1) * sample_bytes();
    memset(expected, 0, sizeof expected);
    for (size_t i = 0; i < count; i++) {
        uint32_t bin = 0;
        for (uint32_t left = range.bins; left > 1; left -= left / 2)
            bin += reaches(range, spacing, samples[i], bin + left / 2) ? left / 2 : 0;
        weights[i] = -0x3p-149f;
        if (reaches(range, spacing, samples[i], 0) &&
            !reaches(range, spacing, samples[i], range.bins))
            expected[bin] += weighed ? weights[i] : 1;
    }
    typed(typed_levels, levels, range.bins + 1);
    /* With scratch memory, many levels get a guide. */
    float_call call = {spacing,
                       range.bins,
                       range.lower,
                       range.upper,
                       typed(typed_samples, samples, count),
                       spacing == WH_LEVELS ? typed_levels : NULL,
                       count,
                       weighed ? weights : NULL,
                       found,
                       spacing == WH_LINSPACE ? given_levels : NULL,
                       spacing == WH_LEVELS && !weighed};
    bool right = call_as_the_program(&call) == 0;
    for (uint32_t bin = 0; bin < range.bins; bin++)
        right = right && found[bin] == expected[bin];
    right = right && (!call.levels_out || memcmp(given_levels, typed_levels, level_bytes) == 0);
    if (!right)
        printf("wrong: %u bins from %g to %g, spacing %d%s%s\n", range.bins, range.lower,
               range.upper, spacing, uneven ? ", uneven" : "", weighed ? ", with weights" : "");
    return right;
}

static bool is_refused(double lower, double upper, wh_spacing spacing)
{
    float_call call = {spacing, 4, lower, upper, samples, NULL, 1, NULL, found, NULL, false};
    bool refused = call_as_the_program(&call) == 1;
    if (!refused)
        printf("not refused: %g to %g\n", lower, upper);
    return refused;
}

int main(void)
{
    unsigned wrong = 0;
    fegetenv(&programs_mode);
    fesetenv(FE_DFL_ENV);
    for (size_t i = 0; i < sizeof BOUNDS / sizeof *BOUNDS; i++) {
        wrong += !is_right(BOUNDS[i], WH_EVEN, false, false);
        wrong += !is_right(BOUNDS[i], WH_EVEN, false, true);
        if (rounded(BOUNDS[i].upper) != BOUNDS[i].upper)
            continue;
        wrong += !is_right(BOUNDS[i], WH_LEVELS, false, false);
        wrong += !is_right(BOUNDS[i], WH_LEVELS, true, false);
        wrong += !is_right(BOUNDS[i], WH_LEVELS, true, true);
        wrong += !is_right(BOUNDS[i], WH_LINSPACE, false, false);
    }
    wrong += !is_refused(0, INFINITY, WH_EVEN) + !is_refused(NAN, 1, WH_EVEN);
    wrong += !is_refused(-DBL_MAX, DBL_MAX, WH_LINSPACE);
    printf("%u wrong\n", wrong);
    return wrong > 0;
}
