/* A file that includes this is written for HIP's warps. */
#include "templates/platform/cuda/on_amd/as_hip.h"

#include_next <hip/hip_runtime.h>

/* HIP has this only from version 7. */
#if HIP_VERSION_MAJOR < 7
#define __syncwarp wk_warp32::sync
#endif
