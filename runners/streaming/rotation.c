#include "runners/streaming/rotation.h"

#include "runners/common/amd_cards.h"
#include "runners/common/device.h"

enum {
    CACHES_PER_ROUND = 4, /* what passes through the cache before a copy is used again */
    ALIGNMENT = 256,
};

static size_t stride_of(size_t bytes)
{
    return bytes ? (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
}

size_t wm_last_cache_bytes(void)
{
    size_t reported = wm_device()->cache_bytes, behind = wm_infinity_cache_bytes(wm_device()->arch);
    return behind > reported ? behind : reported;
}

size_t wm_cold_copies(size_t bytes)
{
    return CACHES_PER_ROUND * wm_last_cache_bytes() / stride_of(bytes) + 1;
}

wm_rotation wm_rotation_new(size_t copies, size_t bytes, const void *content)
{
    size_t stride = stride_of(bytes);
    wm_rotation rotation = {wm_device_alloc(copies * stride), stride, copies};
    if (content) {
        wm_upload(rotation.first, content, bytes);
        wm_rotation_spread(rotation);
    }
    return rotation;
}

void wm_rotation_spread(wm_rotation rotation)
{
    size_t copies = rotation.copies, stride = rotation.stride;
    for (size_t made = 1; made < copies; made *= 2) {
        size_t more = made < copies - made ? made : copies - made;
        wm_device_copy(rotation.first + made * stride, rotation.first, more * stride);
    }
}
