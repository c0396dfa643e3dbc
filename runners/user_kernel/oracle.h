/* What says which results are right: a reference, files of expected results, or a trusted point. */
#ifndef WK_ORACLE_H
#define WK_ORACLE_H

#include "runners/user_kernel/operation.h"

/* A baseline that does not compile here is none. */
bool wk_has_oracle(void);
/* Whether it can give the results for other inputs than the noise. */
bool wk_oracle_computes(void);
/* Both say which variants will be asked for, so that a reference can run on them side by side. Only the second
 * waits for it, and must follow the first. */
void wk_oracle_begin(const wk_variant *variants, size_t count);
void wk_oracle_prepare(const wk_variant *variants, size_t count);
/* The caller frees them. NULL if the oracle fails on that variant; on the noise, that ends the point. */
wk_outputs *wk_oracle_outputs(wk_variant variant);

/* Has a row that fails from now on say what was being done. NULL and the noise say nothing. */
void wk_note_step(const char *who, wk_set set);

#endif
