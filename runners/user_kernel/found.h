/* The results of a launch, which stay on the device until the host needs them. */
#ifndef WK_FOUND_H
#define WK_FOUND_H

#include "runners/user_kernel/problem/outputs.h"

typedef struct {
    const wk_operands *operands;
    char *const *buffers; /* on the device, one for each operand that is a buffer */
    wk_outputs *fetched;  /* once this is set, the buffers may hold something else */
} wk_found;

static inline const char *wk_result_on_device(const wk_found *found, unsigned result)
{
    return found->buffers[found->operands->results[result] - found->operands->list];
}

/* They last until other results are fetched. */
const wk_outputs *wk_fetch(wk_found *found);
/* The caller frees these. */
wk_outputs *wk_fetch_to_keep(wk_found found);

#endif
