#include <cuda_runtime.h>

__global__ void add_all(float *out, const float *x, int n)
{
    __shared__ double sums[BLOCK];
    sums[threadIdx.x] = 0;
    for (int i = threadIdx.x; i < n; i += BLOCK)
        sums[threadIdx.x] += x[i];
    __syncthreads();
    for (int i = 1; threadIdx.x == 0 && i < BLOCK; i++)
        sums[0] += sums[i];
    if (threadIdx.x == 0)
        *out = (float)sums[0];
}

void plain_sum(float *out, const float *x, float *, int n)
{
    add_all<<<1, BLOCK>>>(out, x, n);
}

void on_stream(float *out, const float *x, float *, int n, cudaStream_t stream)
{
    add_all<<<1, BLOCK, 0, stream>>>(out, x, n);
}
