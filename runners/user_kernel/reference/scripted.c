#include "runners/user_kernel/reference/scripted.h"

#include "runners/common/clock.h"
#include "runners/user_kernel/problem/python.h"

void wk_run_scripted(const wk_tasks *all)
{
    const wk_operands *operands = all->operands;
    wk_python python = {0};
    size_t bytes = 0;
    for (unsigned i = 0; i < operands->count; i++)
        bytes += operands->list[i].bytes;
    for (wk_task *task = all->list; task < all->list + all->count; task++) {
        void *contents[WK_MAX_OPERANDS];
        python.is_optional = task->variant.round > 0;
        wk_python_begin(&python, "reference", bytes);
        task->start_ns = wm_host_ns();
        for (unsigned i = 0; i < operands->count; i++) {
            const wk_operand *operand = &operands->list[i];
            contents[i] =
                wk_python_array(&python, operand->place, operand->member, operand, operand->count);
            wk_fill_for_reference(all, task, i, contents[i]);
        }
        const char *reply = wk_python_call(&python, wk_seconds_for(all, task));
        if (reply && strcmp(reply, "true") == 0) {
            wk_keep_results(all, task, contents);
            continue;
        }
        wk_keep_failure(all, task, reply ? reply : WK_TOO_SLOW);
        if (task->variant.set == WK_NOISE && task->variant.round == 0)
            break;
    }
    wk_python_stop(&python);
}
