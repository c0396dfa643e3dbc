/* Energy, from the card's own counter, for a point that has with_energy=1. The columns are energy_j,
 * energy_of and power_w; they stay empty on a device with no counter. */
#ifndef WM_ENERGY_H
#define WM_ENERGY_H

#include <stdint.h>

#include "runners/common/sensor.h"

/* Runs the timed work for a few milliseconds, waits for it, and says how many launches it made. */
typedef uint64_t wm_energy_burst(void *context);

/* Repeats the burst for about a second, and reports the energy of one launch. A family that does
 * not call this gets the energy of its whole point. */
void wm_measure_energy(wm_energy_burst *burst, void *context);

/* For telemetry.c, at the ends of a point. The sensor may be NULL. */
void wm_energy_start(const wm_sensor *sensor);
void wm_energy_finish(void);

#endif
