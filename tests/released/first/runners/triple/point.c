#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/triple/args.h"

void wm_run_point(void)
{
    wm_kernel kernel;
    wm_load_module(&kernel);
    unsigned count = (unsigned)wm_number("items"), block = (unsigned)wm_number("block_size");
    size_t bytes = count * sizeof(uint32_t);
    uint32_t *host = wm_host_alloc(bytes);
    for (unsigned i = 0; i < count; i++)
        host[i] = i;
    triple_args args = {wm_device_alloc(bytes), count};
    wm_upload(args.values, host, bytes);

    wm_grid grid = {.blocks = (count + block - 1) / block, .block_size = block, .independent = true};
    wm_event *start = wm_event_new(), *end = wm_event_new();
    wm_launch(kernel, grid, &args); /* the warm-up */
    wm_event_record(start);
    wm_launch(kernel, grid, &args);
    wm_event_record(end);

    wm_download(host, args.values, bytes);
    for (unsigned i = 0; i < count; i++)
        if (host[i] != 9 * i)
            wm_wrong("item %u is %u, not %u", i, host[i], 9 * i);
    wm_report("gbps", "%.4f", 2e-6 * (double)bytes / wm_event_ms(start, end));
}
