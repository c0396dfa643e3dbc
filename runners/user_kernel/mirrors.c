#include "runners/user_kernel/mirrors.h"

#include <stdint.h>
#include <stdlib.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/user_kernel/tools.h"

enum { SHARE_OF_MEMORY = 4 };

typedef struct mirror {
    struct mirror *next;
    const char *on_host;
    char *on_device;
    size_t bytes;
} mirror;

static mirror *mirrors;
static size_t mirrored_bytes;

const void *wk_mirror_made_by(wk_mirror_maker *make, const void *on_host, size_t bytes)
{
    for (const mirror *known = mirrors; known; known = known->next)
        if (known->on_host == on_host && known->bytes == bytes)
            return known->on_device;
    if (!wk_has_tools() || wm_has("without_mirrors") ||
        mirrored_bytes + bytes > wm_device_memory_bytes() / SHARE_OF_MEMORY)
        return NULL;
    mirror *made = malloc(sizeof *made);
    char *on_device = made ? wm_device_try_keep(bytes) : NULL;
    if (!on_device) {
        free(made);
        return NULL;
    }
    make(on_device, on_host, bytes);
    *made = (mirror){mirrors, on_host, on_device, bytes};
    mirrors = made;
    mirrored_bytes += bytes;
    return on_device;
}

const void *wk_mirror_of(const void *on_host, size_t bytes)
{
    return wk_mirror_made_by(wm_upload, on_host, bytes);
}

void wk_drop_mirrors_in(const void *on_host, size_t bytes)
{
    for (mirror **link = &mirrors, *own; (own = *link);) {
        if ((uintptr_t)own->on_host - (uintptr_t)on_host >= bytes) {
            link = &own->next;
            continue;
        }
        *link = own->next;
        mirrored_bytes -= own->bytes;
        wm_device_free_kept(own->on_device);
        free(own);
    }
}

void wk_drop_all_mirrors(void)
{
    wk_drop_mirrors_in(NULL, SIZE_MAX);
}
