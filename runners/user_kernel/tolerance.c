#include "runners/user_kernel/tolerance.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>

#include "runners/streaming/host_work.h"
#include "runners/user_kernel/mirrors.h"
#include "runners/user_kernel/tools.h"

enum { GRAIN = 1 << 18, CHUNK = 1024, LEAST_BIASED = 16 };
/* Long sums of equal or like-signed terms round the same way each time, so the unusual sets allow
 * this many times the tolerance, up to a limit. They look for gross faults; the noise judges precision. */
static const double LOOSENING = 32, LOOSEST = 2e-2;
/* Terms that are constants, like the 1 in 1 + tanh(x), do not move with the inputs. They are taken to
 * be at most this share of a usual item, and of 1. */
static const double CONSTANT_TERMS = 0.125;
/* Where the unusual sets make an item all but zero, a reference's own rounding may be all there is of
 * it, as with an FFT. Errors of this share of the noise's usual item, and of 1, do not count there. */
static const double NEGLIGIBLE = 0x1p-40;
/* No tolerance above the first is suggested, and no size of terms explains an error of the second. */
static const double MOST_ADVISED = 0.1, HOPELESS = 0.5;

typedef struct {
    size_t wrong, hopeless;
    bool is_gross; /* some item is not finite, is unwritten, or is an integer */
    size_t worst;
    double worst_need; /* the tolerance that it needs */
    wk_bias bias;
} tally;

typedef struct {
    const wk_operand *result;
    const char *found, *expected;
    const float *terms;
    wk_rule rule;
    bool knows_terms;
    tally *total;
    pthread_mutex_t *lock;
} comparison;

static double size_of_terms(const comparison *pair, size_t index, double expected)
{
    return wk_size_of_terms(&pair->rule, expected, pair->terms ? pair->terms[index] : 0);
}

/* The tolerance that the item needs; infinite if none would do. */
static double need_of(const comparison *pair, size_t index, tally *own)
{
    const wk_operand *result = pair->result;
    uint64_t a = wk_item(result, pair->found, index), b = wk_item(result, pair->expected, index);
    if (a == b)
        return 0;
    if (!result->type.is_float) {
        double error = (double)fabsl(wk_integer(result, a) - wk_integer(result, b));
        return (error - pair->rule.absolute) / size_of_terms(pair, index, wk_value(result, b));
    }
    return wk_real_need(&pair->rule, (wk_real){a, wm_real_of(result->type, a)},
                        (wk_real){b, wm_real_of(result->type, b)},
                        pair->terms ? pair->terms[index] : 0, &own->bias);
}

static void add_up(tally *total, const tally *own)
{
    if (own->worst_need > total->worst_need ||
        (own->worst_need == total->worst_need && own->worst < total->worst)) {
        total->worst = own->worst;
        total->worst_need = own->worst_need;
    }
    total->wrong += own->wrong;
    total->hopeless += own->hopeless;
    total->is_gross |= own->is_gross;
    total->bias.judged += own->bias.judged;
    total->bias.too_large += own->bias.too_large;
    total->bias.relative_errors += own->bias.relative_errors;
}

static size_t compare_slice(const void *context, size_t first, size_t end)
{
    const comparison *pair = context;
    size_t size = pair->result->type.bytes;
    tally own = {0};
    for (size_t start = first; start < end; start += CHUNK) {
        size_t stop = end - start < CHUNK ? end : start + CHUNK;
        if (memcmp(pair->found + start * size, pair->expected + start * size,
                   (stop - start) * size) == 0)
            continue;
        for (size_t i = start; i < stop; i++) {
            double need = need_of(pair, i, &own);
            if (!(need > pair->rule.tolerance))
                continue;
            own.wrong++;
            own.hopeless += need > HOPELESS;
            own.is_gross |=
                !pair->result->type.is_float ||
                !isfinite(wk_value(pair->result, wk_item(pair->result, pair->found, i)));
            if (need > own.worst_need) {
                own.worst = i;
                own.worst_need = need;
            }
        }
    }
    pthread_mutex_lock(pair->lock);
    add_up(pair->total, &own);
    pthread_mutex_unlock(pair->lock);
    return end;
}

static double tolerance_on(wk_set set, const wk_operand *result)
{
    bool is_loosened = set != WK_NOISE && result->type.is_float;
    return fmax(result->tolerance, is_loosened ? fmin(LOOSENING * result->tolerance, LOOSEST) : 0);
}

static comparison comparison_of(wk_standard standard, unsigned index)
{
    const wk_expectation *own = &standard.all->sets[standard.set];
    const wk_operand *result = standard.operands->results[index];
    wm_type type = result->type;
    comparison pair = {
        result, .expected = wk_result_in(own->outputs, index),
        .rule = {.tolerance = tolerance_on(standard.set, result),
                 .absolute = fmax(result->absolute, 0),
                 .poison = wk_poisoned_item(result),
                 .ignores_not_finite = standard.is_oracles && standard.set != WK_NOISE},
        .knows_terms = standard.knows_terms};
    if (result->absolute >= 0 && (standard.set == WK_NOISE || !type.is_float)) {
        pair.knows_terms = true; /* the block has said all */
        return pair;
    }
    /* With no round to go by, the terms are taken to be as large as a usual item. */
    bool is_unmoved = (standard.knows_terms || own->rounds > 0) && !own->responds[index];
    double usual = standard.all->sets[WK_NOISE].usual[index];
    if (standard.set != WK_NOISE && type.is_float && pair.rule.tolerance > 0)
        pair.rule.absolute += NEGLIGIBLE * fmin(usual, 1);
    if (standard.set == WK_SPARSE_HIGH || standard.set == WK_SPARSE_LOW)
        usual = fmin(usual, own->usual[index]);
    pair.rule.least_terms =
        fmax(is_unmoved || !type.is_float ? own->usual[index] : 0, CONSTANT_TERMS * fmin(usual, 1));
    pair.terms = own->terms[index];
    if (type.is_float && pair.rule.tolerance > 0) {
        pair.rule.least_normal = type.bytes == 8            ? DBL_MIN
                                 : wm_precision(type) == 11 ? 0x1p-14
                                                            : FLT_MIN;
        pair.rule.absolute += ldexp(pair.rule.least_normal, 1 - wm_precision(type));
    }
    return pair;
}

static wm_item_text shown(const wk_operand *result, const char *items, size_t index)
{
    uint64_t bits = wk_item(result, items, index);
    if (result->role == WK_OUTPUT && bits == wk_poisoned_item(result) && result->type.bytes > 1)
        return (wm_item_text){"unwritten"};
    return wm_show(result->type, bits);
}

/* What to write in the block if the difference is acceptable. */
static void advise(wk_standard standard, const wk_operand *result, double need, char *text,
                   size_t room)
{
    if (result->type.is_float && need < MOST_ADVISED) {
        need *= standard.set != WK_NOISE && 1.25 * need < LOOSEST ? 1.25 / LOOSENING : 1.25;
        double unit = pow(10, floor(log10(need)));
        snprintf(text, room, "; tolerance = %g would accept that", ceil(need / unit) * unit);
    } else if (standard.set >= WK_POSITIVE && standard.set <= WK_LARGE) {
        snprintf(text, room, "; if such inputs cannot occur, give their range, as in { min = %s }",
                 standard.set == WK_LARGE      ? "-1, max = 1"
                 : standard.set == WK_NEGATIVE ? "0, max = 1"
                                               : "-1, max = 0");
    } else if (standard.set != WK_NOISE) {
        snprintf(
            text, room,
            "; if such inputs cannot occur, give their range with min and max, or leave \"%s\" "
            "out of input_sets",
            wk_set_name(standard.set));
    }
}

static void describe(wk_standard standard, const comparison *pair, wk_difference *difference)
{
    const wk_operand *result = pair->result;
    const tally *total = pair->total;
    double expected = wk_value(result, wk_item(result, pair->expected, total->worst));
    double allowed =
        pair->rule.tolerance * size_of_terms(pair, total->worst, expected) + pair->rule.absolute;
    char within[48] = "", advice[200] = "";
    if (allowed > 0 && isfinite(allowed) && isfinite(total->worst_need))
        snprintf(within, sizeof within, " (within %.2g)", allowed);
    advise(standard, result, total->worst_need, advice, sizeof advice);
    snprintf(difference->text, sizeof difference->text,
             "item %zu of %s is %s, not %s%s: the largest error on the %s inputs, where %zu of %zu "
             "items %s%s",
             total->worst, wk_name_of(result).text, shown(result, pair->found, total->worst).text,
             shown(result, pair->expected, total->worst).text, within, wk_set_name(standard.set),
             total->wrong, result->count,
             !standard.is_oracles ? "differ"
             : total->wrong == 1  ? "is wrong"
                                  : "are wrong",
             advice);
    /* Chance leaves a few items with terms that the rounds so far have underestimated, but not many. */
    bool is_hopeless = standard.all->sets[standard.set].rounds >= 2 &&
                       total->hopeless > 16 + result->count / 10000;
    difference->is_final = pair->knows_terms || total->is_gross || is_hopeless;
}

/* Rounding errors of large terms have both signs, so large terms do not excuse a bias. */
static bool is_biased(wk_standard standard, const comparison *pair, wk_difference *difference)
{
    const tally *total = pair->total;
    if (!pair->terms || total->bias.judged < LEAST_BIASED)
        return false;
    double bias = total->bias.relative_errors / (double)total->bias.judged;
    size_t alike = bias > 0 ? total->bias.too_large : total->bias.judged - total->bias.too_large;
    if (fabs(bias) <= pair->rule.tolerance || 10 * alike < 9 * total->bias.judged)
        return false;
    char advice[200] = "";
    advise(standard, pair->result, fabs(bias), advice, sizeof advice);
    snprintf(difference->text, sizeof difference->text,
             "on the %s inputs, %zu of %zu items of %s are too %s, by %.2g%% on average%s",
             wk_set_name(standard.set), alike, pair->result->count, wk_name_of(pair->result).text,
             bias > 0 ? "large" : "small", 100 * fabs(bias), advice);
    return difference->is_final = true;
}

/* False may only mean that the device cannot tell. */
static bool passes_on_device(wk_standard standard, comparison pair, const char *found)
{
    const wk_operand *result = pair.result;
    wk_scan_args scan = {found,
                         wk_mirror_of(pair.expected, result->bytes),
                         pair.terms ? wk_mirror_of(pair.terms, result->count * sizeof(float))
                                    : NULL,
                         result->count,
                         result->type.bytes,
                         result->type.is_float,
                         result->type.is_float && wm_is_bfloat(result->type),
                         .rule = pair.rule};
    if (!scan.expected || (pair.terms && !scan.terms))
        return false;
    wk_scan_outcome outcome = wk_scan_on_device(scan);
    pair.total = &(tally){.bias = outcome.bias};
    return !outcome.has_doubt && !is_biased(standard, &pair, &(wk_difference){0});
}

bool wk_is_close(wk_standard standard, wk_found *found, wk_difference *difference)
{
    for (unsigned i = 0; i < standard.operands->result_count; i++) {
        comparison pair = comparison_of(standard, i);
        if (!found->fetched && passes_on_device(standard, pair, wk_result_on_device(found, i)))
            continue;
        pair.found = wk_result_in(wk_fetch(found), i);
        pair.total = &(tally){0};
        pair.lock = &(pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        wm_in_slices(compare_slice, &pair, pair.result->count, GRAIN);
        if (pair.total->wrong > 0)
            describe(standard, &pair, difference);
        if (pair.total->wrong > 0 || is_biased(standard, &pair, difference))
            return false;
    }
    return true;
}
