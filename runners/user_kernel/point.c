/* One point of a user's kernel: the checked launches, the timed ones, and a check of the last of those. */
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/user_kernel/check.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/mirrors.h"
#include "runners/user_kernel/timed.h"
#include "runners/user_kernel/tools.h"

static void require_memory(const wk_operands *all)
{
    size_t needed = all->buffer_bytes, available = wk_free_bytes();
    for (unsigned i = 0; i < all->count; i++)
        needed += all->list[i].role == WK_INOUT ? all->list[i].bytes : 0;
    /* What is kept for later points gives way to one whose own copies may need the room. */
    if (wm_device_free_spares && 2 * needed > available) {
        wk_drop_all_mirrors();
        wm_device_free_spares();
        available = wk_free_bytes();
    }
    if (needed > available)
        wm_skip("its buffers need %zu MiB, but the device has %zu", needed >> 20, available >> 20);
}

static double reported_rate(const char *column, const char *amount, double ms)
{
    double rate = wm_has(amount) ? strtod(wm_text(amount), NULL) / ms / 1e6 : 0;
    if (rate > 0)
        wm_report(column, "%.6g", rate);
    return rate;
}

static double time_of_trial(const wk_operation *operation)
{
    wm_report("samples", "1");
    wm_report("stopped", "far_behind");
    wm_report("timed", "%s", operation->loaded && wk_has_tools() ? "device" : "device and host");
    return operation->trial_ms;
}

void wm_run_point(void)
{
    wk_operation *operation = wk_operation_open("");
    require_memory(operation->operands);
    size_t mark = wm_mark();
    wk_checked checked = wk_check(operation);
    double ms = checked.is_far_behind ? time_of_trial(operation)
                                      : wk_time(operation, checked.expected, mark);
    wm_report("ms", "%.6g", ms);
    reported_rate("gflops", "flops", ms);
    double gbps = reported_rate("gbps", "bytes", ms);
    if (gbps > 0 && !wk_shares_host_memory() && wk_copy_rate() > 0)
        wm_report("copy_pct", "%.1f", 100 * gbps / wk_copy_rate());
}
