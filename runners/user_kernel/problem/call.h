/* The arguments of a call, as a launch takes them: the address of each. */
#ifndef WK_CALL_H
#define WK_CALL_H

#include "runners/user_kernel/problem/operands.h"

typedef struct {
    void *addresses[WK_MAX_OPERANDS];
    void *slots[WK_MAX_OPERANDS]; /* where each operand's value or pointer is, by its index */
} wk_call;

/* It has the scalars already, and lasts until the point ends. A reference takes the constants as
 * buffers; a kernel does not take them. */
wk_call *wk_call_new(const wk_operands *operands, bool takes_constants);

static inline void wk_pass_buffer(const wk_call *call, unsigned index, void *buffer)
{
    memcpy(call->slots[index], &buffer, sizeof buffer);
}

#endif
