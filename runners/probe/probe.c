/* Lists the visible devices, one a line: index, name, UUID, architecture, driver and wave size,
 * split by tabs. */
#include <stdio.h>

#include "runners/common/device.h"

int main(void)
{
    for (unsigned i = 0, count = wm_device_count(); i < count; i++) {
        wm_device_info info = wm_device_describe(i);
        printf("%u\t%s\t%s\t%s\t%s\t%u\n", i, info.name, info.uuid, info.arch, info.driver,
               info.wave_size);
    }
    return 0;
}
