/* Watches the open device while a point runs, where its vendor's library allows. */
#ifndef WM_TELEMETRY_H
#define WM_TELEMETRY_H

/* Finds the sensor, which takes a while the first time. */
void wm_telemetry_open(void);
/* Watching stops when the point ends, at the latest. */
void wm_telemetry_start(void);
/* Stops, and sets the columns core_mhz, memory_mhz, temperature_c and disturbed. */
void wm_telemetry_report(void);

#endif
