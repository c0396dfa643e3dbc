/* From CUDA 12.5 on, an event can stand for all streams of a context, and hold them all up. */
#include "runners/common/sensor.h"
#include "runners/gpu/hip.h"
#include "runners/user_kernel/loaded.h"

static struct {
    int (*context)(void **);
    int (*record)(void *, hipEvent_t);
    int (*wait)(void *, hipEvent_t);
} driver;

bool wk_order_streams(void)
{
    static const char *const libraries[] = {"libcuda.so.1", NULL};
    const wm_symbol symbols[] = {{"cuCtxGetCurrent", &driver.context},
                                 {"cuCtxRecordEvent", &driver.record},
                                 {"cuCtxWaitEvent", &driver.wait}};
    static bool is_opened;
    static void *context;
    static hipEvent_t event;
    if (!is_opened && wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols)) {
        driver.context(&context);
        wm_check_call(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
    }
    is_opened = true;
    return context && driver.record(context, event) == 0 && driver.wait(context, event) == 0;
}
