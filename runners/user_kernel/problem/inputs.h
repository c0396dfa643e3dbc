/* The sets of inputs that a point is checked on. An item depends only on its buffer's seed, its set
 * and its index, so it is the same on every host and in every block. */
#ifndef WK_INPUTS_H
#define WK_INPUTS_H

#include "runners/user_kernel/problem/operands.h"
#include "templates/abi/recipe.h"

typedef enum {
    WK_NOISE, /* the one that is timed */
    WK_POSITIVE,
    WK_NEGATIVE,
    WK_LARGE,
    WK_MIXED,
    WK_TIES,
    WK_SPARSE_HIGH, /* a few items stand out, and the last is the greatest */
    WK_SPARSE_LOW,  /* the same, and the last is the least */
    WK_SET_COUNT
} wk_set;

/* In each round after the first, every float input is a little off, by a share of its own size that
 * is random in sign. How far a result then moves shows the size of the terms that made it. */
typedef struct {
    wk_set set;
    unsigned round;
} wk_variant;

enum { WK_MAX_ROUNDS = 8 };

/* As the block's `input_sets` has it. */
const char *wk_set_name(wk_set set);
/* Whether the block wants the set, and some input differs in it from the noise. */
bool wk_set_applies(const wk_operands *operands, wk_set set);
/* The variant that gives this operand the same content, and that is the nearest to the noise. */
wk_variant wk_variant_for(const wk_operand *operand, wk_variant variant);
/* The most that a round moves an input by, as a share of it; 0 if there is no float to move. */
double wk_nudge(const wk_operands *operands);

/* False if its items cannot be had from one. */
bool wk_recipe_of(const wk_operand *operand, wk_variant variant, wk_recipe *recipe);
/* Makes what the operand holds before the launch. */
void wk_fill(const wk_operands *operands, const wk_operand *operand, wk_variant variant,
             void *content);
void wk_read_stored(wk_stored stored, void *items, size_t bytes);

#endif
