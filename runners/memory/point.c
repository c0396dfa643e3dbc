/* One point of the memory family. */
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/memory/check.h"
#include "templates/memory/module.h"
#include "runners/streaming/host_work.h"
#include "runners/streaming/rotation.h"
#include "runners/streaming/timing.h"

/* The runtime's copy has no tiles, but its output is checked in pieces of this many elements. */
enum { COPY_TILE = 4096 };

typedef struct {
    wm_kernel kernel; /* NULL for the runtime's copy */
    wm_grid grid;
    size_t count, bytes;
    wm_rotation input, output, sums;
} launcher;

static wk_operation operation_of_point(void)
{
    static const char *const NAMES[] = {
        [WK_COPY] = "none",
        [WK_SCAN] = "block_scan",
        [WK_PRODUCTS] = "custom",
        [WK_ADD_APART] = "atomics_no_collision",
        [WK_ADD_BY_LANE] = "atomics_inter_warp_collision",
        [WK_ADD_IN_FIRST_TILE] = "atomics_inter_block_collision",
    };
    for (wk_operation operation = WK_COPY; operation <= WK_ADD_IN_FIRST_TILE; operation++)
        if (wm_is("operation", NAMES[operation]))
            return operation;
    wm_crash("operation=%s is unknown", wm_text("operation"));
}

static wk_shape shape_of_point(const wk_module *module)
{
    if (module->shape_count == 0)
        return (wk_shape){.block_size = COPY_TILE};
    for (unsigned i = 0; i < module->shape_count; i++) {
        wk_shape shape = module->shapes[i];
        if (shape.block_size != wm_number("block_size"))
            continue;
        if (shape.shared_bytes > wm_device()->shared_bytes)
            wm_skip("the tile needs %zu bytes of shared memory, and a block can have %zu",
                    shape.shared_bytes, wm_device()->shared_bytes);
        return shape;
    }
    wm_crash("the source has no kernel for block_size=%s", wm_text("block_size"));
}

static void launch(void *context, size_t turn)
{
    const launcher *self = context;
    wk_args args = {wm_copy_for(&self->input, turn), wm_copy_for(&self->output, turn),
                    wm_copy_for(&self->sums, turn), self->count};
    if (self->kernel)
        wm_launch(self->kernel, self->grid, &args);
    else
        wm_device_copy(args.output, args.input, self->bytes);
}

void wm_run_point(void)
{
    wk_module module = {0};
    wm_load_module(&module);
    wk_shape shape = shape_of_point(&module);
    wk_problem problem = {
        .type = wm_type_of_point(),
        .operation = operation_of_point(),
        .striped = module.striped,
        .block_size = shape.block_size,
        .items = wm_number_or("items_per_thread", 1),
        .wave_size = wm_device()->wave_size,
    };
    problem.count = wm_number("bytes") / problem.type.bytes;
    problem.tile = problem.block_size * problem.items;
    problem.tiles = (problem.count - 1) / problem.tile + 1;
    if (problem.tiles > INT32_MAX)
        wm_skip("%zu tiles are more blocks than a launch can have", problem.tiles);
    size_t bytes = problem.count * problem.type.bytes, guarded = bytes + WK_GUARD_BYTES;
    size_t sum_bytes =
        problem.operation >= WK_ADD_APART ? problem.tiles * problem.tile * problem.type.bytes : 0;

    problem.input = wm_staging(WM_STAGED_INPUT, bytes);
    problem.found = wm_staging(WM_STAGED_OUTPUT, sum_bytes > guarded ? sum_bytes : guarded);
    wk_make_input(&problem);
    size_t copies = wm_cold_copies(bytes);
    launcher work = {
        .kernel = shape.kernel,
        .grid = {(unsigned)problem.tiles, shape.block_size, shape.shared_bytes, true},
        .count = problem.count,
        .bytes = bytes,
        .input = wm_rotation_new(copies, bytes, problem.input),
        .output = wm_rotation_new(copies, guarded, NULL),
        .sums = wm_rotation_new(sum_bytes ? wm_cold_copies(sum_bytes) : 1, sum_bytes, NULL),
    };

    wm_device_fill(work.output.first, WK_POISON, guarded);
    launch(&work, 0);
    wm_download(problem.found, work.output.first, guarded);
    wk_check_output(&problem);
    if (sum_bytes) {
        wm_download(problem.found, work.sums.first, sum_bytes);
        wk_check_sums(&problem);
    }
    wm_measure_bandwidth(launch, &work, 2 * (double)bytes);
}
