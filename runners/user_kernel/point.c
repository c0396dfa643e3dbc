/* One point of a user's kernel: a checked launch, the timed ones, and a check of the last of those. */
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/rotation.h"
#include "runners/streaming/timing.h"
#include "runners/user_kernel/check.h"
#include "runners/user_kernel/loaded.h"

enum { MAX_WARM_COPIES = 256 };

typedef struct {
    const wk_problem *problem;
    wm_rotation rotations[WK_MAX_ARGUMENTS];
    char *originals[WK_MAX_ARGUMENTS]; /* of the inout buffers, with as many copies */
    char *buffers[WK_MAX_ARGUMENTS];   /* of the last launch */
    char *evictor;                     /* as large as the cache twice; NULL if that is to be warm */
} launcher;

static void launch(void *context, size_t turn)
{
    launcher *self = context;
    for (unsigned i = 0; i < self->problem->arguments.count; i++)
        if (self->rotations[i].first)
            self->buffers[i] = wm_copy_for(&self->rotations[i], turn);
    wk_launch_on(self->problem, self->buffers);
}

static void restore(void *context)
{
    launcher *self = context;
    for (unsigned i = 0; i < self->problem->arguments.count; i++) {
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
    const wk_arguments *all = &self->problem->arguments;
    bool is_cold = wm_is("cache", "cold");
    size_t copies = is_cold ? wm_cold_copies(all->buffer_bytes) : 1;
    size_t fresh = is_cold ? copies : wm_device()->cache_bytes / 4 / (all->buffer_bytes + 1);
    fresh = fresh < 1 ? 1 : fresh > MAX_WARM_COPIES ? MAX_WARM_COPIES : fresh;
    wm_timed_work work = {.launch = launch, .context = self};
    for (unsigned i = 0; i < all->count; i++) {
        const wk_argument *argument = &all->list[i];
        const char *content = self->problem->content[i];
        wm_rotation *rotation = &self->rotations[i];
        if (!wk_is_buffer(argument))
            continue;
        bool is_restored = argument->role == WK_INOUT;
        *rotation = wm_rotation_new(is_restored ? fresh : copies, argument->bytes, content);
        if (argument->role == WK_OUTPUT)
            wm_device_fill(rotation->first, wk_poison(argument), copies * rotation->stride);
        if (is_restored) {
            self->originals[i] = wm_rotation_new(fresh, argument->bytes, content).first;
            work.restore = restore;
            work.restored_launches = (unsigned)fresh;
        }
    }
    if (work.restore && is_cold)
        self->evictor = wm_device_alloc(2 * wm_last_cache_bytes());
    return work;
}

static void read_extents(const char *name, unsigned *extents)
{
    char *rest = (char *)wm_text(name);
    for (size_t i = 0; i < 3; i++)
        extents[i] = (unsigned)strtoul(rest + (i > 0), &rest, 10);
}

static void require_memory(const wk_arguments *all)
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
    wm_grid_3d shape = {.shared_bytes = wm_number("k.shared"), .independent = true};
    read_extents("k.grid", shape.blocks);
    read_extents("k.block", shape.block_size);
    if (wm_has("k.flags"))
        wm_report("kernel_flags", "%s", wm_text("k.flags"));
    wk_load(shape);
    wk_arguments arguments = wk_arguments_of_point();
    require_memory(&arguments);
    launcher timed = {.problem = wk_problem_of_point(&arguments)};
    for (unsigned i = 0; i < arguments.count; i++)
        if (arguments.list[i].role == WK_CONSTANT)
            wk_set_constant(i, timed.problem->content[i], arguments.list[i].bytes);

    wm_report("checked_against", "%s", wm_text("k.against"));
    const char *expected = wk_check_first_launch(timed.problem);
    double ms = wm_measure_ms(prepare(&timed));
    wk_check_later_launch(timed.problem, timed.buffers, expected);
    wm_report("ms", "%.6g", ms);
    report_rate("gbps", "k.bytes", ms);
    report_rate("gflops", "k.flops", ms);
}
