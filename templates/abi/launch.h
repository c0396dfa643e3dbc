/* A device, and the shape of a launch on it. */
#ifndef WM_LAUNCH_H
#define WM_LAUNCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char name[256];
    char uuid[64];
    char arch[64];
    char driver[64];
    unsigned wave_size;
    unsigned compute_units;
    size_t cache_bytes;  /* the L2; wm_last_cache_bytes() knows of a cache behind it */
    size_t shared_bytes; /* the most that one block can ask for */
    double tick_hz;      /* the rate of wm_ticks() */
} wm_device_info;

typedef struct {
    unsigned blocks;
    unsigned block_size;
    size_t shared_bytes; /* for wm_dynamic_shared() */
    bool independent;    /* no block waits for another, so cpu need not keep them all resident */
} wm_grid;

/* The same along x, y and z. Every extent is at least 1. */
typedef struct {
    unsigned blocks[3];
    unsigned block_size[3];
    size_t shared_bytes;
    bool independent;
} wm_grid_3d;

static inline wm_grid_3d wm_grid_in_3d(wm_grid grid)
{
    wm_grid_3d line = {
        {grid.blocks, 1, 1}, {grid.block_size, 1, 1}, grid.shared_bytes, grid.independent};
    return line;
}

#endif
