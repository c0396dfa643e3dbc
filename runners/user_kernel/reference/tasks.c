#include "runners/user_kernel/reference/tasks.h"

#include <errno.h>

#include "runners/common/clock.h"

/* Another set may take this long, and so many times as long as the noise did. */
static const double LEAST_SECONDS = 3, SLOWDOWN = 20;

/* Runs that share the host slow each other, so each gets twice the point's limit. */
double wk_seconds_for(const wk_tasks *all, const wk_task *task)
{
    double limit = 2.0 * (double)wm_number_or("timeout_s", 0);
    bool is_noise = task->variant.set == WK_NOISE && task->variant.round == 0;
    wk_outputs *noise =
        is_noise ? NULL : wk_outputs_read(wk_kept_path(all->code, (wk_variant){0}, "bin").text);
    if (noise && (limit == 0 || LEAST_SECONDS + SLOWDOWN * noise->seconds < limit))
        limit = LEAST_SECONDS + SLOWDOWN * noise->seconds;
    wk_outputs_free(noise);
    return limit;
}

/* Outputs start as poison, since what the reference leaves alone, the kernel must too. For a `compare`
 * they start as zeros, so that a reference need only set what that looks at. */
void wk_fill_for_reference(const wk_tasks *all, const wk_task *task, unsigned index, void *content)
{
    const wk_operand *operand = &all->operands->list[index];
    if (operand->role == WK_OUTPUT && wm_has("oracle.is_compared"))
        memset(content, 0, operand->bytes);
    else
        wk_fill(all->operands, operand, task->variant, content);
}

static void keep(const wk_tasks *all, const wk_task *task, const char *extension,
                 const void *content, size_t bytes)
{
    wk_path path = wk_kept_path(all->code, task->variant, extension);
    if (!wk_write_file(path.text, content, bytes))
        wm_blame_host("cannot write %s: %s", path.text, strerror(errno));
}

void wk_keep_results(const wk_tasks *all, const wk_task *task, void *const *contents)
{
    const wk_operands *operands = all->operands;
    wk_outputs *outputs = wk_outputs_new(operands);
    outputs->seconds = (double)(wm_host_ns() - task->start_ns) / 1e9;
    for (unsigned i = 0; i < operands->result_count; i++)
        memcpy(wk_result_in(outputs, i), contents[operands->results[i] - operands->list],
               operands->results[i]->bytes);
    keep(all, task, "bin", outputs, outputs->bytes);
    wk_outputs_free(outputs);
}

void wk_keep_failure(const wk_tasks *all, const wk_task *task, const char *reason)
{
    keep(all, task, "void", reason, strlen(reason));
}
