/* Takes in the results that others will be held to, and refuses those that could prove nothing. */
#ifndef WK_STANDARD_H
#define WK_STANDARD_H

#include "runners/user_kernel/expectation.h"
#include "runners/user_kernel/found.h"

/* The sets that apply, and how many they are. */
size_t wk_sets_of(const wk_operands *operands, wk_variant variants[WK_SET_COUNT]);
wk_expectations *wk_oracles_expectations(const wk_operands *operands);
/* Ends the point if an output still holds its poison, since poison that agrees with poison proves nothing. */
void wk_require_written(wk_found *found);

#endif
