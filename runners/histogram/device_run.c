#include "runners/histogram/device_run.h"

#include "runners/common/device.h"
#include "runners/common/point.h"

/* Counts start as poison, so that a backend that does not zero them fails. A library that rounds
 * may count one bin past the last, so some spare bytes follow. */
enum { POISON = 0xA5, SPARE_BYTES = 256 };

/* Kernels number the samples' 16-byte vectors in 32 bits. */
static const size_t MAX_BYTES = (size_t)1 << 35;

void *wh_make_plan(wh_module module, const wh_job *job)
{
    static wh_host host = {
        .host_alloc = wm_host_alloc,
        .device_alloc = wm_device_alloc,
        .device_fill = wm_device_fill,
        .upload = wm_upload,
        .launch = wm_launch,
        .resident_blocks = wm_resident_blocks,
        .report = wm_report,
        .skip = wm_skip,
        .crash = wm_crash,
    };
    host.device = wm_device();
    return module.prepare(&host, job);
}

wh_run wh_run_new(wh_module module, const wh_job *job, size_t sample_bytes)
{
    if (job->pixels > UINT32_MAX)
        wm_skip("%zu samples a channel could overflow a 32-bit count", job->pixels);
    if (sample_bytes > MAX_BYTES)
        wm_skip("the samples take more than %zu GiB", MAX_BYTES >> 30);
    return (wh_run){
        .module = module,
        .plan = wh_make_plan(module, job),
        .sample_bytes = sample_bytes,
        .count_bytes = wm_number("active_channels") * job->edges.bins * sizeof(uint32_t),
    };
}

void wh_give_samples(wh_run *run, const void *samples, size_t copies)
{
    run->samples = wm_rotation_new(copies, run->sample_bytes, samples);
    run->counts = wm_device_alloc(run->count_bytes + SPARE_BYTES);
    wm_device_fill(run->counts, POISON, run->count_bytes);
}

void wh_launch(void *run, size_t turn)
{
    const wh_run *self = run;
    self->module.launch(self->plan, wm_copy_for(&self->samples, turn), self->counts);
}

uint32_t *wh_fetch_counts(const wh_run *run)
{
    uint32_t *counts = wm_host_alloc(run->count_bytes);
    wm_download(counts, run->counts, run->count_bytes);
    return counts;
}
