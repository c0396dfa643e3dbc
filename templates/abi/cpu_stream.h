/* What stands for a stream on the cpu platform. Work is done before a launch returns. */
#ifndef WM_CPU_STREAM_H
#define WM_CPU_STREAM_H

#include "templates/abi/kernel.h"
#include "templates/abi/launch.h"

typedef struct {
    const wm_device_info *device;
    void (*launch)(wm_kernel kernel, wm_grid grid, const void *args);
} wm_cpu_stream;

#endif
