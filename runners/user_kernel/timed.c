#include "runners/user_kernel/timed.h"

#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/streaming/rotation.h"
#include "runners/streaming/timing.h"
#include "runners/user_kernel/check.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/tools.h"

enum { MAX_WARM_COPIES = 256, MOST_HOST_CALLS = 32, COPY_ROUNDS = 5 };

typedef struct {
    wk_operation *operation;
    wm_rotation rotations[WK_MAX_OPERANDS];
    char *originals[WK_MAX_OPERANDS]; /* of the inout buffers, with as many copies */
    char *buffers[WK_MAX_OPERANDS];   /* of the last launch */
    char *evictor;                    /* as large as the cache twice; NULL if that is to be warm */
    bool is_gated;
    bool waits; /* the host had to wait for the device, to see the end of other streams' work */
} stage;

/* Work on a stream of the launcher's own must lie between the events, and not overlap the next call's. */
static void order_streams(stage *self)
{
    if ((!wk_order_streams || !wk_order_streams()) && self->operation->launcher->makes_streams) {
        wm_device_wait();
        self->waits = true;
    }
}

static void launch(void *context, size_t turn)
{
    stage *self = context;
    for (unsigned i = 0; i < self->operation->operands->count; i++)
        if (self->rotations[i].first)
            self->buffers[i] = wm_copy_for(&self->rotations[i], turn);
    wk_launch_on(self->operation, self->buffers);
    if (self->operation->launcher && self->operation->launcher->makes_streams)
        order_streams(self);
}

static void around_sample(void *context, wm_moment moment)
{
    stage *self = context;
    const wk_launcher *launcher = self->operation->launcher;
    if (self->is_gated && moment == WM_BEFORE_START)
        wk_gate_close();
    else if (self->is_gated && moment == WM_AFTER_END)
        wk_gate_open();
    else if (launcher &&
             (moment == WM_AFTER_START || (moment == WM_BEFORE_END && !launcher->makes_streams)))
        order_streams(self);
}

static void restore(void *context)
{
    stage *self = context;
    for (unsigned i = 0; i < self->operation->operands->count; i++) {
        const wm_rotation *rotation = &self->rotations[i];
        size_t bytes =
            (rotation->copies - 1) * rotation->stride + self->operation->operands->list[i].bytes;
        if (self->originals[i])
            wm_device_copy(rotation->first, self->originals[i], bytes);
    }
    if (self->evictor)
        wk_sweep_cache(self->evictor, 2 * wm_last_cache_bytes());
}

static wm_rotation copies_of_noise(size_t copies, const wk_operands *all, const wk_operand *operand)
{
    wm_rotation rotation = wm_rotation_new(copies, operand->bytes, NULL);
    if (wk_has_content(operand)) {
        wk_put_content(rotation.first, all, operand, (wk_variant){0});
        wm_rotation_spread(rotation);
    }
    return rotation;
}

/* Inputs and outputs stay cold by taking turns among copies. An inout buffer has a copy for each
 * launch of a sample. Those are restored before the sample, and then pushed out of the cache. */
static void take_turns(stage *self, wm_timed_work *work)
{
    const wk_operands *all = self->operation->operands;
    bool is_cold = wm_is("cache", "cold");
    size_t copies = is_cold ? wm_cold_copies(all->buffer_bytes) : 1;
    size_t fresh = is_cold ? copies : wm_device()->cache_bytes / 4 / (all->buffer_bytes + 1);
    fresh = fresh < 1 ? 1 : fresh > MAX_WARM_COPIES ? MAX_WARM_COPIES : fresh;
    for (unsigned i = 0; i < all->count; i++) {
        const wk_operand *operand = &all->list[i];
        wm_rotation *rotation = &self->rotations[i];
        if (!wk_is_buffer(operand))
            continue;
        bool is_restored = operand->role == WK_INOUT;
        *rotation = copies_of_noise(is_restored ? fresh : copies, all, operand);
        if (operand->role == WK_OUTPUT)
            wm_device_fill(rotation->first, wk_poison(operand), copies * rotation->stride);
        if (is_restored) {
            self->originals[i] = copies_of_noise(fresh, all, operand).first;
            work->restore = restore;
            work->restored_launches = (unsigned)fresh;
        }
    }
}

/* Each launch has the buffers of the trials, and is a sample of its own if they must be made ready. */
static void stay_in_place(stage *self, wm_timed_work *work)
{
    const wk_operands *all = self->operation->operands;
    *self = (stage){.operation = self->operation};
    work->restore = wm_is("cache", "cold") ? restore : NULL;
    work->restored_launches = 1;
    wk_load_buffers(self->operation, (wk_variant){0});
    for (unsigned i = 0; i < all->count; i++) {
        const wk_operand *operand = &all->list[i];
        if (wk_is_buffer(operand))
            self->rotations[i] = (wm_rotation){self->operation->guarded[i], operand->bytes, 1};
        if (operand->role == WK_INOUT) {
            self->originals[i] = copies_of_noise(1, all, operand).first;
            work->restore = restore;
        }
    }
}

/* A launcher may keep its first call's addresses, as in a texture or a tensor map. With those buffers
 * zeroed, it then gives another result. */
static bool follows_its_buffers(stage *self, wk_expectations *expected)
{
    const wk_operands *all = self->operation->operands;
    for (unsigned i = 0; i < all->count; i++)
        if (wk_is_buffer(&all->list[i]))
            wm_device_fill(self->operation->guarded[i], 0, all->list[i].bytes);
    wm_device_wait();
    launch(self, 0);
    return wk_launch_agrees(self->operation, self->buffers, expected);
}

/* Tries the gate on one launch, after another that may have had to set things up. */
static bool stays_behind_gate(stage *self)
{
    for (size_t turn = 0; turn < 2; turn++) {
        wk_gate_close();
        launch(self, turn);
        wk_gate_open();
        wm_device_wait();
        if (!wk_gate_gave_way())
            return true;
    }
    return false;
}

double wk_time(wk_operation *operation, wk_expectations *expected, size_t mark)
{
    stage self = {.operation = operation};
    wm_timed_work work = {.launch = launch, .context = &self, .around_sample = around_sample};
    if (wm_has("behind_ms"))
        work.behind_ms = strtod(wm_text("behind_ms"), NULL);
    if (operation->launcher)
        work.most_launches = MOST_HOST_CALLS;
    else
        wm_release_to(mark);
    wm_restart_watchdog();
    wk_set_constants(operation, (wk_variant){0});
    mark = wm_mark();
    take_turns(&self, &work);
    if (operation->launcher && !follows_its_buffers(&self, expected)) {
        wm_release_to(mark);
        stay_in_place(&self, &work);
    }
    if (work.restore && wm_is("cache", "cold"))
        self.evictor = wm_device_alloc(2 * wm_last_cache_bytes());
    if (work.restore)
        restore(&self);
    self.is_gated = wk_has_tools() && stays_behind_gate(&self);
    double ms = wm_measure_ms(work);
    wm_device_wait();
    bool is_on_device = self.is_gated && !wk_gate_gave_way() && !self.waits;
    wm_report("timed", "%s", is_on_device ? "device" : "device and host");
    if (!is_on_device && wk_has_tools())
        wm_report("is_host_bound", "1");
    wk_check_later_launch(operation, self.buffers, expected);
    return ms;
}

double wk_copy_rate(void)
{
    static double rate = -1;
    size_t bytes = 4 * wm_last_cache_bytes(), mark = wm_mark();
    if (rate >= 0 || wk_free_bytes() < 4 * bytes)
        return rate < 0 ? 0 : rate;
    char *from = wm_device_alloc(bytes), *to = wm_device_alloc(bytes);
    wm_event *start = wm_event_new(), *end = wm_event_new();
    double ms[COPY_ROUNDS];
    for (size_t round = 0; round < COPY_ROUNDS; round++) {
        wm_device_copy(from, to, bytes); /* keeps the device busy while the rest is queued */
        wm_event_record(start);
        wm_device_copy(to, from, bytes);
        wm_device_copy(from, to, bytes);
        wm_event_record(end);
        ms[round] = wm_event_ms(start, end) / 2;
    }
    wm_release_to(mark);
    return rate = 2 * (double)bytes / wm_median(ms, COPY_ROUNDS) / 1e6;
}
