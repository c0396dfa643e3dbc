/* Prints the rate of wm_ticks() on a card with the target argv[1], whose cores run at 2.5 GHz and
 * whose wall clock at 100 MHz. These calls replace the runtime's. */
#include <stdio.h>

#include "runners/common/device.h"
#include "runners/gpu/hip.h"

static const char *target;

hipError_t hipGetDeviceProperties(hipDeviceProp_t *card, int index)
{
    (void)index;
    *card = (hipDeviceProp_t){0};
    snprintf(card->gcnArchName, sizeof card->gcnArchName, "%s", target);
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int index)
{
    (void)index;
    *value = attribute == hipDeviceAttributeClockRate ? 2500000 : 100000;
    return hipSuccess;
}

hipError_t hipDriverGetVersion(int *version)
{
    *version = 1;
    return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char *id, int room, int index)
{
    snprintf(id, (size_t)room, "%d", index);
    return hipSuccess;
}

int main(int argc, char **argv)
{
    target = argv[argc - 1];
    printf("%.0f\n", wm_device_describe(0).tick_hz);
    return 0;
}
