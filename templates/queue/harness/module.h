/* What the runner finds in this source. */
#ifndef WM_HARNESS_MODULE_H
#define WM_HARNESS_MODULE_H

#include "templates/queue/harness/workloads.h"
#include "templates/queue/harness/pattern.h"
#include "templates/queue/harness/fifo.h"
#include "templates/queue/harness/service.h"
#include "templates/queue/harness/trial.h"

WM_EXPORT void wm_module(wm_queue_module *module)
{
    module->bytes = wq_bytes;
    module->init = WM_ENTRY_OF(wm_init);
    module->move = WM_ENTRY_OF(wm_move);
    module->inspect = WM_ENTRY_OF(wm_inspect);
    module->trial = WM_ENTRY_OF(wm_trial);
    module->steady[WM_API_TRY] = WM_ENTRY_OF(wm_steady_try);
    module->pattern[WM_API_TRY] = WM_ENTRY_OF(wm_pattern_try);
    module->fifo = WM_ENTRY_OF(wm_fifo);
#if WQ_HAS_WAIT
    module->steady[WM_API_WAIT] = WM_ENTRY_OF(wm_steady_wait);
    module->pattern[WM_API_WAIT] = WM_ENTRY_OF(wm_pattern_wait);
#endif
#if WQ_HAS_BLOCK
    module->steady[WM_API_BLOCK] = WM_ENTRY_OF(wm_steady_block);
    module->pattern[WM_API_BLOCK] = WM_ENTRY_OF(wm_pattern_block);
#endif
#if WQ_LATENCY
    module->clocked = WM_ENTRY_OF(wm_pattern_clocked);
#endif
}

#endif
