/* A module here is a shared library of host code, which templates/platform/cuda/ runs on fibers. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runners/cpu/lanes.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/requirements.h"
#include "templates/user_kernel/module.h"

static wk_module module;
static wm_grid_3d grid;

void wk_load(wm_grid_3d shape)
{
    wm_load_module(&module);
    grid = shape;
    wk_require_shared(shape.shared_bytes);
    wm_take_shared_peak();
}

void wk_set_constant(unsigned place, const void *content, size_t bytes)
{
    memcpy(module.constants[place], content, bytes);
}

void wk_launch(void **arguments)
{
    wm_launch_3d(module.kernel, grid, arguments);
}

/* A block's arrays are known only once it has run. */
void wk_report_resources(void)
{
    size_t bytes = wm_take_shared_peak() + grid.shared_bytes;
    wm_report("shared_bytes", "%zu", bytes);
    wk_require_shared(bytes);
}

/* A buffer is also held on the host, as its content and its expected content. */
size_t wk_free_bytes(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
}

void *wk_transfer_alloc(size_t bytes)
{
    return malloc(bytes);
}

void wk_transfer_free(void *memory)
{
    free(memory);
}
