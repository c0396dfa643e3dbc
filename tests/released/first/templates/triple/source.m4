wmg_banner
#include "runners/triple/args.h"
#include "templates/platform/device.h"

wmg_constant(«BLOCK_SIZE», «block_size»)

wmg_backend

WM_ENTRY(triple, triple_args);

WM_EXPORT void wm_module(wm_kernel *kernel)
{
    *kernel = WM_ENTRY_OF(triple);
}
