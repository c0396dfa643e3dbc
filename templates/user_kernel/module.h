/* What the runner of users' kernels shares with their generated sources, on amd and cpu. On nvidia a
 * source is compiled for the device alone, and runners/user_kernel/nvidia/ finds the same there. */
#ifndef WM_USER_KERNEL_MODULE_H
#define WM_USER_KERNEL_MODULE_H

#include "templates/abi/kernel.h"

enum { WK_MAX_ARGUMENTS = 48 };

typedef struct {
    wm_kernel kernel;                  /* on cpu, it takes the array of its arguments' addresses */
    void *constants[WK_MAX_ARGUMENTS]; /* each __constant__ variable, by its place in `args` */
} wk_module;

#endif
