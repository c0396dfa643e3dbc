/* One point of the reduce family.
 *
 * For looking into a fault, `values=1,2,3` reduces those whole numbers in place of the generated
 * ones and reports `results` in place of a time. */
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/reduce/check.h"
#include "templates/reduce/module.h"
#include "runners/streaming/host_work.h"
#include "runners/streaming/rotation.h"
#include "runners/streaming/timing.h"

typedef struct {
    wm_kernel kernel;
    wm_grid grid;
    wr_args args;
    wm_rotation values, results;
} launcher;

static wr_operation operation_of_point(void)
{
    static const char *const NAMES[] = {"add", "min", "max", "and", "or", "xor"};
    for (wr_operation operation = WR_ADD; operation <= WR_XOR; operation++)
        if (wm_is("op", NAMES[operation]))
            return operation;
    wm_crash("op=%s is unknown", wm_text("op"));
}

static uint64_t mask_of_point(unsigned wave_size, uint64_t full)
{
    const char *name = wm_text("mask");
    if (wm_is("mask", "full"))
        return full;
    if (wm_is("mask", "all_but_one"))
        return full - 1;
    if (strncmp(name, "high", 4) == 0) {
        unsigned long lanes = strtoul(name + 4, NULL, 10);
        if (lanes >= wave_size)
            wm_skip("%s needs a wave of more than %lu lanes", name, lanes);
        return full & ~(full >> lanes);
    }
    uint64_t mask = wm_number("lanes");
    if (mask & ~full)
        wm_skip("the mask %s has lanes beyond a wave of %u", wm_text("lanes"), wave_size);
    return mask;
}

static size_t count_of_point(wm_type type)
{
    if (!wm_has("values"))
        return wm_number("bytes") / type.bytes;
    size_t count = 1;
    for (const char *c = wm_text("values"); *c; c++)
        count += *c == ',';
    return count;
}

static void read_values(const wr_problem *problem)
{
    const char *text = wm_text("values");
    for (size_t i = 0; i < problem->count; i++) {
        char *end;
        long long value = strtoll(text, &end, 10);
        if (end == text || (*end && *end != ','))
            wm_crash("values=%s is not a list of whole numbers", wm_text("values"));
        wm_set_item(problem->type, problem->values, i,
                    problem->type.is_float ? wm_bits_of_real(problem->type, (double)value)
                                           : (uint64_t)value);
        text = end + 1;
    }
}

static void report_results(const wr_problem *problem)
{
    char *list = wm_host_alloc(problem->rows * sizeof(wm_item_text) + 2), *end = list;
    for (size_t row = 0; row < problem->rows && wr_lanes_of_row(problem, row); row++)
        end += sprintf(end, ",%s",
                       wm_show(problem->type, wm_item(problem->type, problem->results, row)).text);
    wm_report("results", "%s", list + 1);
}

static void launch(void *context, size_t turn)
{
    launcher *self = context;
    self->args.values = wm_copy_for(&self->values, turn);
    self->args.results = wm_copy_for(&self->results, turn);
    wm_launch(self->kernel, self->grid, &self->args);
}

static launcher launcher_for(const wr_problem *problem, wm_kernel kernel, size_t bytes_read)
{
    size_t bytes = problem->count * problem->type.bytes;
    size_t blocks = (problem->count - 1) / ((size_t)WR_BLOCK_SIZE * WR_ROWS) + 1;
    /* A cache holds whole lines, so even a sparse mask is taken to read an eighth of the values. */
    size_t copies = wm_cold_copies(bytes_read > bytes / 8 ? bytes_read : bytes / 8);
    return (launcher){
        .kernel = kernel,
        .grid = {.blocks = (unsigned)blocks, .block_size = WR_BLOCK_SIZE, .independent = true},
        .args = {.count = problem->count, .mask = problem->mask},
        .values = wm_rotation_new(copies, bytes, problem->values),
        .results = wm_rotation_new(copies, problem->rows * problem->type.bytes, NULL),
    };
}

void wm_run_point(void)
{
    wr_module module = {0};
    wm_load_module(&module);
    wm_type type = wm_type_of_point();
    wr_problem problem = {type, operation_of_point(), .wave_size = wm_device()->wave_size};
    uint64_t full = UINT64_MAX >> (64 - problem.wave_size);
    problem.mask = mask_of_point(problem.wave_size, full);
    wm_kernel kernel = problem.mask == full ? module.whole_waves : module.masked;
    if (!kernel)
        wm_skip("%s takes no lane mask", wm_text("backend"));
    problem.count = count_of_point(type);
    problem.rows = (problem.count - 1) / problem.wave_size + 1;
    size_t lanes = (problem.rows - 1) * (size_t)__builtin_popcountll(problem.mask) +
                   (size_t)__builtin_popcountll(wr_lanes_of_row(&problem, problem.rows - 1));
    if (lanes == 0)
        wm_skip("no lane of the mask gets one of the %zu values", problem.count);

    problem.values = wm_staging(WM_STAGED_INPUT, problem.count * type.bytes);
    problem.results = wm_staging(WM_STAGED_OUTPUT, problem.rows * type.bytes);
    if (wm_has("values"))
        read_values(&problem);
    else
        wr_make_values(&problem);
    launcher work = launcher_for(&problem, kernel, lanes * type.bytes);
    wm_device_fill(work.results.first, WR_POISON, problem.rows * type.bytes);
    launch(&work, 0);
    wm_download(problem.results, work.results.first, problem.rows * type.bytes);
    wr_check_results(&problem);
    if (wm_has("values"))
        report_results(&problem);
    else
        wm_measure_bandwidth(launch, &work, (double)(lanes * type.bytes));
}
