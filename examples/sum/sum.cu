// The sum of n floats in two launches: one partial sum for each block, then the sum of those.

#ifndef BLOCK
#define BLOCK 256
#endif
#ifndef ITEMS // vectors of four that a thread has in flight
#define ITEMS 4
#endif

constexpr int MOST_BLOCKS = 2048; // the size of `partial`

// The result is valid in thread 0.
__device__ float block_sum(float value)
{
    __shared__ float of_warp[32];
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(~0u, value, offset);
    if (threadIdx.x % warpSize == 0)
        of_warp[threadIdx.x / warpSize] = value;
    __syncthreads();
    for (int warp = 1; threadIdx.x == 0 && warp < BLOCK / warpSize; warp++)
        value += of_warp[warp];
    return value;
}

__global__ void __launch_bounds__(BLOCK) sum_blocks(float *out, const float *x, int n)
{
    const float4 *vectors = reinterpret_cast<const float4 *>(x);
    int count = n / 4;
    float sum = 0;
    for (int base = blockIdx.x * BLOCK * ITEMS; base < count; base += gridDim.x * BLOCK * ITEMS) {
        float4 loaded[ITEMS];
#pragma unroll
        for (int item = 0; item < ITEMS; item++) {
            int at = base + item * BLOCK + threadIdx.x;
            loaded[item] = at < count ? vectors[at] : make_float4(0, 0, 0, 0);
        }
#pragma unroll
        for (int item = 0; item < ITEMS; item++)
            sum += (loaded[item].x + loaded[item].y) + (loaded[item].z + loaded[item].w);
    }
    if (blockIdx.x == 0 && (int)threadIdx.x < n % 4)
        sum += x[4 * count + threadIdx.x];
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

void two_pass_sum(float *out, const float *x, float *partial, int n, cudaStream_t stream)
{
    int blocks = (n + 4 * BLOCK * ITEMS - 1) / (4 * BLOCK * ITEMS);
    blocks = blocks < MOST_BLOCKS ? blocks : MOST_BLOCKS;
    if (blocks > 1) {
        sum_blocks<<<blocks, BLOCK, 0, stream>>>(partial, x, n);
        sum_blocks<<<1, BLOCK, 0, stream>>>(out, partial, blocks);
    } else {
        sum_blocks<<<1, BLOCK, 0, stream>>>(out, x, n);
    }
}
