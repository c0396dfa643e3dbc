/* Stands in for runners/gpu/device.c. MOCK_CARDS has a letter for each card, its model. Like the
 * real runtimes, it hides the cards that CUDA_VISIBLE_DEVICES or HIP_VISIBLE_DEVICES leaves out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/device.h"
#include "runners/common/point.h"

#ifdef __HIP_PLATFORM_AMD__
#define VISIBLE "HIP_VISIBLE_DEVICES"
#define ARCH "gfx%d"
#define ID "0000:%02x:00.0"
#else
#define VISIBLE "CUDA_VISIBLE_DEVICES"
#define ARCH "sm_%d"
#define ID "%032x"
#endif

static wm_device_info opened;

static const char *cards(void)
{
    const char *models = getenv("MOCK_CARDS");
    return models ? models : "";
}

unsigned wm_device_count(void)
{
    const char *visible = getenv(VISIBLE);
    return (unsigned)(visible ? (strlen(visible) + 1) / 2 : strlen(cards()));
}

wm_device_info wm_device_describe(unsigned index)
{
    const char *visible = getenv(VISIBLE);
    unsigned card = visible ? (unsigned)(visible[2 * (size_t)index] - '0') : index;
    wm_device_info info = {.driver = "1", .wave_size = 32};
    snprintf(info.name, sizeof info.name, "Mock %c", cards()[card]);
    snprintf(info.arch, sizeof info.arch, ARCH, cards()[card]);
    if (getenv("MOCK_ARCH"))
        snprintf(info.arch, sizeof info.arch, "%s", getenv("MOCK_ARCH"));
    snprintf(info.uuid, sizeof info.uuid, ID, card);
    return info;
}

void wm_device_open(unsigned index)
{
    opened = wm_device_describe(index);
    /* Lets a test hold the row's device_id against the card that was opened. */
    wm_report("reason", "ran on %s", opened.uuid);
}

const wm_device_info *wm_device(void)
{
    return &opened;
}

void *wm_device_alloc(size_t bytes)
{
    return wm_host_alloc(bytes);
}

void wm_device_wait(void) {}
