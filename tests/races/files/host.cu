// A sum in several launches, through the runtime's calls. Each value of `fault` but 0 plants one.
#include <cooperative_groups.h>
#include <cuda_runtime.h>

__constant__ int step;

template <int BLOCK, class T> __global__ void partial_sums(T *sums, const T *in, int n)
{
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < n; i += gridDim.x * BLOCK)
        atomicAdd(&sums[blockIdx.x], in[i] * step);
}

namespace last {
__global__ void copy(int *to, const int *from, const int *unused)
{
    *to = unused ? 0 : *from;
}
}

__global__ void fold(int *sums, int blocks, bool syncs)
{
    auto grid = cooperative_groups::this_grid();
    if (threadIdx.x == 0)
        sums[blockIdx.x] *= 2;
    if (syncs)
        grid.sync();
    for (int b = 1; grid.thread_rank() == 0 && b < blocks; b++)
        sums[0] += sums[b];
}

cudaError_t sum(int *out, const int *in, int n, int fault, cudaStream_t stream)
{
    int blocks, one = 1, *sums;
    bool syncs = fault != 3;
    cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0);
    dim3 gridDim(blocks), blockDim(32);
    cudaMemcpyToSymbolAsync(step, &one, sizeof one, 0, cudaMemcpyHostToDevice, stream);
    cudaMallocAsync(&sums, (blocks - (fault == 1)) * sizeof(int), stream);
    if (fault != 2)
        cudaMemsetAsync(sums, 0, (blocks - (fault == 1)) * sizeof(int), stream);
    cudaStream_t side;
    cudaEvent_t ready;
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking), cudaEventCreate(&ready);
    cudaEventRecord(ready, stream), cudaStreamWaitEvent(side, ready);
    partial_sums<32><<<gridDim, blockDim, 0, side>>>(sums, in, n);
    cudaEventRecord(ready, side);
    if (fault != 5)
        cudaStreamWaitEvent(stream, ready);
    void *arguments[] = {&sums, &blocks, &syncs};
    cudaLaunchCooperativeKernel((void *)fold, gridDim, blockDim, arguments, 0, stream);
    if (fault == 4)
        cudaFreeAsync(sums, stream);
    last::copy<<<1, 1, 0, stream>>>(out, sums, 0);
    return fault == 4 ? cudaSuccess : cudaFreeAsync(sums, stream);
}
