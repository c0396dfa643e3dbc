/* Each thread writes its six coordinates, as digits, at its number in the grid. */
#include "templates/abi/kernel.h"
#include "templates/platform/device.h"

typedef unsigned *cube_args;

WM_KERNEL(210) cube(cube_args places)
{
    unsigned block = wm_block_along(WM_Z) * 100 + wm_block_along(WM_Y) * 10 + wm_block();
    unsigned thread =
        wm_thread_along(WM_Z) * 100 + wm_thread_along(WM_Y) * 10 + wm_thread_in_block();
    bool sized = wm_blocks() == 2 && wm_blocks_along(WM_Z) == 4 && wm_block_size_along(WM_Y) == 6;
    places[wm_flat_thread()] = sized ? block * 1000 + thread : 1;
}
WM_ENTRY(cube, cube_args);

WM_EXPORT void wm_module(wm_kernel *kernel)
{
    *kernel = WM_ENTRY_OF(cube);
}
