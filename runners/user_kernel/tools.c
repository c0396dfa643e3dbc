#include "runners/user_kernel/tools.h"

#include <stdatomic.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/user_kernel/loaded.h"
#include "templates/user_kernel/module.h"

enum { BLOCKS_PER_UNIT = 8 };
static const double MOST_SECONDS = 0.05;

static wk_tools tools;
static wk_gate *gate;
static uint64_t turn, last_given_up;

bool wk_has_tools(void)
{
    if (!gate && wm_has("tools.module")) {
        wm_load_module_at(wm_text("tools.module"), &tools);
        if (!(gate = wk_transfer_alloc(sizeof *gate)))
            wm_crash("the host is out of memory");
        gate->opened = gate->given_up = 0;
    }
    return gate != NULL;
}

void wk_gate_close(void)
{
    wk_hold_args args = {gate, ++turn, (uint64_t)(MOST_SECONDS * wm_device()->tick_hz)};
    wm_launch(tools.hold, (wm_grid){.blocks = 1, .block_size = 1}, &args);
}

void wk_gate_open(void)
{
    /* Orders the host's queueing of the sample before the store that lets the device start it. */
    atomic_thread_fence(memory_order_seq_cst);
    gate->opened = turn;
}

bool wk_gate_gave_way(void)
{
    bool gave_way = gate->given_up != last_given_up;
    last_given_up = gate->given_up;
    return gave_way;
}

static wm_grid whole_device(void)
{
    return (wm_grid){.blocks = BLOCKS_PER_UNIT * wm_device()->compute_units,
                     .block_size = WK_TOOL_THREADS};
}

void wk_make_on_device(wk_make_args args)
{
    wm_launch(tools.make, whole_device(), &args);
}

wk_scan_outcome wk_scan_on_device(wk_scan_args args)
{
    wk_scan_outcome outcome;
    size_t mark = wm_mark();
    args.outcome = wm_device_alloc(sizeof outcome);
    wm_launch(tools.scan, whole_device(), &args);
    wm_download(&outcome, args.outcome, sizeof outcome);
    wm_release_to(mark);
    return outcome;
}

void wk_sweep_cache(char *zeros, size_t bytes)
{
    if (wk_has_tools())
        wm_launch(tools.sweep, whole_device(), &(wk_sweep_args){zeros, bytes});
    else
        wm_device_fill(zeros, 0, bytes);
}
