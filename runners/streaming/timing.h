/* Times a launch that has passed its check. */
#ifndef WM_TIMING_H
#define WM_TIMING_H

#include <stddef.h>

/* Queues the work once, on the buffers of that turn (runners/streaming/rotation.h). */
typedef void wm_timed_launch(void *context, size_t turn);

/* Around the two events of a sample. */
typedef enum { WM_BEFORE_START, WM_AFTER_START, WM_BEFORE_END, WM_AFTER_END } wm_moment;

typedef struct {
    wm_timed_launch *launch;
    void *context;
    /* If set, this is queued before each sample, untimed. It readies the buffers for that many launches. */
    void (*restore)(void *context);
    unsigned restored_launches;
    /* If set, this is called at each moment of each sample. */
    void (*around_sample)(void *context, wm_moment moment);
    unsigned most_launches; /* in a sample; 0 for the usual limit */
    double behind_ms;       /* a launch that takes longer is timed only roughly; 0 for no limit */
} wm_timed_work;

/* The median time of a launch. Reports spread_pct, samples, stopped, and on request the energy. */
double wm_measure_ms(wm_timed_work work);

/* Reports gbps for `bytes` a launch, with launch_us, spread_pct, samples and stopped. Turn 0 is
 * left to the check. */
void wm_measure_bandwidth(wm_timed_launch *launch, void *context, double bytes);

#endif
