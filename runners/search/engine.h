/* Runs a search's kernels, whether they work by levels or on a worklist. */
#ifndef WM_ENGINE_H
#define WM_ENGINE_H

#include "templates/abi/launch.h"
#include "templates/abi/search.h"

typedef struct {
    wm_search_module module;
    wm_grid grid;
    unsigned units;
    bool never_turns;         /* see wm_worklist_shape */
    wm_search_memory *memory; /* the start of the kernels' arguments */
} wm_engine;

/* Loads the point's module, and chooses a grid that is resident. */
wm_engine wm_engine_open(wm_search_memory *memory);
/* Whether room for `capacity` items is within the limit. */
bool wm_engine_fits(const wm_engine *engine, uint64_t capacity);
/* Allocates it. */
void wm_engine_allocate(wm_engine *engine, uint64_t capacity);

/* These queue their work. */
void wm_engine_reset(const wm_engine *engine);
void wm_engine_seed(const wm_engine *engine);
void wm_engine_run(const wm_engine *engine);

/* Waits for the device. */
wm_worklist_state wm_engine_state(const wm_engine *engine);

#endif
