#include "runners/user_kernel/problem/inputs.h"

#include <math.h>
#include <stdio.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"

enum { GRAIN = 1 << 16, SPIKES = WK_MOST_SPIKES - 2, TIES = 4, OCTAVES_ABOVE_ONE = 4 };

const char *wk_set_name(wk_set set)
{
    static const char *const NAMES[] = {"noise", "positive", "negative", "large",
                                        "mixed", "ties",     "sparse",   "sparse"};
    return NAMES[set];
}

static bool has_both_signs(const wk_operand *operand)
{
    return operand->min < 0 && operand->max > 0;
}

static bool varies(const wk_operand *operand, wk_set set)
{
    bool is_noise = operand->role != WK_OUTPUT && operand->role != WK_CONSTANT &&
                    !operand->file.path && operand->min < operand->max;
    if (set == WK_POSITIVE || set == WK_NEGATIVE)
        return is_noise && has_both_signs(operand);
    return is_noise && (set != WK_LARGE || (operand->type.is_float && !operand->is_stated));
}

static bool can_be_nudged(const wk_operand *operand)
{
    return operand->type.is_float && operand->role != WK_SCALAR && operand->role != WK_OUTPUT &&
           (operand->file.path || operand->min != operand->max ||
            operand->min != floorl(operand->min));
}

wk_variant wk_variant_for(const wk_operand *operand, wk_variant variant)
{
    return (wk_variant){varies(operand, variant.set) ? variant.set : WK_NOISE,
                        can_be_nudged(operand) ? variant.round : 0};
}

bool wk_set_applies(const wk_operands *operands, wk_set set)
{
    bool differs = false, has_expected_file = false;
    for (unsigned i = 0; i < operands->count; i++) {
        differs |= varies(&operands->list[i], set);
        has_expected_file |= operands->list[i].expected.path != NULL;
    }
    return set == WK_NOISE ||
           (differs && !has_expected_file && wk_setting("inputs.%s", wk_set_name(set)));
}

/* It must be above the rounding of the coarsest float that takes part, and above the tolerance, so that
 * a result that jumps when an input moves is not excused an error as large as the jump. */
double wk_nudge(const wk_operands *operands)
{
    unsigned bytes = sizeof(double);
    bool has_float = false;
    for (const wk_operand *at = operands->list; at < operands->list + operands->count; at++) {
        has_float |= can_be_nudged(at);
        if (at->type.is_float && (can_be_nudged(at) || at->is_result) && at->type.bytes < bytes)
            bytes = at->type.bytes;
    }
    return !has_float ? 0 : bytes == sizeof(double) ? 0x1p-10 : 0x1p-5;
}

typedef struct {
    const wk_operand *operand;
    void *content;
    wk_set set;
    uint64_t seed;
    long double zero; /* the value of its range that is nearest to 0 */
    wk_recipe recipe; /* of a float */
    double nudge;
} filling;

/* Tied floats are multiples of a power of two, so that their sums are exact. Like the noise, they stay
 * below the range's end. */
static void choose_ties(wk_recipe *recipe)
{
    recipe->tie_step = exp2(floor(log2((recipe->high - recipe->low) / TIES)));
    recipe->first_tie = ceil(recipe->low / recipe->tie_step) * recipe->tie_step;
    recipe->ties = (unsigned)fmax(1, ceil((recipe->high - recipe->first_tie) / recipe->tie_step));
}

static void choose_manner(filling *fill)
{
    static const wk_manner MANNERS[] = {WK_EVENLY,     WK_OF_ONE_SIGN, WK_OF_ONE_SIGN, WK_EVENLY,
                                        WK_BY_OCTAVES, WK_TIED,        WK_SPIKED,      WK_SPIKED};
    wk_recipe *recipe = &fill->recipe;
    recipe->manner = MANNERS[fill->set];
    recipe->zero = (double)fill->zero;
    recipe->top_octave = fill->operand->is_stated ? 0 : OCTAVES_ABOVE_ONE;
    if (fill->set == WK_LARGE) /* past where exp() overflows */
        recipe->scale = fill->operand->type.bytes == 8 ? 1024 : 128;
    else
        recipe->scale = fill->set == WK_POSITIVE   ? recipe->high
                        : fill->set == WK_NEGATIVE ? recipe->low
                                                   : 1;
}

static __int128 integer_at(const filling *fill, uint64_t bits)
{
    __int128 low = (__int128)fill->operand->min, high = (__int128)fill->operand->max;
    __int128 zero = (__int128)fill->zero;
    low = fill->set == WK_POSITIVE ? 1 : low;
    high = fill->set == WK_NEGATIVE ? -1 : high;
    if (fill->set == WK_TIES)
        return low + (high - low) * (bits % TIES) / (TIES - 1);
    uint64_t span = (uint64_t)(high - low);
    __int128 noise = low + (span == UINT64_MAX ? bits : bits % (span + 1));
    if (fill->set != WK_MIXED)
        return noise;
    return zero + (noise - zero) / ((__int128)1 << wm_noise(bits) % (64 - __builtin_clzll(span)));
}

static size_t fill_slice(const void *context, size_t first, size_t end)
{
    const filling *fill = context;
    wm_type type = fill->operand->type;
    for (size_t i = first; i < end; i++) {
        uint64_t bits = type.is_float ? wm_bits_of_real(type, wk_real_at(&fill->recipe, i))
                                      : (uint64_t)integer_at(fill, wm_noise(fill->seed + i));
        wm_set_item(type, fill->content, i, bits);
    }
    return end;
}

static void set_item(const filling *fill, size_t index, long double value)
{
    wm_type type = fill->operand->type;
    wm_set_item(type, fill->content, index,
                type.is_float ? wm_bits_of_real(type, (double)value) : (uint64_t)(__int128)value);
}

static void fill_with(const filling *fill, long double value)
{
    size_t bytes = fill->operand->bytes;
    set_item(fill, 0, value);
    for (size_t done = fill->operand->type.bytes; done < bytes; done *= 2)
        memcpy((char *)fill->content + done, fill->content,
               done < bytes - done ? done : bytes - done);
}

typedef struct {
    long double rest, values[WK_MOST_SPIKES];
    size_t places[WK_MOST_SPIKES];
} spikes;

/* The spikes' places depend on the count alone, so that those of two inputs meet in a product. */
static spikes spikes_of(const filling *fill)
{
    spikes made;
    const wk_operand *operand = fill->operand;
    long double end = fill->set == WK_SPARSE_HIGH ? operand->max : operand->min;
    long double other = fill->set == WK_SPARSE_HIGH ? operand->min : operand->max;
    /* Short of the range's end, which the noise reaches too. */
    long double rest = fill->zero;
    long double reach = operand->type.is_float || operand->max - operand->min > 32 ? 0.97 : 1;
    if (rest == end)
        rest = operand->type.is_float
                   ? fill->recipe.first_tie + fill->recipe.tie_step * (fill->recipe.ties >> 1)
                   : other;
    made.rest = rest;
    for (unsigned spike = 0; spike < SPIKES; spike++) {
        double share = 0.5 + 0.35 * wk_share_of(wm_noise(fill->seed + spike));
        made.places[spike] = wm_noise(fill->set * SPIKES + spike) % operand->count;
        made.values[spike] = rest + (end - rest) * share;
    }
    made.places[SPIKES] = 0;
    made.values[SPIKES] = rest + (has_both_signs(operand) ? other * 0.6 : (end - rest) * 0.6);
    made.places[SPIKES + 1] = operand->count - 1;
    made.values[SPIKES + 1] = rest + (end - rest) * reach;
    return made;
}

static void fill_sparsely(const filling *fill)
{
    spikes all = spikes_of(fill);
    fill_with(fill, all.rest);
    for (unsigned i = 0; i < WK_MOST_SPIKES; i++)
        set_item(fill, all.places[i], all.values[i]);
}

/* In a narrow range far from zero, such as 1000 to 1001, a step by the value's size would swamp the
 * differences between the values, and excuse any error in what depends on those. */
static double scale_of(const filling *fill, double value)
{
    bool is_narrow = fill->operand->is_stated && fill->operand->type.bytes >= sizeof(float) &&
                     fabs(value) > fill->recipe.high - fill->recipe.low;
    return is_narrow ? fmax(fill->recipe.high - fill->recipe.low, fabs(value) / 32) : value;
}

/* A whole number that the user gave may be a label or an index, so it stays. Ties move together. */
static size_t nudge_slice(const void *context, size_t first, size_t end)
{
    const filling *fill = context;
    wm_type type = fill->operand->type;
    for (size_t i = first; i < end; i++) {
        double value = wm_real_of(type, wm_item(type, fill->content, i));
        if (!isfinite(value) || (fill->operand->file.path && value == floor(value)))
            continue;
        uint64_t bits = wm_noise(
            fill->seed + (fill->set == WK_TIES ? (uint64_t)wm_item(type, fill->content, i) : i));
        double step =
            scale_of(fill, value) * fill->nudge * (1 + wk_share_of(bits)) * (bits & 1 ? 0.5 : -0.5);
        bool leaves_range = value >= fill->recipe.low && value <= fill->recipe.high &&
                            (value + step < fill->recipe.low || value + step >= fill->recipe.high);
        wm_set_item(type, fill->content, i,
                    wm_bits_of_real(type, leaves_range ? value - step : value + step));
    }
    return end;
}

void wk_read_stored(wk_stored stored, void *items, size_t bytes)
{
    FILE *file = fopen(stored.path, "rb");
    if (!file || fseeko(file, (off_t)stored.offset, SEEK_SET) != 0 ||
        fread(items, 1, bytes, file) != bytes)
        wm_blame_host("cannot read %zu bytes from %s", bytes, stored.path);
    fclose(file);
}

static filling filling_of(const wk_operand *operand, wk_set set, void *content)
{
    uint64_t seed = wm_noise(operand->seed + ((uint64_t)set << 32));
    filling fill = {
        operand,
        content,
        set,
        seed,
        fminl(fmaxl(0, operand->min), operand->max),
        .recipe = {.seed = seed, .low = (double)operand->min, .high = (double)operand->max}};
    if (operand->type.is_float && operand->min < operand->max) {
        choose_ties(&fill.recipe);
        choose_manner(&fill);
    }
    return fill;
}

bool wk_recipe_of(const wk_operand *operand, wk_variant variant, wk_recipe *recipe)
{
    variant = wk_variant_for(operand, variant);
    if (!operand->type.is_float || !varies(operand, WK_NOISE) || variant.round > 0)
        return false;
    filling fill = filling_of(operand, variant.set, NULL);
    *recipe = fill.recipe;
    if (recipe->manner == WK_SPIKED) {
        spikes all = spikes_of(&fill);
        recipe->zero = (double)all.rest;
        for (unsigned i = 0; i < WK_MOST_SPIKES; i++) {
            recipe->spikes[i].at = all.places[i];
            recipe->spikes[i].value = (double)all.values[i];
        }
    }
    return true;
}

void wk_fill(const wk_operands *operands, const wk_operand *operand, wk_variant variant,
             void *content)
{
    variant = wk_variant_for(operand, variant);
    filling fill = filling_of(operand, variant.set, content);
    if (operand->role == WK_OUTPUT)
        memset(content, wk_poison(operand), operand->bytes);
    else if (operand->file.path)
        wk_read_stored(operand->file, content, operand->bytes);
    else if (operand->min == operand->max)
        fill_with(&fill, operand->min);
    else if (variant.set == WK_SPARSE_HIGH || variant.set == WK_SPARSE_LOW)
        fill_sparsely(&fill);
    else
        wm_in_slices(fill_slice, &fill, operand->count, GRAIN);
    if (variant.round > 0) {
        uint64_t name = 0;
        memcpy(&name, operand->content_key, sizeof name);
        fill.seed = wm_noise(wm_noise(name) + variant.round);
        fill.nudge = wk_nudge(operands);
        wm_in_slices(nudge_slice, &fill, operand->count, GRAIN);
    }
}
