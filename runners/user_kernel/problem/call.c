#include "runners/user_kernel/problem/call.h"

#include "runners/common/point.h"
#include "runners/user_kernel/problem/inputs.h"

wk_call *wk_call_new(const wk_operands *operands, bool takes_constants)
{
    wk_call *call = wm_host_alloc(sizeof *call);
    size_t used = 0;
    for (unsigned i = 0; i < operands->count; i++) {
        const wk_operand *operand = &operands->list[i];
        if (operand->role == WK_CONSTANT && !takes_constants)
            continue;
        call->slots[i] = call->addresses[used++] = wm_host_alloc(sizeof(uint64_t));
        if (operand->role == WK_SCALAR)
            wk_fill(operands, operand, (wk_variant){0}, call->slots[i]);
    }
    return call;
}
