/* One point of a user's kernel: the checked launches, the timed ones, and a check of the last of those. */
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/rotation.h"
#include "runners/streaming/timing.h"
#include "runners/user_kernel/check.h"
#include "runners/user_kernel/contents.h"

enum { MAX_WARM_COPIES = 256 };

typedef struct {
    wk_operation *operation;
    wm_rotation rotations[WK_MAX_OPERANDS];
    char *originals[WK_MAX_OPERANDS]; /* of the inout buffers, with as many copies */
    char *buffers[WK_MAX_OPERANDS];   /* of the last launch */
    char *evictor;                    /* as large as the cache twice; NULL if that is to be warm */
} launcher;

static void launch(void *context, size_t turn)
{
    launcher *self = context;
    for (unsigned i = 0; i < self->operation->operands->count; i++)
        if (self->rotations[i].first)
            self->buffers[i] = wm_copy_for(&self->rotations[i], turn);
    wk_launch_on(self->operation, self->buffers);
}

static void restore(void *context)
{
    launcher *self = context;
    for (unsigned i = 0; i < self->operation->operands->count; i++) {
        const wm_rotation *rotation = &self->rotations[i];
        if (self->originals[i])
            wm_device_copy(rotation->first, self->originals[i],
                           rotation->copies * rotation->stride);
    }
    if (self->evictor)
        wm_device_fill(self->evictor, 0, 2 * wm_last_cache_bytes());
}

/* Inputs and outputs stay cold by taking turns among copies. An inout buffer has a copy for each
 * launch of a sample. Those are restored before the sample, and then pushed out of the cache. */
static wm_timed_work prepare(launcher *self)
{
    const wk_operands *all = self->operation->operands;
    bool is_cold = wm_is("cache", "cold");
    size_t copies = is_cold ? wm_cold_copies(all->buffer_bytes) : 1;
    size_t fresh = is_cold ? copies : wm_device()->cache_bytes / 4 / (all->buffer_bytes + 1);
    fresh = fresh < 1 ? 1 : fresh > MAX_WARM_COPIES ? MAX_WARM_COPIES : fresh;
    wm_timed_work work = {.launch = launch, .context = self};
    for (unsigned i = 0; i < all->count; i++) {
        const wk_operand *operand = &all->list[i];
        wm_rotation *rotation = &self->rotations[i];
        if (!wk_is_buffer(operand))
            continue;
        bool has_content = operand->role != WK_OUTPUT && !wk_is_zeroed(operand);
        const char *content = has_content ? wk_content(all, operand, (wk_variant){0}) : NULL;
        bool is_restored = operand->role == WK_INOUT;
        *rotation = wm_rotation_new(is_restored ? fresh : copies, operand->bytes, content);
        if (operand->role == WK_OUTPUT)
            wm_device_fill(rotation->first, wk_poison(operand), copies * rotation->stride);
        if (is_restored) {
            self->originals[i] = wm_rotation_new(fresh, operand->bytes, content).first;
            work.restore = restore;
            work.restored_launches = (unsigned)fresh;
        }
    }
    if (work.restore && is_cold)
        self->evictor = wm_device_alloc(2 * wm_last_cache_bytes());
    return work;
}

static void require_memory(const wk_operands *all)
{
    size_t needed = all->buffer_bytes, available = wk_free_bytes();
    for (unsigned i = 0; i < all->count; i++)
        needed += all->list[i].role == WK_INOUT ? all->list[i].bytes : 0;
    if (needed > available)
        wm_skip("its buffers need %zu MiB, but the device has %zu", needed >> 20, available >> 20);
}

static void report_rate(const char *column, const char *amount, double ms)
{
    if (wm_has(amount))
        wm_report(column, "%.6g", strtod(wm_text(amount), NULL) / ms / 1e6);
}

void wm_run_point(void)
{
    launcher timed = {.operation = wk_operation_open("")};
    require_memory(timed.operation->operands);
    size_t mark = wm_mark();
    wk_expectations *expected = wk_check(timed.operation);
    wm_release_to(mark);

    wm_restart_watchdog();
    wk_set_constants(timed.operation, (wk_variant){0});
    double ms = wm_measure_ms(prepare(&timed));
    wk_check_later_launch(timed.operation, timed.buffers, expected);
    wm_report("ms", "%.6g", ms);
    report_rate("gbps", "bytes", ms);
    report_rate("gflops", "flops", ms);
}
