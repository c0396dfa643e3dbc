/* Where the reference's results are kept: build/references/ has a file for each variant of the inputs,
 * NAME.bin with the results, or NAME.void with the reason why there are none. */
#ifndef WK_KEPT_H
#define WK_KEPT_H

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/user_kernel/problem/inputs.h"
#include "runners/user_kernel/problem/outputs.h"

typedef struct {
    char text[PATH_MAX];
} wk_path;

/* `code` is a key of the compiled reference. */
static inline wk_path wk_kept_path(uint64_t code, wk_variant variant, const char *extension)
{
    wk_path path;
    snprintf(path.text, sizeof path.text, "%s/%s-%016llx-%d-%u.%s", wm_text("references"),
             wm_text("expectation"), (unsigned long long)code, (int)variant.set, variant.round,
             extension);
    return path;
}

/* Points whose macros make no difference to the reference's code share its results. */
static inline uint64_t wk_reference_code(void)
{
    uint64_t key = 0;
    FILE *file = wm_has("reference.library") ? fopen(wm_text("reference.library"), "rb") : NULL;
    for (int byte; file && (byte = getc_unlocked(file)) != EOF;)
        key = (key ^ (unsigned)byte ^ key >> 32) * 0x9E3779B97F4A7C15u + 1;
    if (file)
        fclose(file);
    return key;
}

static inline bool wk_is_settled(uint64_t code, wk_variant variant)
{
    wk_outputs *outputs = wk_outputs_read(wk_kept_path(code, variant, "bin").text);
    wk_outputs_free(outputs);
    return outputs || access(wk_kept_path(code, variant, "void").text, F_OK) == 0;
}

/* What a file NAME.void holds if the time was up. */
#define WK_TOO_SLOW "did not finish in time; TIMEOUT= allows more"

#endif
