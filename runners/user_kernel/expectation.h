/* The expected results of one set of inputs, and what is known of the terms that made them. */
#ifndef WK_EXPECTATION_H
#define WK_EXPECTATION_H

#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/problem/outputs.h"

enum { WK_SKETCHED_RESULTS = 16 };

typedef struct {
    bool is_made;
    double sums[2], squares;
} wk_projection;

typedef struct {
    wk_set set;
    wk_outputs *outputs; /* NULL if the set cannot be used */
    /* For each result: */
    double
        usual[WK_MAX_OPERANDS]; /* the median of its distinct magnitudes, so a mask counts once */
    float *terms[WK_MAX_OPERANDS]; /* the size of each item's terms, as far as the rounds show it */
    bool responds[WK_MAX_OPERANDS]; /* a round has moved some item */
    wk_projection projections[WK_SKETCHED_RESULTS];
    unsigned rounds;
    bool is_telling; /* some item is a finite number that doing nothing would not give */
    bool is_uniform; /* each result holds one value throughout */
} wk_expectation;

/* For all sets of a problem, the noise first. */
typedef struct {
    char key[64];
    wk_expectation sets[WK_SET_COUNT];
} wk_expectations;

/* Takes over `outputs`, which may be NULL. */
void wk_expect(wk_expectations *all, wk_set set, const wk_operands *operands, wk_outputs *outputs);
void wk_forget_expectations(wk_expectations *all);

/* Takes in the next round, which moved the results from `before` to `after`. `after` may be NULL. */
void wk_learn_terms(wk_expectation *expectation, const wk_operands *operands,
                    const wk_outputs *before, const wk_outputs *after);
void wk_forget_terms(wk_expectation *expectation);

/* Whether the set has an infinite item where the noise has a finite one. */
bool wk_overflows(const wk_expectations *all, wk_set set, const wk_operands *operands);
/* Why agreeing with these would prove nothing; NULL if it would prove something. */
const char *wk_why_vacuous(const wk_expectations *all, const wk_operands *operands);

/* Numbers that are close for results that are close: for each, two projections and their allowance. */
const char *wk_sketch(wk_expectation *expectation, const wk_operands *operands);

#endif
