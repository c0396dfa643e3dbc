/* A module here is a shared library of host code, which templates/platform/cuda/ runs on fibers. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runners/cpu/arithmetic.h"
#include "runners/cpu/lanes.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/requirements.h"
#include "templates/user_kernel/module.h"

struct wk_loaded {
    wk_module module;
    wm_grid_3d grid;
};

wk_loaded *wk_load(const char *path, wm_grid_3d shape)
{
    wk_loaded *loaded = wm_host_alloc(sizeof *loaded);
    wm_load_module_at(path, &loaded->module);
    loaded->grid = shape;
    wk_require_shared(shape.shared_bytes);
    wm_take_shared_peak();
    wm_allow_division_by_zero();
    return loaded;
}

void wk_set_constant(wk_loaded *loaded, unsigned place, const void *content, size_t bytes)
{
    memcpy(loaded->module.constants[place], content, bytes);
}

void wk_launch(wk_loaded *loaded, void **arguments)
{
    wm_launch_3d(loaded->module.kernel, loaded->grid, arguments);
}

/* A block's arrays are known only once it has run. */
void wk_report_resources(wk_loaded *loaded)
{
    size_t bytes = wm_take_shared_peak() + loaded->grid.shared_bytes;
    wm_report("shared_bytes", "%zu", bytes);
    wk_require_shared(bytes);
}

bool wk_shares_host_memory(void)
{
    return true;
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
