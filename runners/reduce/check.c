#include "runners/reduce/check.h"

#include <math.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"

enum { ROWS_PER_THREAD = 4096 };

/* The AND or OR of a row of random words would always be the same, so for those a lane changes
 * only two bits. For a minimum or maximum, lanes of odd rows share their upper half. */
static uint64_t integer_value(const wr_problem *problem, size_t row, uint64_t noise)
{
    unsigned bits = 8 * problem->type.bytes;
    uint64_t of_row = wm_noise(~row), lower_half = ((uint64_t)1 << bits / 2) - 1;
    uint64_t two_bits = (uint64_t)1 << (noise & (bits - 1)) | (uint64_t)1
                                                                  << (noise >> 8 & (bits - 1));
    switch (problem->operation) {
    case WR_AND:
        return ~two_bits;
    case WR_OR:
        return two_bits;
    case WR_MIN:
    case WR_MAX:
        return row % 2 ? (of_row & ~lower_half) | (noise & lower_half) : noise;
    default:
        return noise;
    }
}

/* Magnitudes from 1 to 16, so that any one lane shows in a sum. One row in four is all negative,
 * and one all positive. */
static double real_value(size_t row, uint64_t noise)
{
    bool negative = row % 4 == 0 || (row % 4 > 1 && noise & 1);
    return (1 - 2 * negative) * (1 + 15 * 0x1p-53 * (double)(int64_t)(noise >> 11));
}

static size_t make_rows(const void *context, size_t first, size_t end)
{
    const wr_problem problem = *(const wr_problem *)context;
    for (size_t row = first; row < end; row++) {
        size_t stop = row + 1 < problem.rows ? (row + 1) * problem.wave_size : problem.count;
        for (size_t i = row * problem.wave_size; i < stop; i++)
            wm_set_item(problem.type, problem.values, i,
                        problem.type.is_float
                            ? wm_bits_of_real(problem.type, real_value(row, wm_noise(i)))
                            : integer_value(&problem, row, wm_noise(i)));
    }
    return end;
}

void wr_make_values(const wr_problem *problem)
{
    wm_in_slices(make_rows, problem, problem->rows, ROWS_PER_THREAD);
}

uint64_t wr_lanes_of_row(const wr_problem *problem, size_t row)
{
    size_t left = problem->count - row * problem->wave_size;
    return left < problem->wave_size ? problem->mask & (((uint64_t)1 << left) - 1) : problem->mask;
}

/* Takes the lowest lane out of `lanes`, and returns its value. */
static uint64_t take_lane(const wr_problem *problem, size_t row, uint64_t *lanes)
{
    size_t lane = (size_t)__builtin_ctzll(*lanes);
    *lanes &= *lanes - 1;
    return (uint64_t)wm_item(problem->type, problem->values, row * problem->wave_size + lane);
}

static uint64_t integer_result(const wr_problem *problem, size_t row, uint64_t lanes)
{
    uint64_t bias = problem->type.is_signed ? (uint64_t)wm_sign_bit(problem->type) : 0;
    uint64_t result = take_lane(problem, row, &lanes);
    while (lanes) {
        uint64_t value = take_lane(problem, row, &lanes);
        switch (problem->operation) {
        case WR_ADD:
            result += value;
            break;
        case WR_MIN:
            result = (value ^ bias) < (result ^ bias) ? value : result;
            break;
        case WR_MAX:
            result = (value ^ bias) > (result ^ bias) ? value : result;
            break;
        case WR_AND:
            result &= value;
            break;
        case WR_OR:
            result |= value;
            break;
        case WR_XOR:
            result ^= value;
        }
    }
    return result & (uint64_t)wm_all_bits(problem->type);
}

/* A sum of n values may be off by n roundings of the sum of their magnitudes, here and on the
 * device, and for f16 by one more rounding of the result. */
static double real_result(const wr_problem *problem, size_t row, uint64_t lanes, double *tolerance)
{
    double rounding = problem->type.bytes == 8 ? 0x1p-52 : 0x1p-23;
    double result = wm_real_of(problem->type, take_lane(problem, row, &lanes));
    double magnitudes = fabs(result);
    unsigned count = 1;
    for (; lanes; count++) {
        double value = wm_real_of(problem->type, take_lane(problem, row, &lanes));
        magnitudes += fabs(value);
        if (problem->operation == WR_ADD)
            result += value;
        else if (problem->operation == WR_MIN)
            result = value < result ? value : result;
        else
            result = value > result ? value : result;
    }
    if (problem->operation == WR_ADD)
        *tolerance =
            count * rounding * magnitudes + (problem->type.bytes == 2 ? 0x1p-11 * fabs(result) : 0);
    return result;
}

static bool is_right(const wr_problem *problem, size_t row, uint64_t *expected)
{
    uint64_t lanes = wr_lanes_of_row(problem, row);
    uint64_t found = (uint64_t)wm_item(problem->type, problem->results, row);
    if (!lanes) {
        *expected = UINT64_MAX / 255 * WR_POISON & (uint64_t)wm_all_bits(problem->type);
    } else if (!problem->type.is_float) {
        *expected = integer_result(problem, row, lanes);
    } else {
        double tolerance = 0, result = real_result(problem, row, lanes, &tolerance);
        *expected = wm_bits_of_real(problem->type, result);
        return fabs(wm_real_of(problem->type, found) - result) <= tolerance;
    }
    return found == *expected;
}

static size_t check_rows(const void *context, size_t first, size_t end)
{
    uint64_t expected;
    while (first < end && is_right(context, first, &expected))
        first++;
    return first;
}

void wr_check_results(const wr_problem *problem)
{
    uint64_t expected;
    size_t row = wm_in_slices(check_rows, problem, problem->rows, ROWS_PER_THREAD);
    if (row < problem->rows && !is_right(problem, row, &expected))
        wm_wrong("wave %zu gives %s, not %s", row,
                 wm_show(problem->type, wm_item(problem->type, problem->results, row)).text,
                 wm_show(problem->type, expected).text);
}
