/* A module here is a cubin, which nvcc makes in a third of the time of a library with host code. It
 * is loaded through the driver, whose calls return 0 for success, into the runtime's context. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "runners/common/sensor.h"
#include "runners/gpu/resources.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/nvidia/cubin.h"
#include "runners/user_kernel/problem/outputs.h"
#include "runners/user_kernel/requirements.h"

/* CUfunction_attribute */
enum {
    MOST_THREADS = 0,
    STATIC_SHARED = 1,
    LOCAL_BYTES = 3,
    REGISTERS = 4,
    DYNAMIC_SHARED = 8,
    LARGE_CLUSTERS = 14
};
/* CUlaunchAttributeID, and CUresult */
enum { COOPERATIVE = 2, CLUSTER = 4, TOO_MANY_BLOCKS = 720 };

/* CUlaunchAttribute */
typedef struct {
    int id;
    _Alignas(8) unsigned values[16];
} launch_attribute;

/* CUlaunchConfig */
typedef struct {
    unsigned blocks[3], block_size[3], shared_bytes;
    void *stream;
    launch_attribute *attributes;
    unsigned attribute_count;
} launch_config;

static struct {
    int (*describe_error)(int, const char **);
    int (*load)(void **, const void *);
    int (*unload)(void *);
    int (*find_kernel)(void **, void *, const char *);
    int (*find_variable)(uint64_t *, size_t *, void *, const char *);
    int (*get)(int *, int, void *);
    int (*set)(void *, int, int);
    int (*occupancy)(int *, void *, int, size_t);
    int (*launch)(const launch_config *, void *, void **, void **);
    int (*clusters)(int *, void *, const launch_config *);
    int (*upload)(uint64_t, const void *, size_t);
    int (*memory)(size_t *, size_t *);
    int (*host_alloc)(void **, size_t, unsigned);
    int (*host_free)(void *);
} driver;

struct wk_loaded {
    const char *path;
    void *image, *module, *kernel;
    wm_grid_3d grid;
    launch_config config;
    launch_attribute attributes[2];
};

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
                                 {"cuLaunchKernelEx", &driver.launch},
                                 {"cuOccupancyMaxActiveClusters", &driver.clusters},
                                 {"cuMemcpyHtoD_v2", &driver.upload},
                                 {"cuMemGetInfo_v2", &driver.memory},
                                 {"cuMemHostAlloc", &driver.host_alloc},
                                 {"cuMemFreeHost", &driver.host_free}};
    if (driver.host_free)
        return;
    if (!wm_bind(libraries, symbols, sizeof symbols / sizeof *symbols))
        wm_crash("cannot open the driver's library, libcuda.so.1");
    wm_device_wait(); /* makes the runtime's context current */
}

static void check(int error, const char *doing)
{
    const char *cause = "an unknown error";
    if (error != 0) {
        driver.describe_error(error, &cause);
        wm_crash("%s: %s", doing, cause);
    }
}

static int attribute(const wk_loaded *loaded, int which)
{
    int value = 0;
    check(driver.get(&value, which, loaded->kernel), "reading the kernel's attributes");
    return value;
}

static const char *name_behind(const wk_loaded *loaded, const char *pointer)
{
    const char *name = wk_symbol_behind(loaded->image, pointer);
    if (!name)
        wm_crash("%s does not say what %s points to", loaded->path, pointer);
    return name;
}

static void unload(void *loaded)
{
    driver.unload(loaded);
}

wk_loaded *wk_load(const char *path, wm_grid_3d shape)
{
    wk_loaded *loaded = wm_host_alloc(sizeof *loaded);
    *loaded = (wk_loaded){.path = path, .image = wk_read_file(path, &(size_t){0}), .grid = shape};
    open_driver();
    check(driver.load(&loaded->module, loaded->image), "loading the kernel");
    wm_defer(unload, loaded->module);
    check(driver.find_kernel(&loaded->kernel, loaded->module, name_behind(loaded, "wk_kernel")),
          "finding the kernel");
    wk_require_threads(shape, attribute(loaded, MOST_THREADS), attribute(loaded, REGISTERS));
    wk_require_shared((size_t)attribute(loaded, STATIC_SHARED) + shape.shared_bytes);
    if (shape.shared_bytes > 0)
        check(driver.set(loaded->kernel, DYNAMIC_SHARED, (int)shape.shared_bytes),
              "asking for shared memory");
    driver.set(loaded->kernel, LARGE_CLUSTERS, 1); /* fails on a card that has no clusters */
    loaded->config = (launch_config){.shared_bytes = (unsigned)shape.shared_bytes,
                                     .attributes = loaded->attributes};
    memcpy(loaded->config.blocks, shape.blocks, sizeof shape.blocks);
    memcpy(loaded->config.block_size, shape.block_size, sizeof shape.block_size);
    if (!shape.independent)
        loaded->attributes[loaded->config.attribute_count++] = (launch_attribute){COOPERATIVE, {1}};
    return loaded;
}

void wk_set_cluster(wk_loaded *loaded, const unsigned blocks[3])
{
    int fitting = 0;
    loaded->attributes[loaded->config.attribute_count++] =
        (launch_attribute){CLUSTER, {blocks[0], blocks[1], blocks[2]}};
    if (driver.clusters(&fitting, loaded->kernel, &loaded->config) != 0 || fitting == 0)
        wm_skip("the device has no room for a cluster of %u x %u x %u of its blocks", blocks[0],
                blocks[1], blocks[2]);
}

void wk_set_constant(wk_loaded *loaded, unsigned place, const void *content, size_t bytes)
{
    char pointer[32];
    uint64_t address;
    size_t room;
    snprintf(pointer, sizeof pointer, "wk_constant_%u", place);
    check(driver.find_variable(&address, &room, loaded->module, name_behind(loaded, pointer)),
          "finding a constant");
    check(driver.upload(address, content, bytes), "setting a constant");
}

void wk_launch(wk_loaded *loaded, void **arguments)
{
    int error = driver.launch(&loaded->config, loaded->kernel, arguments, NULL);
    if (error == TOO_MANY_BLOCKS)
        wm_skip("its blocks cannot all be resident, as a cooperative launch needs");
    check(error, "launching the kernel");
}

void wk_report_resources(wk_loaded *loaded)
{
    int blocks = 0;
    unsigned threads = wk_block_size(loaded->grid);
    check(driver.occupancy(&blocks, loaded->kernel, (int)threads, loaded->grid.shared_bytes),
          "reading the kernel's occupancy");
    wm_report_resources((wm_resources){
        .registers = attribute(loaded, REGISTERS),
        .local_bytes = (size_t)attribute(loaded, LOCAL_BYTES),
        .shared_bytes = (size_t)attribute(loaded, STATIC_SHARED) + loaded->grid.shared_bytes,
        .block_size = threads,
        .blocks_per_unit = blocks,
    });
}

bool wk_shares_host_memory(void)
{
    return false;
}

size_t wk_free_bytes(void)
{
    size_t available, total;
    open_driver();
    check(driver.memory(&available, &total), "asking for the free memory");
    return available;
}

void *wk_transfer_alloc(size_t bytes)
{
    void *memory;
    open_driver();
    return driver.host_alloc(&memory, bytes, 0) == 0 ? memory : NULL;
}

void wk_transfer_free(void *memory)
{
    driver.host_free(memory);
}
