/* What the histogram runner and a generated histogram source share. */
#ifndef WM_HISTOGRAM_MODULE_H
#define WM_HISTOGRAM_MODULE_H

#include <stdint.h>

#include "templates/abi/kernel.h"
#include "templates/abi/launch.h"

enum { WH_MAX_BINS = 1 << 24 };

/* The bins, in terms of the samples' keys (templates/types/item.h). Bin b holds the keys from
 * keys[b] up to keys[b + 1], or through largest_key if edge b + 1 lies above every finite sample. */
typedef struct {
    uint32_t bins;
    uint32_t reached; /* how many of the bins + 1 edges have a key */
    const __uint128_t *keys;
    __uint128_t largest_key;
    /* Were the edges evenly spaced, a sample x would lie near bin
     * x × (slope + slope_rest) + zero_bin + zero_fraction. Only a hint. */
    double slope, slope_rest, zero_bin, zero_fraction;
} wh_edges;

struct wh_axis;

typedef struct {
    wh_edges edges;
    size_t pixels; /* samples in each channel */
    /* For libraries that take bounds: the bins cover [lower, upper), evenly unless there are
     * levels. `lower` is 0 unless the bounds are fresh. */
    int64_t upper;
    const int64_t *levels;
    int64_t lower;
    const struct wh_axis *axis; /* the same as templates/abi/histogram_request.h has it */
    bool fresh;                 /* the caller has new bounds for every launch */
} wh_job;

/* The runner's calls that a source may make; runners/common/ describes them. */
typedef struct {
    const wm_device_info *device;
    void *(*host_alloc)(size_t bytes);
    void *(*device_alloc)(size_t bytes);
    void (*device_fill)(void *to, int byte, size_t bytes);
    void (*upload)(void *to, const void *from, size_t bytes);
    void (*launch)(wm_kernel kernel, wm_grid grid, const void *args);
    unsigned (*resident_blocks)(wm_kernel kernel, wm_grid grid);
    void (*report)(const char *column, const char *format, ...);
    void (*skip)(const char *format, ...);
    void (*crash)(const char *format, ...);
} wh_host;

typedef struct {
    /* Makes a plan, which may depend on the bins and the number of samples but not on their values. */
    void *(*prepare)(const wh_host *host, const wh_job *job);
    /* Queues all the work, the zeroing of the counts included. Channel c's start at c × bins. */
    void (*launch)(void *plan, const void *samples, uint32_t *counts);
    bool rounds_near_edges; /* so that its moved samples are reported, not failed */
    /* prepare() only allocates scratch memory and uploads the levels, and so is not timed even with
     * fresh bounds. It gets no edges but their number. */
    bool plans_nothing;
} wh_module;

#endif
