/* Device memory. Allocating takes longer than a short measurement, and the next point usually asks for the same
 * sizes, so released blocks are kept for it. */
#include <stdint.h>
#include <string.h>

#include "runners/common/device.h"
#include "runners/gpu/hip.h"

enum { MOST_SPARES = 64, SHARE_OF_MEMORY = 8 };

typedef struct {
    char *memory;
    size_t bytes;
} block;

static block spares[MOST_SPARES]; /* the oldest first */
static size_t spare_count, spare_bytes;

static char *take_spare(size_t at)
{
    block taken = spares[at];
    memmove(spares + at, spares + at + 1, (--spare_count - at) * sizeof *spares);
    spare_bytes -= taken.bytes;
    return taken.memory;
}

void wm_device_free_spares(void)
{
    while (spare_count > 0)
        (void)hipFree(take_spare(0));
}

static void release(void *resource)
{
    const block *own = resource;
    size_t room = wm_device_memory_bytes() / SHARE_OF_MEMORY;
    if (own->bytes > room) {
        (void)hipFree(own->memory);
        return;
    }
    while (spare_count == MOST_SPARES || spare_bytes + own->bytes > room)
        (void)hipFree(take_spare(0));
    (void)hipDeviceSynchronize(); /* as hipFree would: work on any stream may still use it */
    spares[spare_count++] = *own;
    spare_bytes += own->bytes;
}

void *wm_device_try_keep(size_t bytes)
{
    void *memory = NULL;
    if (hipMalloc(&memory, bytes ? bytes : 1) == hipSuccess)
        return memory;
    (void)hipGetLastError(); /* or a user's launcher would take it for its own */
    return NULL;
}

void wm_device_free_kept(void *memory)
{
    (void)hipFree(memory);
}

static char *allocate(size_t bytes)
{
    block *own = wm_host_alloc(sizeof *own);
    size_t at = spare_count;
    while (at > 0 && spares[at - 1].bytes != bytes)
        at--;
    *own = (block){at > 0 ? take_spare(at - 1) : wm_device_try_keep(bytes), bytes};
    if (!own->memory) {
        wm_device_free_spares();
        hipError_t error = hipMalloc((void **)&own->memory, bytes ? bytes : 1);
        if (error != hipSuccess)
            wm_crash("allocating %zu bytes on the device: %s", bytes, hipGetErrorString(error));
    }
    wm_defer(release, own);
    return own->memory;
}

void *wm_device_alloc(size_t bytes)
{
    /* Padding would hide an overrun from memory checkers, so it is added only where needed. */
    size_t mark = wm_mark();
    char *memory = allocate(bytes);
    if (bytes >= WM_DEVICE_ALIGNMENT / 2 && (uintptr_t)memory % WM_DEVICE_ALIGNMENT != 0) {
        wm_release_to(mark);
        memory = allocate(bytes + WM_DEVICE_ALIGNMENT);
        memory += (0 - (uintptr_t)memory) % WM_DEVICE_ALIGNMENT;
    }
    wm_device_fill(memory, 0, bytes);
    return memory;
}
