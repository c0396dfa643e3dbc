/* From CUDA 12.5 on, an event can stand for all streams of a context, and hold them all up. */
#include "runners/common/sensor.h"
#include "runners/gpu/hip.h"
#include "runners/user_kernel/loaded.h"

static struct {
    int (*context)(void **);
    int (*record)(void *, cudaEvent_t);
    int (*wait)(void *, cudaEvent_t);
} driver;

bool wk_order_streams(void)
{
    static const char *const libraries[] = {"libcuda.so.1", NULL};
    const wm_symbol symbols[] = {{"cuCtxGetCurrent", &driver.context},
                                 {"cuCtxRecordEvent", &driver.record},
                                 {"cuCtxWaitEvent", &driver.wait}};
    static bool is_opened;
    static void *context;
    static cudaEvent_t event;
    if (!is_opened && wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols)) {
        driver.context(&context);
        wm_check_call(cudaEventCreateWithFlags(&event, cudaEventDisableTiming),
                      "creating an event");
    }
    is_opened = true;
    return context && driver.record(context, event) == 0 && driver.wait(context, event) == 0;
}
