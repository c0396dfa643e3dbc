/* The adapter to cub::DeviceHistogram and rocPRIM's histograms, with their own tuning. They get the
 * samples' own type, and levels of a wider one only where the bounds may need it. */
#include "templates/histogram/module.h"
#include "templates/histogram/parts/standalone.h"
#include "templates/types/native.h"

#ifdef WM_PLATFORM_AMD
#include <iostream> /* which rocPRIM 5 uses without including it */
#include <rocprim/device/device_histogram.hpp>
#define WH_LIBRARY "rocPRIM"
#else
#include <cub/device/device_histogram.cuh>
#define WH_LIBRARY "CUB"
#endif

using wh_wide_level =
    std::conditional_t<WT_FLOAT, wt_value, std::conditional_t<(WT_BYTES < 4), int, wt_native>>;
/* With 16-bit levels the libraries divide in 32 bits rather than 64. */
using wh_narrow_level = std::conditional_t<WT_BYTES == 2 && !WT_FLOAT, wt_native, wh_wide_level>;

struct wh_plan {
    const wh_host *host;
    const wh_job *job;
    /* Returns the library's error, or NULL. Without scratch memory it only says how much it needs. */
    const char *(*call)(wh_plan *plan, const wt_native *samples, uint32_t *counts);
    void *levels; /* on the device; NULL for even bins */
    void *scratch;
    size_t scratch_bytes;
};

#if defined(WM_PLATFORM_AMD) || CUB_VERSION < 300000
template <typename T> using wh_each = T[WH_ACTIVE];
template <typename Level> using wh_levels = Level *;
#else
template <typename T> using wh_each = cuda::std::array<T, WH_ACTIVE>;
template <typename Level> using wh_levels = const Level *;
#endif
#ifdef WM_PLATFORM_AMD
using wh_size = unsigned;
#else
using wh_size = int;
#endif

template <typename Level>
static const char *wh_call(wh_plan *plan, const wt_native *samples, uint32_t *counts)
{
    wh_each<uint32_t *> histograms;
    wh_each<wh_size> level_counts;
    wh_each<Level> lower, upper;
    wh_each<wh_levels<Level>> levels;
    for (size_t channel = 0; channel < WH_ACTIVE; channel++) {
        histograms[channel] = counts ? counts + channel * plan->job->edges.bins : NULL;
        level_counts[channel] = (wh_size)plan->job->edges.bins + 1;
        lower[channel] = (Level)plan->job->lower;
        upper[channel] = (Level)plan->job->upper;
        levels[channel] = (Level *)plan->levels;
    }
    wh_size pixels = (wh_size)plan->job->pixels;
#ifdef WM_PLATFORM_AMD
    hipError_t error = hipErrorNotSupported;
    if (plan->levels)
        error = rocprim::multi_histogram_range<WH_CHANNELS, WH_ACTIVE>(
            plan->scratch, plan->scratch_bytes, samples, pixels, histograms, level_counts, levels);
    else if constexpr (sizeof(Level) < 16)
        error = rocprim::multi_histogram_even<WH_CHANNELS, WH_ACTIVE>(
            plan->scratch, plan->scratch_bytes, samples, pixels, histograms, level_counts, lower,
            upper);
    return error == hipSuccess ? NULL : hipGetErrorString(error);
#else
    cudaError_t error = plan->levels
                            ? cub::DeviceHistogram::MultiHistogramRange<WH_CHANNELS, WH_ACTIVE>(
                                  plan->scratch, plan->scratch_bytes, samples, histograms,
                                  level_counts, levels, pixels)
                            : cub::DeviceHistogram::MultiHistogramEven<WH_CHANNELS, WH_ACTIVE>(
                                  plan->scratch, plan->scratch_bytes, samples, histograms,
                                  level_counts, lower, upper, pixels);
    return error == cudaSuccess ? NULL : cudaGetErrorString(error);
#endif
}

/* Returns false if the bounds do not fit this type. */
template <typename Level> static bool wh_choose_levels(wh_plan *plan)
{
    const wh_job *job = plan->job;
    if (!WT_FLOAT && (int64_t)(Level)job->upper != job->upper)
        return false;
    plan->call = wh_call<Level>;
    if (job->levels) {
        size_t count = (size_t)job->edges.bins + 1;
        Level *levels = (Level *)plan->host->host_alloc(count * sizeof *levels);
        for (size_t i = 0; i < count; i++)
            levels[i] = (Level)job->levels[i];
        plan->levels = plan->host->device_alloc(count * sizeof *levels);
        plan->host->upload(plan->levels, levels, count * sizeof *levels);
    }
    return true;
}

static void *wh_prepare(const wh_host *host, const wh_job *job)
{
    const size_t most_scratch = (size_t)16 << 30;
    wh_plan *plan = (wh_plan *)host->host_alloc(sizeof *plan);
    plan->host = host;
    plan->job = job;
    if (job->pixels * WH_CHANNELS > INT32_MAX)
        host->skip("the adapter gives " WH_LIBRARY " 32-bit offsets, and there are more samples");
    if (!wh_choose_levels<wh_narrow_level>(plan) && !wh_choose_levels<wh_wide_level>(plan))
        host->skip(WH_LIBRARY "'s levels for this type cannot hold %lld", (long long)job->upper);
    if (const char *error = plan->call(plan, NULL, NULL))
        host->skip(WH_LIBRARY " refuses these bins: %s", error);
    if (plan->scratch_bytes > most_scratch)
        host->skip(WH_LIBRARY " wants %zu GiB of scratch memory", plan->scratch_bytes >> 30);
    plan->scratch = host->device_alloc(plan->scratch_bytes);
    host->report("method", WH_LIBRARY);
    return plan;
}

static void wh_launch(void *prepared, const void *samples, uint32_t *counts)
{
    wh_plan *plan = (wh_plan *)prepared;
    if (const char *error = plan->call(plan, (const wt_native *)samples, counts))
        plan->host->crash(WH_LIBRARY ": %s", error);
}

WM_EXPORT void wm_module(wh_module *module)
{
    module->prepare = wh_prepare;
    module->launch = wh_launch;
    module->plans_nothing = true;
    module->rounds_near_edges = true;
}
