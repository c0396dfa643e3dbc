/* The arguments of a histogram. Start from zeros, and set what you need. */
#ifndef WH_REQUEST_H
#define WH_REQUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    WH_EVEN,       /* a sample's bin is floor((x − lower) × bins / (upper − lower)), exactly */
    WH_LEVELS,     /* bin b is from levels[b] up to levels[b + 1]; they have the type wh_level */
    WH_F64_LEVELS, /* the same, with levels of type double */
    WH_LINSPACE, /* the levels that numpy.histogram makes: b × ((upper − lower) / bins) + lower,
                    * each step rounded to double, and the result to float if wh_level is float */
    WH_F64_LINSPACE, /* the same, left as double, as numpy.histogram2d makes them */
} wh_spacing;

typedef enum { WH_U32, WH_U64, WH_F64 } wh_count_type;

/* One dimension: its samples, and their bins. */
typedef struct wh_axis {
    const void *samples; /* on the device, aligned as one sample is */
    size_t pitch;        /* bytes from one row to the next, if there is a row_length */
    uint32_t bins;       /* from 1 to 2^24 */
    wh_spacing spacing;
    double lower, upper;      /* finite, and lower < upper */
    const void *whole_bounds; /* on the host: two integers of type wh_level, in place of those */
    const void *levels;       /* on the device: bins + 1, none less than the one before */
    void *levels_out;         /* on the device, or NULL: gets a linspace's bins + 1 levels */
    bool closed;              /* the last bin includes its upper edge */
} wh_axis;

typedef struct wh_request {
    wh_axis x, y;      /* y.bins is 0 for one dimension */
    size_t count;      /* samples in each channel, over all rows */
    size_t row_length; /* samples in each channel of one row; 0 if there are no gaps */

    const void *weights; /* on the device, or NULL: `count` floats; the counts must be WH_F64 */
    size_t weight_pitch;
    bool f64_weights; /* they are doubles */

    void *counts; /* on the device: [active channel][x bin][y bin] */
    wh_count_type count_type;
    bool add; /* to the counts that are there */
    /* One more 64-bit word after the counts gets the largest x, read as unsigned, so that a bincount
     * learns its length as it counts. Define WH_NOTES_LARGEST as 1 before the header to allow it. */
    bool notes_largest;

    void
        *scratch; /* on the device, or NULL. It may hold anything, and serves one call at a time. */
    size_t scratch_bytes;
} wh_request;

#endif
