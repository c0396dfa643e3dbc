#include "runners/user_kernel/problem/call.h"

#include "runners/common/point.h"
#include "runners/user_kernel/problem/inputs.h"

enum { ALIGNMENT = 128 };

wk_call *wk_call_new(const wk_operands *operands, bool takes_constants)
{
    wk_call *call = wm_host_alloc(sizeof *call);
    size_t used = 0;
    for (unsigned i = 0; i < operands->count; i++) {
        const wk_operand *operand = &operands->list[i];
        if (operand->role == WK_CONSTANT && !takes_constants)
            continue;
        if (i == 0 || operand->place != operand[-1].place) {
            char *room = wm_host_alloc(operand->room + ALIGNMENT);
            call->addresses[used++] = room + (0 - (uintptr_t)room) % ALIGNMENT;
        }
        call->slots[i] = (char *)call->addresses[used - 1] + operand->offset;
        if (operand->role == WK_SCALAR)
            wk_fill(operands, operand, (wk_variant){0}, call->slots[i]);
    }
    return call;
}
