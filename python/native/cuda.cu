#include <cuda_runtime.h>

#include "python/native/native.h"

static int enter(int device, void **, int *before)
{
    int error = cudaGetDevice(before);
    return error || device == *before ? error : cudaSetDevice(device);
}

static void leave(int device, int before)
{
    if (device != before)
        (void)cudaSetDevice(before);
}

static int read_word(void *stream, const uint64_t *word, uint64_t *value)
{
    cudaStream_t queue = (cudaStream_t)stream;
    int error = cudaMemcpyAsync(value, word, sizeof *word, cudaMemcpyDeviceToHost, queue);
    return error ? error : cudaStreamSynchronize(queue);
}

static const char *describe(int error)
{
    return cudaGetErrorString((cudaError_t)error);
}

wp_platform wp_cuda = {enter, leave, read_word, describe};
