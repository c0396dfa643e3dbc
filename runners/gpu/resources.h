/* What a kernel takes of the GPU: the columns registers, spill_bytes, shared_bytes and occupancy_pct. */
#ifndef WM_RESOURCES_H
#define WM_RESOURCES_H

#include <stddef.h>

typedef struct {
    int registers;
    size_t local_bytes;  /* of a thread */
    size_t shared_bytes; /* of a block, static and dynamic */
    unsigned block_size;
    int blocks_per_unit;
} wm_resources;

wm_resources wm_resources_of(const void *kernel, unsigned block_size, size_t dynamic_bytes);
void wm_report_resources(wm_resources resources);

/* A point may launch many kernels. Its row describes the one that it timed for longest: the time up to
 * an event goes to the largest launch since the event before. */
typedef struct {
    const void *kernel;
    unsigned block_size;
    size_t dynamic_bytes;
    double threads;
} wm_launched;

void wm_note_launch(wm_launched launch);
/* The largest launch since the last call. */
wm_launched wm_take_launch(void);
void wm_note_time(wm_launched launch, double ms);

#endif
