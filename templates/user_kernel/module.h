/* What the runner of users' kernels shares with their generated sources. On nvidia a kernel's
 * source is compiled for the device alone, and runners/user_kernel/nvidia/ finds the same there. */
#ifndef WM_USER_KERNEL_MODULE_H
#define WM_USER_KERNEL_MODULE_H

#include <stddef.h>
#include <stdint.h>

#include "templates/abi/kernel.h"

enum { WK_MAX_ARGUMENTS = 48, WK_TOOL_THREADS = 256 };
/* What a host function's calls return, unless they succeed. */
enum { WK_FAILED = 1, WK_PAST_A_LIMIT };

typedef struct {
    wm_kernel kernel;                  /* on cpu, it takes the array of its arguments' addresses */
    void *constants[WK_MAX_ARGUMENTS]; /* each __constant__ variable, by its place in `args` */
    /* A host function has these in place of `kernel`. `failure` says why a call did not return 0. */
    int (*host)(void **arguments, void *stream);
    int (*copy_to_constant)(void *variable, const void *content, size_t bytes);
    const char *failure;
} wk_module;

/* The runner's own kernels, on a GPU (harness/). */
typedef struct {
    wm_kernel hold, make, scan, sweep;
} wk_tools;

/* In host memory. Each holds the number of a turn. */
typedef struct {
    volatile uint64_t opened, given_up;
} wk_gate;

typedef struct {
    wk_gate *gate;
    uint64_t turn, most_ticks;
} wk_hold_args;

typedef struct {
    char *zeros;
    size_t bytes;
} wk_sweep_args;

#endif
