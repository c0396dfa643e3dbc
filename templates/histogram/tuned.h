/* Our histogram: exact for every type and range, and bound by memory rather than by arithmetic.
 *
 * This file connects the runner to library/, which is what `make export` ships. */
#include "templates/histogram/library/single.h"
#include "templates/histogram/module.h"

typedef struct {
    const wh_host *host;
    wh_request request;
    wm_stream stream;
} wh_tuned;

static wm_stream wh_default_stream(const wh_host *host)
{
#ifdef WM_PLATFORM_CPU
    wm_cpu_stream *stream = (wm_cpu_stream *)host->host_alloc(sizeof *stream);
    stream->device = host->device;
    stream->launch = host->launch;
    return stream;
#else
    (void)host;
    return 0;
#endif
}

static void wh_report_library(const wh_host *host, const wh_request *request)
{
    wm_limits limits = {host->device->compute_units, host->device->shared_bytes};
    const wh_axis *axis = &request->x;
    wh_bins bins;
    memset(&bins, 0, sizeof bins);
    wh_describe_bins(&bins, axis);
    const char *means = bins.means == WH_PROVEN      ? "formula"
                        : bins.means == WH_CHECKED   ? "checked formula"
                        : axis->spacing == WH_LEVELS ? "levels"
                                                     : "f64 levels";
    size_t samples = request->count * WH_CHANNELS;
    size_t passes = wh_passes_for(axis, samples, &limits, SIZE_MAX);
    host->report("method", "no plan; %s; %s", means,
                 passes == 1                       ? "shared"
                 : passes                          ? "shared in several passes"
                 : wh_cells_for(axis, samples) > 0 ? "many bins, with a guide"
                                                   : "many bins");
}

static void *wh_prepare_tuned(const wh_host *host, const wh_job *job)
{
    wh_tuned *tuned = (wh_tuned *)host->host_alloc(sizeof *tuned);
    tuned->host = host;
    tuned->stream = wh_default_stream(host);
    tuned->request.x = *job->axis;
    tuned->request.count = job->pixels;
    tuned->request.scratch_bytes = wh_scratch_bytes(&tuned->request, tuned->stream);
    tuned->request.scratch = host->device_alloc(tuned->request.scratch_bytes);
    wh_report_library(host, &tuned->request);
    return tuned;
}

static void wh_launch_tuned(void *prepared, const void *samples, uint32_t *counts)
{
    wh_tuned *tuned = (wh_tuned *)prepared;
    tuned->request.x.samples = samples;
    tuned->request.counts = counts;
    int error = wh_run_request(&tuned->request, tuned->stream, wh_launch_single);
    const char *problem = error ? wh_problem(&tuned->request) : NULL;
    if (error)
        tuned->host->crash("the histogram returns error %d: %s", error,
                           problem ? problem : "no launch");
}

WM_EXPORT void wm_module(wh_module *module)
{
    module->prepare = wh_prepare_tuned;
    module->launch = wh_launch_tuned;
    module->plans_nothing = true;
}
