wmg_banner
#include "templates/user_kernel/harness/scan.h"
#include "templates/user_kernel/harness/tools.h"

WM_EXPORT void wm_module(wk_tools *tools)
{
    tools->hold = WM_ENTRY_OF(wk_hold);
    tools->make = WM_ENTRY_OF(wk_make);
    tools->scan = WM_ENTRY_OF(wk_scan);
    tools->sweep = WM_ENTRY_OF(wk_sweep);
}
