/* What makes a request valid. */
#ifndef WH_ARGUMENTS_H
#define WH_ARGUMENTS_H

#include "templates/abi/histogram_request.h"
#include "templates/histogram/library/ladder.h"

enum { WH_AXIS_MOST_BINS = 1 << 24, WH_MOST_COUNTS = 1 << 28 };

static inline bool wh_misaligned(const void *address, size_t size)
{
    return (uintptr_t)address % size != 0;
}

static inline bool wh_has_rows(const wh_request *request)
{
    return request->row_length > 0 && request->row_length < request->count;
}

static inline uint64_t wh_result_size(const wh_request *request)
{
    return (uint64_t)WH_ACTIVE * request->x.bins * (request->y.bins ? request->y.bins : 1);
}

static inline const char *wh_array_problem(const wh_request *request, const void *first,
                                           size_t pitch, size_t size, size_t per_pixel)
{
    if (!first && request->count > 0)
        return "the samples are NULL";
    if (wh_misaligned(first, size) || (wh_has_rows(request) && pitch % size != 0))
        return "the address and pitch of samples and weights must be multiples of their size";
    if (wh_has_rows(request) && pitch / size / per_pixel < request->row_length)
        return "a pitch is less than a row";
    return NULL;
}

static inline const char *wh_bins_problem(const wh_axis *axis)
{
    bool linspace = axis->spacing == WH_LINSPACE || axis->spacing == WH_F64_LINSPACE;
    if (axis->bins == 0 || axis->bins > WH_AXIS_MOST_BINS)
        return "bins must be from 1 to 2^24";
    if (axis->levels_out &&
        (!linspace || wh_misaligned(axis->levels_out, wh_rounds_to_float(axis->spacing) ? 4 : 8)))
        return "levels_out needs a linspace, and the alignment of its levels";
    if (axis->whole_bounds && (WT_FLOAT || axis->spacing != WH_EVEN))
        return "whole_bounds are for even bins of integer samples";
    if (axis->spacing == WH_LEVELS || axis->spacing == WH_F64_LEVELS) {
        size_t size = wh_level_bytes(axis->spacing);
        return !axis->levels || wh_misaligned(axis->levels, size)
                   ? "the levels are NULL or misaligned"
                   : NULL;
    }
    if (!linspace && axis->spacing != WH_EVEN)
        return "the spacing is unknown";
    if (axis->levels)
        return "levels need the spacing WH_LEVELS or WH_F64_LEVELS";
    if (axis->whole_bounds) {
        wh_level bounds[2];
        __builtin_memcpy(bounds, axis->whole_bounds, sizeof bounds);
        return bounds[0] < bounds[1] ? NULL : "lower must be less than upper";
    }
    if (!wm_is_finite(axis->lower) || !wm_is_finite(axis->upper) ||
        (linspace && axis->lower < axis->upper && !wm_is_finite(axis->upper - axis->lower)))
        return "the bounds must be finite";
    return axis->lower < axis->upper ? NULL : "lower must be less than upper";
}

static inline const char *wh_axis_problem(const wh_request *request, const wh_axis *axis)
{
    const char *problem = wh_bins_problem(axis);
    return problem ? problem
                   : wh_array_problem(request, axis->samples, axis->pitch, WT_BYTES, WH_CHANNELS);
}

static inline const char *wh_counts_problem(const wh_request *request)
{
    wh_count_type type = request->count_type;
    if (type != WH_U32 && type != WH_U64 && type != WH_F64)
        return "the count_type is unknown";
    if (!request->counts || wh_misaligned(request->counts, type == WH_U32 ? 4 : 8))
        return "the counts are NULL or misaligned";
    if (wh_result_size(request) > WH_MOST_COUNTS)
        return "there are more than 2^28 bins in all";
    if (type == WH_U32 && request->count > UINT32_MAX)
        return "more than 2^32 - 1 samples need the count_type WH_U64";
    if (request->notes_largest && (!WH_NOTES_LARGEST || type == WH_U32 || WT_BYTES > 8))
        return "notes_largest needs WH_NOTES_LARGEST, 64-bit counts, and samples of up to 64 bits";
    if (request->weights && type != WH_F64)
        return "weights need the count_type WH_F64";
    return NULL;
}

/* Not inlined, so that its comparisons stay where the host's mode is IEEE's. */
static __attribute__((noinline, unused)) const char *wh_find_problem(const wh_request *request)
{
    if (!request)
        return "the request is NULL";
    if (request->count > SIZE_MAX / WT_BYTES / WH_CHANNELS / 2)
        return "the count is more than memory can hold";
    if (request->row_length > 0 && request->count % request->row_length != 0)
        return "the count is not a multiple of the row_length";
    if (!request->scratch && request->scratch_bytes > 0)
        return "the scratch is NULL, but scratch_bytes is not 0";
    const char *problem = wh_axis_problem(request, &request->x);
    if (!problem && (request->y.bins > 0 || request->y.samples))
        problem = wh_axis_problem(request, &request->y);
    if (!problem && request->weights)
        problem = wh_array_problem(request, request->weights, request->weight_pitch,
                                   request->f64_weights ? 8 : 4, 1);
    return problem ? problem : wh_counts_problem(request);
}

/* Why the request would be refused, or NULL. */
static inline __attribute__((unused)) const char *wh_problem(const wh_request *request)
{
    wm_float_mode mode;
    wm_enter_ieee_mode(&mode);
    const char *problem = wh_find_problem(request);
    wm_leave_ieee_mode(&mode);
    return problem;
}

#endif
