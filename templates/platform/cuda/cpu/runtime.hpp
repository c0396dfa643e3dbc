/* The runtime's calls, less launches. There is one device, and all work is done before its call returns.
 * ../on_cpu/hip/runtime_names.h gives HIP's names for them. */
#pragma once
#include "templates/platform/cuda/cpu/language.hpp"

#define CUDART_VERSION 12000
#define __DRIVER_TYPES_H__

/* Only the checker follows the order among streams. */
#ifdef WK_CHECKED
#define WK_IF_CHECKED(call) call
#else
#define WK_IF_CHECKED(call) (void)sizeof((call, 0))
#endif

/* clang-format off */
enum cudaError {
    cudaSuccess = 0, cudaErrorInvalidValue = 1, cudaErrorMemoryAllocation = 2, cudaErrorInvalidConfiguration = 9,
    cudaErrorInvalidDeviceFunction = 98, cudaErrorInvalidDevice = 101, cudaErrorNotReady = 600, cudaErrorLaunchOutOfResources = 701,
    cudaErrorLaunchFailure = 719, cudaErrorCooperativeLaunchTooLarge = 720, cudaErrorNotSupported = 801, cudaErrorUnknown = 999
};
typedef cudaError cudaError_t;
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum {
    cudaStreamDefault = 0, cudaStreamNonBlocking = 1, cudaEventDefault = 0, cudaEventBlockingSync = 1,
    cudaEventDisableTiming = 2, cudaHostAllocDefault = 0, cudaMemAttachGlobal = 1
};
typedef wr_queue *cudaStream_t;
typedef struct CUevent_st { wr_queue *queue; uint64_t ticks; } *cudaEvent_t;
constexpr cudaStream_t cudaStreamLegacy = nullptr, cudaStreamPerThread = nullptr;

inline cudaError_t wk_last_error;
inline cudaError_t wk_fail(cudaError_t error) { return wk_last_error = error; }
inline cudaError_t cudaPeekAtLastError() { return wk_last_error; }
inline cudaError_t cudaGetLastError() { cudaError_t error = wk_last_error; wk_last_error = cudaSuccess; return error; }
inline const char *cudaGetErrorString(cudaError_t error)
{
    switch (error) {
    case cudaSuccess: return "no error";
    case cudaErrorInvalidValue: return "invalid argument";
    case cudaErrorMemoryAllocation: return "out of memory";
    case cudaErrorInvalidConfiguration: return "invalid configuration argument";
    case cudaErrorInvalidDeviceFunction: return "invalid device function";
    case cudaErrorInvalidDevice: return "invalid device ordinal";
    default: return "unknown error";
    }
}
inline const char *cudaGetErrorName(cudaError_t error) { return cudaGetErrorString(error); }

template <class T> cudaError_t cudaMalloc(T **memory, size_t bytes) { return (*memory = (T *)wm_cpu_allocate(bytes)) ? cudaSuccess : wk_fail(cudaErrorMemoryAllocation); }
template <class T> cudaError_t cudaMallocAsync(T **memory, size_t bytes, cudaStream_t) { return cudaMalloc(memory, bytes); }
template <class T> cudaError_t cudaMallocManaged(T **memory, size_t bytes, unsigned = 0) { return cudaMalloc(memory, bytes); }
template <class T> cudaError_t cudaMallocHost(T **memory, size_t bytes, unsigned = 0) { return cudaMalloc(memory, bytes); }
template <class T> cudaError_t cudaHostAlloc(T **memory, size_t bytes, unsigned) { return cudaMalloc(memory, bytes); }
template <class T> cudaError_t cudaMallocPitch(T **memory, size_t *pitch, size_t width, size_t height) { return cudaMalloc(memory, (*pitch = (width + 511) / 512 * 512) * height); }
inline cudaError_t cudaDeviceSynchronize() { WK_IF_CHECKED(wr_synchronize_device()); return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t stream) { WK_IF_CHECKED(wr_synchronize(stream)); return cudaSuccess; }
inline cudaError_t cudaFreeAsync(void *memory, cudaStream_t) { if (memory) wm_cpu_free(memory); return cudaSuccess; }
inline cudaError_t cudaFree(void *memory) { return cudaDeviceSynchronize(), cudaFreeAsync(memory, 0); }
inline cudaError_t cudaFreeHost(void *memory) { return cudaFree(memory); }

/* A copy with the host's own memory may wait for its stream. */
inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0)
{
    memmove(to, from, bytes);
    return kind == cudaMemcpyDeviceToDevice ? cudaSuccess : cudaStreamSynchronize(stream);
}
inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) { return cudaMemcpyAsync(to, from, bytes, kind); }
inline cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0)
{
    for (size_t row = 0; row < height; row++)
        cudaMemcpyAsync((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind, stream);
    return cudaSuccess;
}
template <class... Arguments> cudaError_t cudaMemcpy2D(Arguments... arguments) { return cudaMemcpy2DAsync(arguments...); }
inline cudaError_t cudaMemset(void *to, int byte, size_t bytes) { memset(to, byte, bytes); return cudaSuccess; }
inline cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t = 0) { return cudaMemset(to, byte, bytes); }

template <class T> cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDefault, cudaStream_t stream = 0)
{ return offset + bytes > sizeof symbol ? wk_fail(cudaErrorInvalidValue) : cudaMemcpyAsync((char *)&symbol + offset, from, bytes, kind, stream); }
template <class T> cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDefault, cudaStream_t stream = 0)
{ return offset + bytes > sizeof symbol ? wk_fail(cudaErrorInvalidValue) : cudaMemcpyAsync(to, (const char *)&symbol + offset, bytes, kind, stream); }
template <class T, class... Rest> cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, Rest... rest) { return cudaMemcpyToSymbolAsync(symbol, from, rest...); }
template <class T, class... Rest> cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, Rest... rest) { return cudaMemcpyFromSymbolAsync(to, symbol, rest...); }
template <class T> cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) { *address = (void *)&symbol; return cudaSuccess; }
template <class T> cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) { *bytes = sizeof symbol; return cudaSuccess; }

inline wr_queue *wk_new_queue([[maybe_unused]] bool is_blocking)
{
    wr_queue *queue = (wr_queue *)&wk_last_error; /* anything but the default stream */
    WK_IF_CHECKED(queue = wr_new_queue(is_blocking));
    return queue;
}
inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) { *stream = wk_new_queue(flags != cudaStreamNonBlocking); return cudaSuccess; }
inline cudaError_t cudaStreamCreate(cudaStream_t *stream) { return cudaStreamCreateWithFlags(stream, 0); }
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int) { return cudaStreamCreateWithFlags(stream, flags); }
inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
inline cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned = 0) { WK_IF_CHECKED(wr_wait_for_event(stream, event->queue)); return cudaSuccess; }
inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned = 0) { *event = new CUevent_st{wk_new_queue(false), 0}; return cudaSuccess; }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) { return cudaEventCreate(event); }
inline cudaError_t cudaEventDestroy(cudaEvent_t event) { delete event; return cudaSuccess; }
inline cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) { WK_IF_CHECKED(wr_record_event(event->queue, stream)); event->ticks = wm_cpu_ticks(); return cudaSuccess; }
inline cudaError_t cudaEventSynchronize(cudaEvent_t event) { return cudaStreamSynchronize(event->queue); }
inline cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
inline cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) { *ms = (end->ticks - start->ticks) / 1e6f; return cudaSuccess; }

enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ,
    cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ, cudaDevAttrMaxSharedMemoryPerBlock,
    cudaDevAttrMaxSharedMemoryPerBlockOptin, cudaDevAttrMaxSharedMemoryPerMultiprocessor, cudaDevAttrWarpSize,
    cudaDevAttrMultiProcessorCount, cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor,
    cudaDevAttrMaxRegistersPerBlock, cudaDevAttrL2CacheSize, cudaDevAttrComputeCapabilityMajor,
    cudaDevAttrComputeCapabilityMinor, cudaDevAttrCooperativeLaunch, cudaDevAttrMemoryPoolsSupported
};
struct cudaDeviceProp {
    char name[256];
    int maxThreadsPerBlock = 1024, maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {INT_MAX, 65535, 65535};
    int maxThreadsPerMultiProcessor = 2048, maxBlocksPerMultiProcessor = 2, regsPerBlock = 65536, regsPerMultiprocessor = 65536;
    int major = 8, minor = 0, cooperativeLaunch = 1, concurrentKernels = 0, warpSize, multiProcessorCount, l2CacheSize;
    size_t totalGlobalMem = (size_t)4 << 30, totalConstMem = 65536, sharedMemPerBlock = 48 * 1024, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
};

inline cudaError_t cudaGetDevice(int *device) { *device = 0; return cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int *count) { *count = 1; return cudaSuccess; }
inline cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : wk_fail(cudaErrorInvalidDevice); }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    const wm_device_info *own = wm_cpu_device();
    *properties = {};
    memcpy(properties->name, own->name, sizeof properties->name);
    properties->warpSize = own->wave_size;
    properties->multiProcessorCount = own->compute_units;
    properties->l2CacheSize = own->cache_bytes;
    properties->sharedMemPerBlockOptin = properties->sharedMemPerMultiprocessor = own->shared_bytes;
    return cudaSetDevice(device);
}
inline cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device)
{
    cudaDeviceProp all;
    cudaError_t error = cudaGetDeviceProperties(&all, device);
    const int values[] = {
        all.maxThreadsPerBlock, all.maxThreadsDim[0], all.maxThreadsDim[1], all.maxThreadsDim[2], all.maxGridSize[0],
        all.maxGridSize[1], all.maxGridSize[2], (int)all.sharedMemPerBlock, (int)all.sharedMemPerBlockOptin,
        (int)all.sharedMemPerMultiprocessor, all.warpSize, all.multiProcessorCount, all.maxThreadsPerMultiProcessor,
        all.maxBlocksPerMultiProcessor, all.regsPerBlock, all.l2CacheSize, all.major, all.minor, all.cooperativeLaunch, 1};
    *value = values[attribute];
    return error;
}
inline cudaError_t cudaMemGetInfo(size_t *available, size_t *total) { *available = *total = cudaDeviceProp().totalGlobalMem; return cudaSuccess; }

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0, cudaSharedmemCarveoutMaxShared = 100 };
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock = 1024, numRegs = 32, ptxVersion = 80, binaryVersion = 80, maxDynamicSharedSizeBytes = 48 * 1024;
};
template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *) { *attributes = {}; return cudaSuccess; }
template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel *, cudaFuncCache) { return cudaSuccess; }
template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel *, cudaFuncAttribute attribute, int value)
{ return attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && (size_t)value > wm_cpu_device()->shared_bytes ? wk_fail(cudaErrorInvalidValue) : cudaSuccess; }
template <class Kernel> cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel, int, size_t shared_bytes)
{ *blocks = shared_bytes > wm_cpu_device()->shared_bytes ? 0 : cudaDeviceProp().maxBlocksPerMultiProcessor; return cudaSuccess; }
template <class Kernel> cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *block_size, Kernel, size_t = 0, int limit = 0)
{ *blocks = cudaDeviceProp().maxBlocksPerMultiProcessor * wm_cpu_device()->compute_units, *block_size = limit ? limit : 1024; return cudaSuccess; }
/* clang-format on */
