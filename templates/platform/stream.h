/* Host calls that queue work on a caller's stream, for code that is exported as a library. None
 * allocates or waits. Each returns 0 or the runtime's error code. */
#ifndef WM_STREAM_H
#define WM_STREAM_H

#include <string.h>

#include "templates/abi/cpu_stream.h"
#include "templates/platform/device.h"

typedef struct {
    unsigned compute_units;
    size_t shared_bytes; /* the most that one block can ask for */
} wm_limits;

/* cudaErrorInvalidValue and hipErrorInvalidValue. */
enum { WM_INVALID_VALUE = 1 };

#ifdef WM_PLATFORM_CPU

typedef const wm_cpu_stream *wm_stream;

static inline int wm_stream_limits(wm_stream stream, wm_limits *limits)
{
    limits->compute_units = stream->device->compute_units;
    limits->shared_bytes = stream->device->shared_bytes;
    return 0;
}

static inline int wm_stream_zero(wm_stream stream, void *memory, size_t bytes)
{
    (void)stream;
    memset(memory, 0, bytes);
    return 0;
}

static inline int wm_stream_launch(wm_stream stream, const wm_limits *limits, wm_kernel kernel,
                                   wm_grid grid, const void *args)
{
    (void)limits;
    stream->launch(kernel, grid, args);
    return 0;
}

static inline bool wm_stream_is_captured(wm_stream stream)
{
    (void)stream;
    return false;
}

#else

typedef WM_RUNTIME(Stream_t) wm_stream;

/* Of the current device. */
static inline int wm_stream_limits(wm_stream, wm_limits *limits)
{
#ifdef WM_PLATFORM_AMD
    const hipDeviceAttribute_t UNITS = hipDeviceAttributeMultiprocessorCount,
                               SHARED = hipDeviceAttributeMaxSharedMemoryPerBlock;
#else
    const cudaDeviceAttr UNITS = cudaDevAttrMultiProcessorCount,
                         SHARED = cudaDevAttrMaxSharedMemoryPerBlockOptin;
#endif
    int device = 0, units = 0, shared = 0, error = WM_RUNTIME(GetDevice)(&device);
    error = error ? error : (int)WM_RUNTIME(DeviceGetAttribute)(&units, UNITS, device);
    error = error ? error : (int)WM_RUNTIME(DeviceGetAttribute)(&shared, SHARED, device);
    limits->compute_units = (unsigned)units;
    limits->shared_bytes = (size_t)shared;
    return error;
}

static inline int wm_stream_zero(wm_stream stream, void *memory, size_t bytes)
{
    return WM_RUNTIME(MemsetAsync)(memory, 0, bytes, stream);
}

/* For kernels whose shared memory is all dynamic. */
static inline int wm_stream_launch(wm_stream stream, const wm_limits *limits, wm_kernel kernel,
                                   wm_grid grid, const void *args)
{
    void *arguments[] = {(void *)args};
#ifdef WM_PLATFORM_NVIDIA
    /* It asks for the most, so that no call lowers the limit under another thread's launch. */
    if (grid.shared_bytes > 48 * 1024)
        if (int error = cudaFuncSetAttribute((const void *)kernel,
                                             cudaFuncAttributeMaxDynamicSharedMemorySize,
                                             (int)limits->shared_bytes))
            return error;
#endif
    (void)limits;
    return WM_RUNTIME(LaunchKernel)((const void *)kernel, dim3(grid.blocks), dim3(grid.block_size),
                                    arguments, grid.shared_bytes, stream);
}

/* Whether its work may be going into a graph, and so run many times with the same arguments. */
static inline bool wm_stream_is_captured(wm_stream stream)
{
    WM_RUNTIME(StreamCaptureStatus) status;
    return WM_RUNTIME(StreamIsCapturing)(stream, &status) != WM_RUNTIME(Success) ||
           status != WM_RUNTIME(StreamCaptureStatusNone);
}

#endif

#endif
