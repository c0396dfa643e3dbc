#include "runners/user_kernel/check.h"

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/compare.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/peers.h"

enum { GUARD_BYTES = 64 * 1024 };

void wk_launch_on(const wk_problem *problem, char *const *buffers)
{
    void *addresses[WK_MAX_ARGUMENTS];
    size_t used = 0;
    for (unsigned i = 0; i < problem->arguments.count; i++) {
        const wk_argument *argument = &problem->arguments.list[i];
        if (argument->role != WK_CONSTANT)
            addresses[used++] = wk_is_buffer(argument) ? (void *)&buffers[i] : problem->content[i];
    }
    wk_launch(addresses);
}

/* Each buffer's guard is its own, and holds finite numbers of every type. So copying one guard
 * into another changes it, and so does arithmetic in place. */
static const char *guard_of(const wk_argument *argument)
{
    static uint64_t words[GUARD_BYTES / sizeof(uint64_t)];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = (wm_noise(i * WK_MAX_ARGUMENTS + argument->place) & 0x0303030303030303u) |
                   0x3C3C3C3C3C3C3C3Cu;
    return (const char *)words;
}

static char *guarded_buffer(const wk_argument *argument, const char *content)
{
    char *buffer = (char *)wm_device_alloc(argument->bytes + 2 * GUARD_BYTES) + GUARD_BYTES;
    const char *guard = guard_of(argument);
    wm_upload(buffer - GUARD_BYTES, guard, GUARD_BYTES);
    wm_upload(buffer + argument->bytes, guard, GUARD_BYTES);
    if (content)
        wm_upload(buffer, content, argument->bytes);
    else
        wm_device_fill(buffer, wk_poison(argument), argument->bytes);
    return buffer;
}

static void check_guards(const wk_argument *argument, const char *buffer)
{
    static char found[GUARD_BYTES];
    const char *guard = guard_of(argument);
    const ptrdiff_t starts[] = {(ptrdiff_t)argument->bytes, -GUARD_BYTES};
    for (size_t side = 0; side < 2; side++) {
        wm_download(found, buffer + starts[side], GUARD_BYTES);
        size_t at = wk_first_change(found, guard, GUARD_BYTES);
        ptrdiff_t size = argument->type.bytes;
        if (at < GUARD_BYTES)
            wm_wrong("it writes out of bounds: item %td of argument %u, which has %zu items",
                     starts[side] / size + (ptrdiff_t)at / size, argument->place, argument->count);
    }
}

static void check_input(const wk_problem *problem, unsigned index, const char *buffer)
{
    const wk_argument *argument = &problem->arguments.list[index];
    wm_download(problem->scratch, buffer, argument->bytes);
    size_t at = wk_first_change(problem->scratch, problem->content[index], argument->bytes);
    if (at < argument->bytes)
        wm_wrong("it changes item %zu of argument %u, an input; declare that with inout()",
                 at / argument->type.bytes, argument->place);
}

static void download_outputs(const wk_problem *problem, char *const *buffers)
{
    for (unsigned i = 0; i < problem->arguments.count; i++) {
        const wk_argument *argument = &problem->arguments.list[i];
        if (argument->is_checked)
            wm_download(problem->found + argument->offset, buffers[i], argument->bytes);
    }
}

/* Poison that agrees with poison proves nothing. */
static void check_written(const wk_problem *problem, const wk_argument *argument)
{
    const char *items = (problem->expected ? problem->expected : problem->found) + argument->offset;
    if (problem->expected) {
        if (!wk_setting(argument, "expected") &&
            wk_find_poison(argument, items, false) == argument->count)
            wm_crash("the reference sets no item of argument %u; if it adds to them, declare that "
                     "with inout()",
                     argument->place);
        return;
    }
    /* Narrow integers equal the poison by chance. */
    bool is_telling = argument->type.is_float || argument->type.bytes >= 4;
    size_t index = wk_find_poison(argument, items, is_telling);
    if (is_telling == (index < argument->count))
        wm_wrong("item %zu of argument %u is unwritten; if that is meant, declare it with inout()",
                 is_telling ? index : 0, argument->place);
}

const char *wk_check_first_launch(const wk_problem *problem)
{
    const wk_arguments *all = &problem->arguments;
    char *buffers[WK_MAX_ARGUMENTS] = {0};
    size_t mark = wm_mark();
    for (unsigned i = 0; i < all->count; i++)
        if (wk_is_buffer(&all->list[i]))
            buffers[i] = guarded_buffer(&all->list[i], problem->content[i]);
    wk_launch_on(problem, buffers);
    wm_device_wait();
    wk_report_resources();
    for (unsigned i = 0; i < all->count; i++)
        if (buffers[i])
            check_guards(&all->list[i], buffers[i]);
    download_outputs(problem, buffers);
    for (unsigned i = 0; i < all->count; i++) {
        if (all->list[i].role == WK_INPUT)
            check_input(problem, i, buffers[i]);
        else if (all->list[i].role == WK_OUTPUT && all->list[i].is_checked)
            check_written(problem, &all->list[i]);
    }
    wm_release_to(mark);
    if (!problem->expected)
        return wk_join_peers(problem);
    wk_difference difference;
    if (!wk_outputs_agree(all, problem->found, problem->expected, &difference))
        wm_wrong("%s", difference.text);
    return problem->expected;
}

void wk_check_later_launch(const wk_problem *problem, char *const *buffers, const char *expected)
{
    wk_difference difference;
    download_outputs(problem, buffers);
    if (!wk_outputs_agree(&problem->arguments, problem->found, expected, &difference))
        wm_wrong("the first launch is right, but in a later one %s; is there a race, or does it "
                 "read an output?",
                 difference.text);
}
