#include "runners/user_kernel/expectation.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/mirrors.h"

enum { GRAIN = 1 << 18, SAMPLES = 4099, SKETCH_SAMPLES = 1 << 16 };

static size_t sampled_index(size_t sample, size_t samples, size_t count)
{
    return count > samples ? wm_noise(sample) % count : sample;
}

static double usual_magnitude(const wk_operand *result, const char *items, size_t count)
{
    double magnitudes[SAMPLES];
    size_t used = 0, distinct = 0;
    for (size_t i = 0; i < SAMPLES && i < count; i++) {
        uint64_t bits = wk_item(result, items, sampled_index(i, SAMPLES, count));
        magnitudes[used] = fabs(wk_value(result, bits));
        used += isfinite(magnitudes[used]) && magnitudes[used] > 0;
    }
    if (used == 0)
        return 0;
    wm_median(magnitudes, used); /* sorts them */
    for (size_t i = 0; i < used; i++)
        if (i == 0 || magnitudes[i] != magnitudes[distinct - 1])
            magnitudes[distinct++] = magnitudes[i];
    return magnitudes[(distinct - 1) / 2];
}

static bool is_telling(const wk_operands *operands, unsigned index,
                       const wk_expectation *expectation)
{
    const wk_operand *result = operands->results[index];
    const char *items = wk_result_in(expectation->outputs, index);
    size_t count = expectation->outputs->counts[index];
    wk_variant variant = {expectation->set, 0};
    wk_recipe recipe;
    bool is_inout = result->role == WK_INOUT && count == result->count;
    bool has_recipe = is_inout && wk_recipe_of(result, variant, &recipe);
    const char *content = is_inout && !has_recipe ? wk_content(operands, result, variant) : NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = wk_item(result, items, i);
        uint64_t before = has_recipe ? wm_bits_of_real(result->type, wk_real_at(&recipe, i))
                          : content  ? wk_item(result, content, i)
                                     : wk_poisoned_item(result);
        if (isfinite(wk_value(result, bits)) && bits != before)
            return true;
    }
    return false;
}

static void free_outputs(wk_outputs *outputs)
{
    if (outputs)
        wk_drop_mirrors_in(outputs, outputs->bytes);
    wk_outputs_free(outputs);
}

static void drop_mirror_of_terms(const float *terms)
{
    if (terms)
        wk_drop_mirrors_in(terms, 1);
}

void wk_expect(wk_expectations *all, wk_set set, const wk_operands *operands, wk_outputs *outputs)
{
    wk_expectation *made = &all->sets[set];
    wk_forget_terms(made);
    free_outputs(made->outputs);
    *made = (wk_expectation){set, outputs, .is_uniform = true};
    for (unsigned i = 0; outputs && i < operands->result_count; i++) {
        const char *items = wk_result_in(outputs, i);
        size_t size = operands->results[i]->type.bytes;
        made->usual[i] = usual_magnitude(operands->results[i], items, outputs->counts[i]);
        made->is_telling = made->is_telling || is_telling(operands, i, made);
        made->is_uniform &= memcmp(items, items + size, (outputs->counts[i] - 1) * size) == 0;
    }
}

void wk_forget_terms(wk_expectation *expectation)
{
    for (unsigned i = 0; i < WK_MAX_OPERANDS; i++) {
        drop_mirror_of_terms(expectation->terms[i]);
        free(expectation->terms[i]);
        expectation->terms[i] = NULL;
        expectation->responds[i] = false;
    }
    expectation->rounds = 0;
}

void wk_forget_expectations(wk_expectations *all)
{
    for (wk_set set = 0; set < WK_SET_COUNT; set++) {
        wk_forget_terms(&all->sets[set]);
        free_outputs(all->sets[set].outputs);
    }
    memset(all, 0, sizeof *all);
}

typedef struct {
    const wk_operand *result;
    const char *before, *after;
    float *terms;
    double nudge;
} lesson;

/* A move of one unit in the last place may be the result's own rounding. The "fault" that it returns
 * is an item that has moved. */
static size_t learn_slice(const void *context, size_t first, size_t end)
{
    const lesson *round = context;
    wm_type type = round->result->type;
    double last_place = ldexp(1, 1 - wm_precision(type));
    size_t moved = end;
    for (size_t i = first; i < end; i++) {
        double before = wm_real_of(type, wm_item(type, round->before, i));
        double move = fabs(wm_real_of(type, wm_item(type, round->after, i)) - before);
        double size = (move - last_place * fabs(before)) / round->nudge;
        if (size > round->terms[i] && isfinite(size))
            round->terms[i] = size < FLT_MAX ? (float)size : FLT_MAX;
        moved = move > 0 ? i : moved;
    }
    return moved;
}

void wk_learn_terms(wk_expectation *expectation, const wk_operands *operands,
                    const wk_outputs *before, const wk_outputs *after)
{
    expectation->rounds++;
    for (unsigned i = 0; after && i < operands->result_count; i++) {
        const wk_operand *result = operands->results[i];
        if (!result->type.is_float)
            continue;
        if (!expectation->terms[i] &&
            !(expectation->terms[i] = calloc(result->count, sizeof(float))))
            wm_crash("the host is out of memory");
        drop_mirror_of_terms(expectation->terms[i]);
        lesson round = {result, wk_result_in(before, i), wk_result_in(after, i),
                        expectation->terms[i], wk_nudge(operands)};
        expectation->responds[i] |=
            wm_in_slices(learn_slice, &round, result->count, GRAIN) < result->count;
    }
}

static size_t overflow_slice(const void *context, size_t first, size_t end)
{
    const lesson *pair = context;
    wm_type type = pair->result->type;
    for (size_t i = first; i < end; i++)
        if (isinf(wm_real_of(type, wm_item(type, pair->after, i))) &&
            isfinite(wm_real_of(type, wm_item(type, pair->before, i))))
            return i;
    return end;
}

bool wk_overflows(const wk_expectations *all, wk_set set, const wk_operands *operands)
{
    const wk_outputs *noise = all->sets[WK_NOISE].outputs, *own = all->sets[set].outputs;
    for (unsigned i = 0; own && i < operands->result_count; i++) {
        lesson pair = {operands->results[i], wk_result_in(noise, i), wk_result_in(own, i), NULL, 0};
        if (pair.result->type.is_float &&
            wm_in_slices(overflow_slice, &pair, own->counts[i], GRAIN) < own->counts[i])
            return true;
    }
    return false;
}

static bool start_alike(const wk_outputs *a, const wk_outputs *b, const wk_operands *operands)
{
    for (unsigned i = 0; i < operands->result_count; i++)
        if (memcmp(wk_result_in(a, i), wk_result_in(b, i), operands->results[i]->type.bytes) != 0)
            return false;
    return true;
}

const char *wk_why_vacuous(const wk_expectations *all, const wk_operands *operands)
{
    bool is_telling = false, is_constant = true;
    unsigned sets = 0;
    const wk_outputs *first = NULL;
    for (const wk_expectation *own = all->sets; own < all->sets + WK_SET_COUNT; own++) {
        if (!own->outputs)
            continue;
        first = sets++ == 0 ? own->outputs : first;
        is_telling |= own->is_telling;
        is_constant &= own->is_uniform && start_alike(own->outputs, first, operands);
    }
    if (!is_telling)
        return "on every set of inputs the expected result is not finite, or is what doing nothing "
               "gives";
    return is_constant && sets > 1 ? "the expected result is one value, whatever the inputs" : NULL;
}

static wk_projection projection_of(const wk_expectation *expectation, const wk_operands *operands,
                                   unsigned index)
{
    const wk_operand *result = operands->results[index];
    const char *items = wk_result_in(expectation->outputs, index);
    size_t count = expectation->outputs->counts[index];
    double unit = expectation->usual[index] + DBL_MIN;
    wk_projection made = {.is_made = true};
    for (size_t sample = 0; sample < SKETCH_SAMPLES && sample < count; sample++) {
        uint64_t bits = wk_item(result, items, sampled_index(sample, SKETCH_SAMPLES, count));
        double value = wk_value(result, bits);
        /* A few huge items must not hide the rest. */
        value = isfinite(value) ? fmax(-16 * unit, fmin(value, 16 * unit)) : 0;
        uint64_t signs = wm_noise(~sample);
        made.sums[0] += signs & 1 ? value : -value;
        made.sums[1] += signs & 2 ? value : -value;
        made.squares += value * value;
    }
    return made;
}

const char *wk_sketch(wk_expectation *expectation, const wk_operands *operands)
{
    static char text[WK_SKETCHED_RESULTS * 80];
    size_t used = 0;
    for (unsigned i = 0; i < operands->result_count && i < WK_SKETCHED_RESULTS; i++) {
        wk_projection *own = &expectation->projections[i];
        if (!own->is_made)
            *own = projection_of(expectation, operands, i);
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%.17g %.17g %.3g",
                                 i ? " " : "", own->sums[0], own->sums[1],
                                 4 * operands->results[i]->tolerance * sqrt(own->squares));
    }
    return text;
}
