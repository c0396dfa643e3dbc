/* A module here is a shared library, whose kernel the HIP runtime knows by its host address. */
#include <string.h>

#include "runners/gpu/hip.h"
#include "runners/gpu/resources.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/requirements.h"
#include "templates/user_kernel/module.h"

static wk_module module;
static const void *kernel;
static hipFuncAttributes attributes;
static wm_grid_3d grid;

void wk_load(wm_grid_3d shape)
{
    wm_load_module(&module);
    memcpy(&kernel, &module.kernel, sizeof kernel);
    wm_check_call(hipFuncGetAttributes(&attributes, kernel), "reading the kernel's attributes");
    grid = shape;
    wk_require_threads(shape, attributes.maxThreadsPerBlock, attributes.numRegs);
    wk_require_shared(attributes.sharedSizeBytes + shape.shared_bytes);
}

void wk_set_constant(unsigned place, const void *content, size_t bytes)
{
    wm_check_call(
        hipMemcpyToSymbol(module.constants[place], content, bytes, 0, hipMemcpyHostToDevice),
        "setting a constant");
}

void wk_launch(void **arguments)
{
    dim3 blocks = {grid.blocks[0], grid.blocks[1], grid.blocks[2]};
    dim3 threads = {grid.block_size[0], grid.block_size[1], grid.block_size[2]};
    wm_check_call(hipLaunchKernel(kernel, blocks, threads, arguments, grid.shared_bytes, NULL),
                  "launching the kernel");
}

void wk_report_resources(void)
{
    wm_report_resources(wm_resources_of(kernel, wk_block_size(grid), grid.shared_bytes));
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
