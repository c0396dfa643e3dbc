/* A module here is a shared library, whose kernel the HIP runtime knows by its host address. */
#include <string.h>

#include "runners/gpu/hip.h"
#include "runners/gpu/resources.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/requirements.h"
#include "templates/user_kernel/module.h"

struct wk_loaded {
    wk_module module;
    const void *kernel;
    wm_grid_3d grid;
};

wk_loaded *wk_load(const char *path, wm_grid_3d shape)
{
    hipFuncAttributes attributes;
    wk_loaded *loaded = wm_host_alloc(sizeof *loaded);
    wm_load_module_at(path, &loaded->module);
    memcpy(&loaded->kernel, &loaded->module.kernel, sizeof loaded->kernel);
    wm_check_call(hipFuncGetAttributes(&attributes, loaded->kernel),
                  "reading the kernel's attributes");
    loaded->grid = shape;
    wk_require_threads(shape, attributes.maxThreadsPerBlock, attributes.numRegs);
    wk_require_shared(attributes.sharedSizeBytes + shape.shared_bytes);
    return loaded;
}

void wk_set_constant(wk_loaded *loaded, unsigned place, const void *content, size_t bytes)
{
    wm_check_call(hipMemcpyToSymbol(loaded->module.constants[place], content, bytes, 0,
                                    hipMemcpyHostToDevice),
                  "setting a constant");
}

void wk_launch(wk_loaded *loaded, void **arguments)
{
    wm_grid_3d grid = loaded->grid;
    dim3 blocks = {grid.blocks[0], grid.blocks[1], grid.blocks[2]};
    dim3 threads = {grid.block_size[0], grid.block_size[1], grid.block_size[2]};
    hipError_t error =
        grid.independent
            ? hipLaunchKernel(loaded->kernel, blocks, threads, arguments, grid.shared_bytes, NULL)
            : hipLaunchCooperativeKernel(loaded->kernel, blocks, threads, arguments,
                                         (unsigned)grid.shared_bytes, NULL);
    if (error == hipErrorCooperativeLaunchTooLarge)
        wm_skip("its blocks cannot all be resident, as a cooperative launch needs");
    wm_check_call(error, "launching the kernel");
}

void wk_report_resources(wk_loaded *loaded)
{
    wm_report_resources(
        wm_resources_of(loaded->kernel, wk_block_size(loaded->grid), loaded->grid.shared_bytes));
}

bool wk_shares_host_memory(void)
{
    return false;
}

size_t wk_free_bytes(void)
{
    size_t available, total;
    wm_check_call(hipMemGetInfo(&available, &total), "asking for the free memory");
    return available;
}

void *wk_transfer_alloc(size_t bytes)
{
    void *memory;
    return hipHostMalloc(&memory, bytes, 0) == hipSuccess ? memory : NULL;
}

void wk_transfer_free(void *memory)
{
    (void)hipHostFree(memory);
}
