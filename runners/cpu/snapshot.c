#include "runners/cpu/snapshot.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"

typedef struct block {
    const char *memory;
    char *copy;
    size_t bytes;
    struct block *earlier;
} block;

static block *latest;

void wm_snapshot_include(const void *memory, size_t bytes)
{
    block *added = wm_allocated(malloc(sizeof *added));
    *added = (block){.memory = memory, .bytes = bytes, .earlier = latest};
    latest = added;
}

void wm_snapshot_exclude_latest(void)
{
    block *gone = latest;
    latest = gone->earlier;
    free(gone->copy);
    free(gone);
}

void wm_snapshot_take(void)
{
    for (block *b = latest; b; b = b->earlier) {
        if (!b->copy)
            b->copy = wm_allocated(malloc(b->bytes + 1));
        memcpy(b->copy, b->memory, b->bytes);
    }
}

bool wm_snapshot_matches(const void *address, size_t size)
{
    for (const block *b = latest; b; b = b->earlier) {
        size_t offset = (uintptr_t)address - (uintptr_t)b->memory;
        if (offset < b->bytes)
            return size <= b->bytes - offset && memcmp(b->copy + offset, address, size) == 0;
    }
    return false;
}
