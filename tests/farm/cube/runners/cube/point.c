#include "runners/common/device.h"
#include "runners/common/point.h"

enum { THREADS = 2 * 3 * 4 * 5 * 6 * 7 };

void wm_run_point(void)
{
    static unsigned found[THREADS];
    wm_kernel kernel;
    wm_load_module(&kernel);
    unsigned *places = wm_device_alloc(sizeof found);
    wm_launch_3d(kernel, (wm_grid_3d){{2, 3, 4}, {5, 6, 7}, 0, true}, &places);
    wm_download(found, places, sizeof found);
    for (unsigned i = 0; i < THREADS; i++) {
        unsigned t = i % 210, b = i / 210;
        unsigned block = b / 6 * 100 + b / 2 % 3 * 10 + b % 2;
        if (found[i] != block * 1000 + t / 30 * 100 + t / 5 % 6 * 10 + t % 5)
            wm_wrong("thread %u is at %06u", i, found[i]);
    }
    wm_report("threads", "%d", THREADS);
}
