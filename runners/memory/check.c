#include "runners/memory/check.h"

#include <math.h>

#include "runners/common/point.h"
#include "templates/memory/module.h"
#include "runners/streaming/host_work.h"

enum { ELEMENTS_PER_THREAD = 1 << 17, MAX_ITEMS = 64 };

typedef struct {
    size_t index;
    wm_u128 expected;
} fault;

/* Checks one tile; returns false after filling `first` with its first fault. */
typedef bool tile_check(const wk_problem *problem, size_t tile, fault *first);

typedef struct {
    const wk_problem *problem;
    tile_check *check;
} check_job;

/* Floats to be summed are sixteenths up to 16, whose sums are exact in any order. Factors are odd
 * integers, or floats near 1 or -1, so that their products neither vanish nor overflow. */
static wm_u128 element(const wk_problem *problem, size_t index)
{
    uint64_t noise = wm_noise(index);
    if (!problem->type.is_float)
        return (wm_u128)wm_noise(~index) << 64 | noise | (problem->operation == WK_PRODUCTS);
    if (problem->operation == WK_SCAN)
        return wm_bits_of_real(problem->type, ((int)(noise & 255) - 127.5) / 8);
    double magnitude = 0.875 + 0x1p-55 * (double)(int64_t)(noise >> 11);
    return wm_bits_of_real(problem->type, (1 - 2 * (int)(noise & 1)) * magnitude);
}

static size_t make_elements(const void *context, size_t first, size_t end)
{
    const wk_problem problem = *(const wk_problem *)context;
    for (size_t i = first; i < end; i++)
        wm_set_item(problem.type, problem.input, i, element(&problem, i));
    return end;
}

void wk_make_input(const wk_problem *problem)
{
    wm_in_slices(make_elements, problem, problem->count, ELEMENTS_PER_THREAD);
}

static size_t end_of(const wk_problem *problem, size_t tile)
{
    return tile + 1 < problem->tiles ? (tile + 1) * problem->tile : problem->count;
}

static size_t index_of(const wk_problem *problem, size_t tile, size_t thread, size_t item)
{
    return tile * problem->tile + (problem->striped ? item * problem->block_size + thread
                                                    : thread * problem->items + item);
}

static inline bool holds(const wk_problem *problem, size_t index, wm_u128 expected, fault *first)
{
    expected &= wm_all_bits(problem->type);
    if (wm_item(problem->type, problem->found, index) == expected)
        return true;
    *first = (fault){index, expected};
    return false;
}

static bool check_copy(const wk_problem *problem, size_t tile, fault *first)
{
    size_t start = tile * problem->tile, end = end_of(problem, tile), size = problem->type.bytes;
    if (memcmp((char *)problem->input + start * size, (char *)problem->found + start * size,
               (end - start) * size) == 0)
        return true;
    while (holds(problem, start, wm_item(problem->type, problem->input, start), first))
        start++;
    return false;
}

static bool check_scan(const wk_problem *problem, size_t tile, fault *first)
{
    wm_type type = problem->type;
    wm_u128 sum = 0;
    double real_sum = 0;
    for (size_t i = tile * problem->tile, end = end_of(problem, tile); i < end; i++) {
        wm_u128 bits = wm_item(type, problem->input, i);
        if (type.is_float)
            sum = wm_bits_of_real(type, real_sum += wm_real_of(type, bits));
        else
            sum += bits;
        if (!holds(problem, i, sum, first))
            return false;
    }
    return true;
}

/* A float may be off by a rounding for each step, here and on the device. */
static bool holds_nearly(const wk_problem *problem, size_t index, double expected, fault *first)
{
    wm_type type = problem->type;
    double tolerance =
        (WK_FACTORS + 1) * (type.bytes == 8 ? 0x1p-52 : 0x1p-23) + (type.bytes == 2 ? 0x1p-11 : 0);
    double found = wm_real_of(type, wm_item(type, problem->found, index));
    if (fabs(found - expected) <= tolerance * fabs(expected))
        return true;
    *first = (fault){index, wm_bits_of_real(type, expected)};
    return false;
}

static bool check_thread_products(const wk_problem *problem, size_t tile, size_t thread,
                                  fault *first)
{
    wm_type type = problem->type;
    wm_u128 items[MAX_ITEMS], product = 1;
    double reals[MAX_ITEMS], real_product = 1;
    if (problem->items == 0)
        return true;
    for (size_t i = 0; i < problem->items; i++) {
        size_t index = index_of(problem, tile, thread, i);
        items[i] = index < problem->count ? wm_item(type, problem->input, index) : 1;
        reals[i] = index < problem->count && type.is_float ? wm_real_of(type, items[i]) : 1;
    }
    for (size_t j = 0, i = 0; j < WK_FACTORS; j++, i = i + 1 < problem->items ? i + 1 : 0) {
        if (type.is_float)
            real_product *= reals[i];
        else
            product *= items[i];
    }
    for (size_t i = 0; i < problem->items; i++) {
        size_t index = index_of(problem, tile, thread, i);
        if (index < problem->count &&
            !(type.is_float
                  ? holds_nearly(problem, index, (reals[i] + WK_ADDEND) * real_product, first)
                  : holds(problem, index, (items[i] + WK_ADDEND) * product, first)))
            return false;
    }
    return true;
}

static bool check_products(const wk_problem *problem, size_t tile, fault *first)
{
    for (size_t thread = 0; thread < problem->block_size; thread++)
        if (!check_thread_products(problem, tile, thread, first))
            return false;
    return true;
}

/* How many adds land at this thread's and item's place in the tile. */
static size_t adds_at(const wk_problem *problem, size_t tile, size_t thread, size_t item)
{
    size_t adds = 0, last = problem->tiles - 1;
    if (problem->operation == WK_ADD_APART)
        return index_of(problem, tile, thread, item) < problem->count;
    if (problem->operation == WK_ADD_IN_FIRST_TILE)
        return tile > 0 ? 0 : last + (index_of(problem, last, thread, item) < problem->count);
    if (thread < problem->wave_size)
        for (; thread < problem->block_size; thread += problem->wave_size)
            adds += index_of(problem, tile, thread, item) < problem->count;
    return adds;
}

static bool check_adds(const wk_problem *problem, size_t tile, fault *first)
{
    size_t index = tile * problem->tile;
    for (size_t thread = 0; thread < problem->block_size; thread++)
        for (size_t item = 0; item < problem->items; item++, index++)
            if (!holds(problem, index, (wm_u128)adds_at(problem, tile, thread, item) * WK_ADDEND,
                       first))
                return false;
    return true;
}

static size_t check_tiles(const void *context, size_t first, size_t end)
{
    const check_job *job = context;
    fault ignored;
    while (first < end && job->check(job->problem, first, &ignored))
        first++;
    return first;
}

static void check_all(const wk_problem *problem, tile_check *check, const char *buffer)
{
    check_job job = {problem, check};
    fault first;
    size_t tile =
        wm_in_slices(check_tiles, &job, problem->tiles, ELEMENTS_PER_THREAD / problem->tile + 1);
    if (tile < problem->tiles && !check(problem, tile, &first))
        wm_wrong("element %zu of the %s, in tile %zu, is %s, not %s", first.index, buffer, tile,
                 wm_show(problem->type, wm_item(problem->type, problem->found, first.index)).text,
                 wm_show(problem->type, first.expected).text);
}

void wk_check_output(const wk_problem *problem)
{
    const uint8_t *guard = (uint8_t *)problem->found + problem->count * problem->type.bytes;
    check_all(problem,
              problem->operation == WK_SCAN       ? check_scan
              : problem->operation == WK_PRODUCTS ? check_products
                                                  : check_copy,
              "output");
    for (size_t i = 0; i < WK_GUARD_BYTES; i++)
        if (guard[i] != WK_POISON)
            wm_wrong("the kernel wrote beyond the end of the output");
}

void wk_check_sums(const wk_problem *problem)
{
    check_all(problem, check_adds, "sums");
}
