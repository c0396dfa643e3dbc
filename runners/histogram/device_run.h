/* A source's histogram, set up on the device with its samples. */
#ifndef WM_DEVICE_RUN_H
#define WM_DEVICE_RUN_H

#include "templates/histogram/module.h"
#include "runners/streaming/rotation.h"

typedef struct {
    wh_module module;
    void *plan;
    wm_rotation samples;
    uint32_t *counts; /* on the device */
    size_t sample_bytes, count_bytes;
} wh_run;

/* Has the source make its plan, which it does without seeing the samples. */
void *wh_make_plan(wh_module module, const wh_job *job);
/* With such a plan. */
wh_run wh_run_new(wh_module module, const wh_job *job, size_t sample_bytes);
/* Keeps `copies` of them for launches to take in turn. */
void wh_give_samples(wh_run *run, const void *samples, size_t copies);
/* A wm_timed_launch. */
void wh_launch(void *run, size_t turn);
/* The counts of the latest launch. */
uint32_t *wh_fetch_counts(const wh_run *run);

#endif
