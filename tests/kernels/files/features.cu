// Each thread writes one result for each feature of CUDA; features.c has the same in plain C.
#include <cstdio>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <vector>
#include <cooperative_groups.h>
#ifndef __HIP__
#include <cuda/atomic>
#endif

#include "parts/lanes.cuh"

#ifndef BLOCK
#define BLOCK 64
#endif

__constant__ float weights[4];
extern __shared__ int staged[];

template <class T> __device__ T *dynamic_as()
{
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T *>(bytes);
}

namespace mine
{
template <class T, int SIZE>
__global__ void __launch_bounds__(SIZE) features(int *__restrict__ whole, T *real, unsigned *counts,
                                                 const float4 *in, T scale, long long n)
{
    static __shared__ int left[SIZE], right[SIZE];
    __shared__ union {
        int number;
        char text[sizeof(";}")];
    } first;
    int t = threadIdx.y * blockDim.x + threadIdx.x, block = blockIdx.y * gridDim.x + blockIdx.x;
    int i = block * SIZE + t, *mine = whole + 14 * i;
    left[t] = i, right[t] = 2 * i, staged[t] = 3 * i;
    if (t == 0)
        first.number = block;
    int thirds = __syncthreads_count(t % 3 == 0);

    mine[0] = left[SIZE - 1 - t] + right[(t + 1) % SIZE] + first.number;
    mine[1] = dynamic_as<int>()[t ^ 1];
    mine[2] = warp_sum(i);
    mine[3] = __shfl_up_sync(~0u, i, 3, 16);
    mine[4] = __shfl_xor_sync(~0u, i, 5);
    mine[5] = __ballot_sync(~0u, t % 4 == 0);
    mine[6] = __any_sync(~0u, t == 33) + 2 * __all_sync(~0u, t < 32);
    mine[8] = thirds + 1000 * __syncthreads_or(i == 5);
    mine[9] = __popc(i) + 100 * __clz(i) + 10000 * __ffs(i);
    mine[10] = __byte_perm(0x33221100, 0x77665544, 0x0426) ^ __brev(i);
    mine[12] = min(i, 7) + max(i, 9u) + __float2int_rn(i + 0.5f) + (int)(n >> 40);

    float4 v = __ldg(&in[i]);
    float dot = v.x * weights[0] + v.y * weights[1] + v.z * weights[2] + v.w * weights[3];
    real[3 * i] = scale * dot;
    real[3 * i + 1] = rsqrtf(2 + v.x) + __expf(v.y) + sinpif(v.z) + __saturatef(v.w);
    real[3 * i + 2] = __half2float(__hadd(__float2half(2048), __float2half(i % 2 ? 3 : 1)));

    atomicAdd(&counts[0], 2);
    atomicMax(&counts[1], i);
    atomicInc(&counts[2], 1000000);
    atomicCAS(&counts[3], 7, 9);
    auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
    mine[7] = __match_any_sync(~0u, t % 2);
    mine[11] = tile.shfl(i, 7) + tile.thread_rank();
    mine[13] = __reduce_max_sync(~0u, i);
#ifndef __HIP__
    cuda::atomic_ref<unsigned, cuda::thread_scope_device>(counts[4]).fetch_add(
        1, cuda::memory_order_relaxed);
#endif
}
} // namespace mine

#ifndef __HIP__
struct Timer {
    cudaEvent_t start;
    Timer()
    {
        cudaEventCreate(&start);
    }
};
#endif

int main()
{
    int *whole;
#ifndef __HIP__
    cudaMalloc(&whole, 1 << 20);
#endif
    mine::features<float, BLOCK><<<1, BLOCK>>>(whole, nullptr, nullptr, nullptr, 1, 0);
    std::printf("__shared__ {\n");
}
