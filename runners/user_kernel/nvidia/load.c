/* A module here is a cubin, which nvcc makes in a third of the time of a library with host code. It
 * is loaded through the driver, whose calls return 0 for success, into the runtime's context. */
#include <stdint.h>
#include <stdio.h>

#include "runners/common/sensor.h"
#include "runners/gpu/resources.h"
#include "runners/user_kernel/files.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/nvidia/cubin.h"
#include "runners/user_kernel/requirements.h"

/* CUfunction_attribute */
enum { MOST_THREADS = 0, STATIC_SHARED = 1, LOCAL_BYTES = 3, REGISTERS = 4, DYNAMIC_SHARED = 8 };

static struct {
    int (*describe_error)(int, const char **);
    int (*load)(void **, const void *);
    int (*unload)(void *);
    int (*find_kernel)(void **, void *, const char *);
    int (*find_variable)(uint64_t *, size_t *, void *, const char *);
    int (*get)(int *, int, void *);
    int (*set)(void *, int, int);
    int (*occupancy)(int *, void *, int, size_t);
    int (*launch)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                  void *, void **, void **);
    int (*upload)(uint64_t, const void *, size_t);
    int (*memory)(size_t *, size_t *);
    int (*host_alloc)(void **, size_t, unsigned);
    int (*host_free)(void *);
} driver;

static const void *image;
static void *module, *kernel;
static wm_grid_3d grid;

static void open_driver(void)
{
    static const char *const libraries[] = {"libcuda.so.1", NULL};
    const wm_symbol symbols[] = {{"cuGetErrorString", &driver.describe_error},
                                 {"cuModuleLoadData", &driver.load},
                                 {"cuModuleUnload", &driver.unload},
                                 {"cuModuleGetFunction", &driver.find_kernel},
                                 {"cuModuleGetGlobal_v2", &driver.find_variable},
                                 {"cuFuncGetAttribute", &driver.get},
                                 {"cuFuncSetAttribute", &driver.set},
                                 {"cuOccupancyMaxActiveBlocksPerMultiprocessor", &driver.occupancy},
                                 {"cuLaunchKernel", &driver.launch},
                                 {"cuMemcpyHtoD_v2", &driver.upload},
                                 {"cuMemGetInfo_v2", &driver.memory},
                                 {"cuMemHostAlloc", &driver.host_alloc},
                                 {"cuMemFreeHost", &driver.host_free}};
    if (!driver.host_free && !wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols))
        wm_crash("cannot open the driver's library, libcuda.so.1");
}

static void check(int error, const char *doing)
{
    const char *cause = "an unknown error";
    if (error != 0) {
        driver.describe_error(error, &cause);
        wm_crash("%s: %s", doing, cause);
    }
}

static int attribute(int which)
{
    int value = 0;
    check(driver.get(&value, which, kernel), "reading the kernel's attributes");
    return value;
}

static const char *name_behind(const char *pointer)
{
    const char *name = wk_symbol_behind(image, pointer);
    if (!name)
        wm_crash("%s does not say what %s points to", wm_text("module"), pointer);
    return name;
}

static void unload(void *loaded)
{
    driver.unload(loaded);
}

void wk_load(wm_grid_3d shape)
{
    size_t bytes;
    open_driver();
    wm_device_wait(); /* makes the runtime's context current */
    image = wk_map(wm_text("module"), &bytes);
    if (!image)
        wm_crash("cannot read %s", wm_text("module"));
    check(driver.load(&module, image), "loading the kernel");
    wm_defer(unload, module);
    check(driver.find_kernel(&kernel, module, name_behind("wk_kernel")), "finding the kernel");
    grid = shape;
    wk_require_threads(shape, attribute(MOST_THREADS), attribute(REGISTERS));
    wk_require_shared((size_t)attribute(STATIC_SHARED) + shape.shared_bytes);
    if (shape.shared_bytes > 0)
        check(driver.set(kernel, DYNAMIC_SHARED, (int)shape.shared_bytes),
              "asking for shared memory");
}

void wk_set_constant(unsigned place, const void *content, size_t bytes)
{
    char pointer[32];
    uint64_t address;
    size_t room;
    snprintf(pointer, sizeof pointer, "wk_constant_%u", place);
    check(driver.find_variable(&address, &room, module, name_behind(pointer)),
          "finding a constant");
    check(driver.upload(address, content, bytes), "setting a constant");
}

void wk_launch(void **arguments)
{
    check(driver.launch(kernel, grid.blocks[0], grid.blocks[1], grid.blocks[2], grid.block_size[0],
                        grid.block_size[1], grid.block_size[2], (unsigned)grid.shared_bytes, NULL,
                        arguments, NULL),
          "launching the kernel");
}

void wk_report_resources(void)
{
    int blocks = 0;
    unsigned threads = wk_block_size(grid);
    check(driver.occupancy(&blocks, kernel, (int)threads, grid.shared_bytes),
          "reading the kernel's occupancy");
    wm_report_resources((wm_resources){
        .registers = attribute(REGISTERS),
        .local_bytes = (size_t)attribute(LOCAL_BYTES),
        .shared_bytes = (size_t)attribute(STATIC_SHARED) + grid.shared_bytes,
        .block_size = threads,
        .blocks_per_unit = blocks,
    });
}

size_t wk_free_bytes(void)
{
    size_t available, total;
    check(driver.memory(&available, &total), "asking for the free memory");
    return available;
}

void *wk_transfer_alloc(size_t bytes)
{
    void *memory;
    return driver.host_alloc(&memory, bytes, 0) == 0 ? memory : NULL;
}

void wk_transfer_free(void *memory)
{
    driver.host_free(memory);
}
