/* exact_cases TYPE SEED COUNT: seeded histogram cases, with their counts in GMP's exact rationals.
 *
 * Case n is written to TYPE-n.bin and TYPE-n.expected, and its bins are printed as a line of the
 * runner's settings. Bounds are wide, narrow, negative, fractional and beyond the type; most
 * samples lie within two steps of an edge. */
#include <stdio.h>

#include <gmp.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef __uint128_t u128;

enum { MAX_LEVELS = 8000, EDGES_TRIED = 24, RANDOM_SAMPLES = 40, BOUND_TEXT = 96 };

typedef struct {
    mpq_t value;
    char text[BOUND_TEXT];
} bound;

static char class; /* i, u or f */
static unsigned width, fraction_bits;
static u128 top_bit;
static gmp_randstate_t source;

static bound levels[MAX_LEVELS];
static unsigned level_count, bins, *counts;
static bool even;

static unsigned below(unsigned limit)
{
    return (unsigned)gmp_urandomm_ui(source, limit);
}

static u128 random_bits(void)
{
    u128 bits = 0;
    for (unsigned i = 0; i < 4; i++)
        bits = bits << 32 | gmp_urandomb_ui(source, 32);
    return bits >> (128 - width);
}

/* Returns false for an infinity or a NaN. */
static bool value_of(u128 bits, mpq_t value)
{
    bool negative = class != 'u' && bits & top_bit;
    if (class == 'f') {
        int all_ones = (int)((top_bit - 1) >> fraction_bits);
        int exponent = (int)((bits & (top_bit - 1)) >> fraction_bits);
        uint64_t one = (uint64_t)1 << fraction_bits;
        if (exponent == all_ones)
            return false;
        double units = (double)(((uint64_t)bits & (one - 1)) + (exponent ? one : 0));
        mpq_set_d(value,
                  ldexp(units, (exponent ? exponent : 1) - all_ones / 2 - (int)fraction_bits));
    } else {
        u128 magnitude = negative ? 2 * top_bit - bits : bits;
        mpq_set_ui(value, 0, 1);
        mpz_import(mpq_numref(value), 1, 1, sizeof magnitude, 0, 0, &magnitude);
    }
    if (negative)
        mpq_neg(value, value);
    return true;
}

/* The samples in ascending order. */
static u128 sample_at(u128 rank)
{
    rank &= 2 * top_bit - 1;
    return class == 'u'                      ? rank
           : class == 'i' || rank >= top_bit ? rank ^ top_bit
                                             : 2 * top_bit - 1 - rank;
}

static u128 rank_near(const mpq_t edge)
{
    mpq_t value;
    mpq_init(value);
    u128 rank = 0;
    for (u128 step = top_bit; step > 0; step /= 2) {
        bool finite = value_of(sample_at(rank + step), value);
        if (finite ? mpq_cmp(value, edge) < 0 : rank + step < top_bit)
            rank += step;
    }
    mpq_clear(value);
    return rank;
}

static void set_real(bound *to, double value)
{
    mpq_set_d(to->value, value);
    snprintf(to->text, sizeof to->text, "%.17e", value);
}

static void set_decimal(bound *to, const mpz_t units, unsigned places)
{
    mpq_set_z(to->value, units);
    mpz_ui_pow_ui(mpq_denref(to->value), 10, places);
    mpq_canonicalize(to->value);
    gmp_snprintf(to->text, sizeof to->text, places ? "%Zde-%u" : "%Zd", units, places);
}

/* An origin, plus offsets that are random, of every size, or evenly spaced. */
static void draw_whole_levels(unsigned places)
{
    unsigned most_bits = (class == 'f' ? 2 * fraction_bits : width) + 4;
    unsigned spread = 1 + below(most_bits), style = below(3);
    mpz_t origin, units, step;
    mpz_inits(origin, units, step, NULL);
    mpz_rrandomb(origin, source, below(2) ? below(most_bits) : below(spread + 1));
    mpz_rrandomb(step, source, spread > 8 ? spread - 8 : 1);
    if (below(class == 'u' ? 4 : 2) == 0)
        mpz_neg(origin, origin);
    for (unsigned i = 0; i < level_count; i++) {
        if (style == 0)
            mpz_mul_ui(units, step, (unsigned long)i * (even ? bins : 1));
        else
            mpz_urandomb(units, source, style == 1 ? spread : 1 + below(spread));
        mpz_add(units, units, origin);
        set_decimal(&levels[i], units, places);
    }
    mpz_clears(origin, units, step, NULL);
}

static double random_real(int exponent)
{
    return ldexp((double)gmp_urandomb_ui(source, 53), exponent - 53);
}

/* From below the type's subnormals to beyond its largest value, as far as f64 allows. */
static int random_exponent(void)
{
    int limit = fraction_bits == 10 ? 28 : width <= 32 ? 155 : 1080;
    int exponent = (int)below(2 * (unsigned)limit) - limit;
    return exponent < 1022 ? exponent : 1022;
}

static void draw_real_levels(void)
{
    int exponent = random_exponent(), style = (int)below(5);
    double origin = random_real(exponent) * (below(2) ? 1 : -1);
    for (unsigned i = 0; i < level_count; i++) {
        double tenths = ((double)below(4000) - 2000) / 10;
        double few_steps_on = origin + random_real(exponent - (int)fraction_bits + 6);
        double any_size = random_real(random_exponent());
        double mirrored = (2 * (double)i / (level_count - 1) - 1) * origin;
        double choices[] = {tenths, few_steps_on, any_size, mirrored,
                            origin * 2 * (random_real(0) - 0.5)};
        set_real(&levels[i], choices[style]);
    }
}

static int ascending(const void *a, const void *b)
{
    return mpq_cmp(((const bound *)a)->value, ((const bound *)b)->value);
}

static void draw_bins(unsigned number)
{
    /* The largest need several passes, or global atomics, on a device with 64 KiB for a block. */
    static const unsigned MOST_BINS[] = {4, 12, 12, 100, 100, 300, 3000};
    bins = number % 20 == 1   ? 20000 + below(9000)
           : number % 40 == 2 ? 100000 + below(300000)
           : number % 30 == 3 ? MAX_LEVELS - 1
                              : 1 + below(MOST_BINS[below(7)]);
    even = number % 3 != 0 || bins >= MAX_LEVELS;
    level_count = even ? 2 : bins + 1;
    do {
        if (class == 'f' && below(4))
            draw_real_levels();
        else
            draw_whole_levels(class == 'f' || below(3) ? 0 : 1 + below(3));
        qsort(levels, level_count, sizeof *levels, ascending);
    } while (ascending(&levels[0], &levels[level_count - 1]) == 0);
    if (even && class != 'f' && number % 10 == 4) { /* the type's whole range */
        mpz_t edge;
        mpz_init_set_si(edge, class == 'i' ? -1 : 0);
        mpz_mul_2exp(edge, edge, width - 1);
        set_decimal(&levels[0], edge, 0);
        mpz_ui_pow_ui(edge, 2, width - (class == 'i'));
        set_decimal(&levels[1], edge, 0);
        mpz_clear(edge);
    }
}

/* floor((x - lower) × bins / (upper - lower)), or the last level that x has reached. */
static unsigned bin_of(const mpq_t x)
{
    unsigned bin = 0;
    if (!even) {
        while (mpq_cmp(x, levels[bin + 1].value) >= 0)
            bin++;
        return bin;
    }
    mpq_t position, range;
    mpq_inits(position, range, NULL);
    mpq_sub(position, x, levels[0].value);
    mpq_sub(range, levels[1].value, levels[0].value);
    mpq_div(position, position, range);
    mpz_mul_ui(mpq_numref(position), mpq_numref(position), bins);
    mpz_fdiv_q(mpq_numref(position), mpq_numref(position), mpq_denref(position));
    bin = (unsigned)mpz_get_ui(mpq_numref(position));
    mpq_clears(position, range, NULL);
    return bin;
}

static void add_sample(FILE *file, u128 bits)
{
    mpq_t x;
    mpq_init(x);
    fwrite(&bits, width / 8, 1, file); /* little-endian */
    if (value_of(bits, x) && mpq_cmp(x, levels[0].value) >= 0 &&
        mpq_cmp(x, levels[level_count - 1].value) < 0)
        counts[bin_of(x)]++;
    mpq_clear(x);
}

static void edge_at(unsigned index, mpq_t edge)
{
    if (!even) {
        mpq_set(edge, levels[index].value);
        return;
    }
    mpq_sub(edge, levels[1].value, levels[0].value);
    mpz_mul_ui(mpq_numref(edge), mpq_numref(edge), index);
    mpz_mul_ui(mpq_denref(edge), mpq_denref(edge), bins);
    mpq_canonicalize(edge);
    mpq_add(edge, edge, levels[0].value);
}

static void add_samples(FILE *file)
{
    mpq_t edge;
    mpq_init(edge);
    u128 first = rank_near(levels[0].value), last = rank_near(levels[level_count - 1].value);
    for (unsigned i = 0; i < EDGES_TRIED && i <= bins; i++) {
        edge_at(bins < EDGES_TRIED ? i : i < 3 ? bins * i / 2 : below(bins), edge);
        u128 rank = rank_near(edge);
        for (unsigned step = 0; step < 4; step++)
            add_sample(file, sample_at(rank + step - 1));
    }
    for (unsigned i = below(16); i < RANDOM_SAMPLES; i++)
        add_sample(file, i % 4 && last > first ? sample_at(first + random_bits() % (last - first))
                                               : random_bits());
    /* Around zero, the ends of the type, and for floats the infinities. */
    u128 infinity = class == 'f' ? (top_bit - 1) >> fraction_bits << fraction_bits : 0;
    for (unsigned step = 0; step < 4; step++) {
        add_sample(file, sample_at(top_bit + step - 2));
        add_sample(file, sample_at((u128)step - 2));
        add_sample(file, sample_at(top_bit + infinity + step - 2));
        add_sample(file, sample_at(top_bit - infinity + step - 2));
    }
    mpq_clear(edge);
}

static FILE *create(const char *type, unsigned number, const char *extension)
{
    char name[64];
    snprintf(name, sizeof name, "%s-%u.%s", type, number, extension);
    FILE *file = fopen(name, "wb");
    if (!file) {
        perror(name);
        exit(1);
    }
    return file;
}

static void write_case(const char *type, unsigned number)
{
    draw_bins(number);
    counts = calloc((size_t)bins + 1, sizeof *counts);
    if (!counts)
        exit(1);
    FILE *samples = create(type, number, "bin"), *expected = create(type, number, "expected");
    add_samples(samples);
    for (unsigned bin = 0; bin < bins; bin++)
        fprintf(expected, "%u\n", counts[bin]);
    fclose(samples);
    fclose(expected);
    free(counts);
    if (even) {
        printf("bins=%u\tlower=%s\tupper=%s\n", bins, levels[0].text, levels[1].text);
        return;
    }
    for (unsigned i = 0; i < level_count; i++)
        printf("%s%s%s", i ? " " : "level_list=", levels[i].text, i == bins ? "\n" : "");
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    bool bfloat = argv[1][0] == 'b';
    class = argv[1][bfloat];
    width = (unsigned)strtoul(argv[1] + 1 + bfloat, NULL, 10);
    if (width < 8 || width > 128)
        return 2;
    fraction_bits = bfloat ? 7 : width == 16 ? 10 : width == 32 ? 23 : 52;
    top_bit = (u128)1 << (width - 1);
    gmp_randinit_mt(source);
    gmp_randseed_ui(source, strtoul(argv[2], NULL, 10) + width + (unsigned long)class * 1000);
    for (unsigned i = 0; i < MAX_LEVELS; i++)
        mpq_init(levels[i].value);
    for (unsigned number = 1; number <= strtoul(argv[3], NULL, 10); number++)
        write_case(argv[1], number);
    return 0;
}
