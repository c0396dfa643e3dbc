/* A GPU's clocks, temperature and company, from its vendor's management library. The libraries are
 * opened at run time, so building needs neither of them. */
#ifndef WM_SENSOR_H
#define WM_SENSOR_H

#include <stdbool.h>
#include <stddef.h>

#include "runners/common/device.h"

/* What cannot be read stays 0 or NULL. */
typedef struct {
    unsigned core_mhz, memory_mhz, temperature_c;
    const char *throttled; /* why the clocks are held down */
} wm_reading;

typedef struct {
    wm_reading (*read)(void);
    /* The processes that compute on the device, besides this one. */
    unsigned (*other_processes)(void);
    /* The card's energy counter; 0 if it has none. */
    double (*joules)(void);
    /* Optional: a point starts, so what the card has counted until now is not held against it. */
    void (*begin)(void);
} wm_sensor;

/* These return NULL if the library is missing or does not know the device. */
const wm_sensor *wm_open_nvml(const wm_device_info *device);
const wm_sensor *wm_open_amd_sensor(const wm_device_info *device);

typedef struct {
    const char *name;
    void *pointer; /* the address of a function pointer */
} wm_symbol;

/* Binds all the symbols from the first of the libraries, a list ended by NULL, that opens. */
bool wm_bind(const char *const *libraries, const wm_symbol *symbols, size_t count);

#endif
