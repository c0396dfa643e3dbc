/* The runtime's device-to-device copy, which the runner calls when a source offers no kernel. */
#include "templates/memory/module.h"
#include "templates/platform/device.h"

WM_EXPORT void wm_module(wk_module *module)
{
    module->shape_count = 0;
}
