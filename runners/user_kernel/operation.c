#include "runners/user_kernel/operation.h"

#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/tools.h"

enum { GUARD_BYTES = 64 * 1024, GRAIN = 4 << 20 };

static unsigned extent(const char *prefix, const char *name, size_t direction)
{
    return (unsigned)strtoul(wk_setting("%s%s.%c", prefix, name, "xyz"[direction]), NULL, 10);
}

static wk_loaded *load_kernel(const char *prefix)
{
    wm_grid_3d shape = {.shared_bytes = strtoull(wk_setting("%sshared", prefix), NULL, 10),
                        .independent = !wk_setting("%scooperative", prefix)};
    unsigned cluster[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        shape.blocks[i] = extent(prefix, "grid", i);
        shape.block_size[i] = extent(prefix, "block", i);
        cluster[i] = wk_setting("%scluster.x", prefix) ? extent(prefix, "cluster", i) : 0;
    }
    wk_loaded *loaded = wk_load(wk_setting("%smodule", prefix), shape);
    if (cluster[0] && wk_set_cluster)
        wk_set_cluster(loaded, cluster);
    return loaded;
}

wk_operation *wk_operation_open(const char *prefix)
{
    wk_operation *operation = wm_host_alloc(sizeof *operation);
    if (wk_setting("%shost", prefix))
        operation->launcher = wk_launcher_load(wk_setting("%smodule", prefix));
    else
        operation->loaded = load_kernel(prefix);
    operation->operands = wk_operands_of(prefix);
    operation->call = wk_call_new(operation->operands, false);
    return operation;
}

void wk_set_constants(const wk_operation *operation, wk_variant variant)
{
    const wk_operands *all = operation->operands;
    for (const wk_operand *operand = all->list; operand < all->list + all->count; operand++) {
        if (operand->role != WK_CONSTANT)
            continue;
        const char *content = wk_content(all, operand, variant);
        if (operation->launcher)
            wk_launcher_set_constant(operation->launcher, operand->place - 1, content,
                                     operand->bytes);
        else
            wk_set_constant(operation->loaded, operand->place - 1, content, operand->bytes);
    }
}

void wk_launch_on(const wk_operation *operation, char *const *buffers)
{
    for (unsigned i = 0; i < operation->operands->count; i++)
        if (wk_is_buffer(&operation->operands->list[i]))
            wk_pass_buffer(operation->call, i, buffers[i]);
    if (operation->launcher)
        wk_launcher_call(operation->launcher, operation->call->addresses);
    else
        wk_launch(operation->loaded, operation->call->addresses);
}

/* Each buffer's guard is its own, and holds finite numbers of every type. So copying one guard
 * into another changes it, and so does arithmetic in place. */
static const char *guard_of(unsigned index)
{
    static uint64_t guards[WK_MAX_OPERANDS][GUARD_BYTES / sizeof(uint64_t)];
    uint64_t *words = guards[index];
    for (size_t i = 0, count = words[0] ? 0 : sizeof *guards / sizeof *words; i < count; i++)
        words[i] =
            (wm_noise(i * WK_MAX_OPERANDS + index) & 0x0303030303030303u) | 0x3C3C3C3C3C3C3C3Cu;
    return (const char *)words;
}

static void forget_guarded(void *operation)
{
    ((wk_operation *)operation)->has_guarded = false;
}

static void make_guarded(wk_operation *operation)
{
    for (unsigned i = 0; i < operation->operands->count; i++) {
        const wk_operand *operand = &operation->operands->list[i];
        if (!wk_is_buffer(operand))
            continue;
        char *buffer = (char *)wm_device_alloc(operand->bytes + 2 * GUARD_BYTES) + GUARD_BYTES;
        const char *guard = guard_of(i);
        wm_upload(buffer - GUARD_BYTES, guard, GUARD_BYTES);
        wm_upload(buffer + operand->bytes, guard, GUARD_BYTES);
        operation->guarded[i] = buffer;
    }
    operation->has_guarded = true;
    wm_defer(forget_guarded, operation);
}

static size_t compare_slice(const void *context, size_t first, size_t end)
{
    const char *const *pair = context;
    if (memcmp(pair[0] + first, pair[1] + first, end - first) == 0)
        return end;
    while (pair[0][first] == pair[1][first])
        first++;
    return first;
}

/* The first byte at which the device's differ from the host's; else `bytes`. */
static size_t first_change(const char *on_device, const char *on_host, size_t bytes)
{
    char *found = wk_room(bytes);
    wm_download(found, on_device, bytes);
    return wm_in_slices(compare_slice, (const char *[]){found, on_host}, bytes, GRAIN);
}

static void check_guards(const wk_operation *operation, unsigned index)
{
    const wk_operand *operand = &operation->operands->list[index];
    const char *guard = guard_of(index);
    const ptrdiff_t starts[] = {(ptrdiff_t)operand->bytes, -GUARD_BYTES},
                    size = operand->type.bytes;
    for (size_t side = 0; side < 2; side++) {
        size_t at = first_change(operation->guarded[index] + starts[side], guard, GUARD_BYTES);
        if (at < GUARD_BYTES)
            wm_wrong("it writes out of bounds: item %td of %s, which has %zu items",
                     starts[side] / size + (ptrdiff_t)at / size, wk_name_of(operand).text,
                     operand->count);
    }
}

static void check_input(const wk_operation *operation, unsigned index)
{
    const wk_operand *operand = &operation->operands->list[index];
    wk_scan_args scan = {operation->guarded[index],
                         wk_content_on_device(operation->operands, operand, (wk_variant){0}),
                         .count = operand->bytes, .item_bytes = 1};
    if (scan.expected && !wk_scan_on_device(scan).has_doubt)
        return;
    const char *content = wk_content(operation->operands, operand, (wk_variant){0});
    size_t at = first_change(operation->guarded[index], content, operand->bytes);
    if (at < operand->bytes)
        wm_wrong("it changes item %zu of %s, an input; declare that with inout()",
                 at / operand->type.bytes, wk_name_of(operand).text);
}

static void load_buffer(const wk_operation *operation, unsigned index, wk_variant variant)
{
    const wk_operand *operand = &operation->operands->list[index];
    char *buffer = operation->guarded[index];
    if (operand->role == WK_OUTPUT)
        wm_device_fill(buffer, wk_poison(operand), operand->bytes);
    else if (wk_is_zeroed(operand))
        wm_device_fill(buffer, 0, operand->bytes);
    else
        wk_put_content(buffer, operation->operands, operand, variant);
}

void wk_load_buffers(wk_operation *operation, wk_variant variant)
{
    if (!operation->has_guarded)
        make_guarded(operation);
    for (unsigned i = 0; i < operation->operands->count; i++)
        if (wk_is_buffer(&operation->operands->list[i]))
            load_buffer(operation, i, variant);
    wk_set_constants(operation, variant);
    if (operation->launcher)
        wm_device_wait(); /* its streams may not wait for ours */
}

/* A launcher may wait for the device, which a closed gate would hold up. */
static double timed_launch(wk_operation *operation)
{
    bool is_gated = wk_has_tools() && !operation->launcher;
    wm_event *start = wm_event_new(), *end = wm_event_new();
    if (is_gated)
        wk_gate_close();
    wm_event_record(start);
    wk_launch_on(operation, operation->guarded);
    if (operation->launcher && operation->launcher->makes_streams)
        wm_device_wait();
    wm_event_record(end);
    if (is_gated)
        wk_gate_open();
    double ms = wm_event_ms(start, end);
    if (is_gated)
        wk_gate_gave_way();
    return ms;
}

wk_found wk_try(wk_operation *operation, wk_variant variant)
{
    const wk_operands *all = operation->operands;
    wm_restart_watchdog();
    wk_load_buffers(operation, variant);
    if (operation->times_trials)
        operation->trial_ms = timed_launch(operation);
    else
        wk_launch_on(operation, operation->guarded);
    wm_device_wait();
    for (unsigned i = 0; i < all->count; i++)
        if (wk_is_buffer(&all->list[i]))
            check_guards(operation, i);
    for (unsigned i = 0; i < all->count && variant.set == WK_NOISE && variant.round == 0; i++)
        if (all->list[i].role == WK_INPUT)
            check_input(operation, i);
    return (wk_found){all, operation->guarded, NULL};
}

void wk_require_sound_inputs(const wk_operation *operation, wk_set set)
{
    const wk_operands *all = operation->operands;
    for (const wk_operand *operand = all->list; operand < all->list + all->count; operand++) {
        wk_variant variant = {set, 0};
        const char *mirror =
            wk_has_content(operand) ? wk_content_on_device(all, operand, variant) : NULL;
        if (mirror && first_change(mirror, wk_content(all, operand, variant), operand->bytes) <
                          operand->bytes) {
            fputs("wavemill: inputs that were kept on the device have changed; the rest of this "
                  "run keeps none\n",
                  stderr);
            wm_report("retry_with", "without_mirrors=1");
            wm_crash("a kernel has overwritten the inputs that were kept on the device");
        }
    }
}
