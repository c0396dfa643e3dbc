// What cpu takes of CUDA, and what it means by it. Each thread copies its input, or writes minus the line of its
// first failed check.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cublas_v2.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_fp16.h>
#include <mma.h>
#include <thrust/device_vector.h>

namespace cg = cooperative_groups;

#define CHECK(...) (failed = failed == 1 && !(__VA_ARGS__) ? __LINE__ : failed)

// Host code, and another kernel, that cpu cannot compile.
static cublasHandle_t handle;
struct Stopwatch {
    int laps;
    void sort() { thrust::device_vector<int> items(laps); }
    __device__ int twice() const { return 2 * laps; }
};
void multiply(cublasHandle_t with, float *c) { cublasSscal(with, 1, c, c, 1); }
__global__ void lane_of(int *out) { asm volatile("mov.u32 %0, %%laneid;" : "=r"(*out)); }

__shared__ int at_file_scope[64];
extern __shared__ float dynamic[];
template <class T> struct Dynamic {
    __device__ operator T *() { extern __shared__ int raw[]; return (T *)raw; }
};
template <class T> struct Box { T item; };

__device__ void shared_forms(int &failed, int t)
{
    __shared__ union { float floats[64]; int ints[64]; } both;
    __shared__ float captured[64], total;
    __shared__ float (*rows)[4], table[16][4];
    static __shared__ __align__(16) Box<Box<int>> boxes[64];
    auto put = [=](int i) { captured[i] = i; };
    auto set = [=]() mutable { total = 5; };
    both.floats[t] = 1, at_file_scope[t] = boxes[t].item.item = t, put(t);
    ((float *)Dynamic<float>())[t] = t;
    if (t == 0) rows = table, set();
    __syncthreads();
    rows[t / 4][t % 4] = t;
    __syncthreads();
    CHECK(both.ints[63 - t] == 0x3F800000 && captured[63 - t] == 63 - t && total == 5 && table[2][1] == 9);
    CHECK(at_file_scope[63 - t] == 63 - t && dynamic[63 - t] == 63 - t && boxes[7].item.item == 7);
}

__device__ void arithmetic(int &failed, int zero)
{
    float large = 1e20f + zero, negative = zero - 3.5f, nan = (float)zero / zero;
    int implicit = large, forty = 40 + zero, shifted = 1;
    CHECK(implicit == INT_MAX && (int)-large == INT_MIN && (int)negative == -3);
    CHECK((unsigned)negative == 0 && (unsigned)large == UINT_MAX && (unsigned)(double)large == UINT_MAX);
    CHECK((long long)large == LLONG_MAX && (unsigned long long)large == ULLONG_MAX);
    CHECK((unsigned long long)negative == 0 && (unsigned char)negative == 0 && (int)nan == 0);
    shifted <<= forty;
    // An optimizer may reason that `1u << n` is never 0, so the results pass through memory.
    volatile long long far[] = {1u << forty, ~0u >> forty, -8 >> forty, shifted, 1ll << forty};
    CHECK(far[0] == 0 && far[1] == 0 && far[2] == -1 && far[3] == 0 && far[4] == 1ll << 40);
    CHECK((7u + zero) / zero == ~0u && (7 + zero) / (zero + 2) == 3);
    CHECK(Stopwatch{4}.twice() == 8);
}

__device__ void groups(int &failed, int t, const int *in)
{
    auto block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    CHECK(cg::reduce(warp, t, cg::plus<int>()) == (t < 32 ? 496 : 1520));
    CHECK(cg::reduce(eight, t, cg::greater<int>()) == (t | 7) && eight.meta_group_rank() == t % 32 / 8);
    CHECK(cg::inclusive_scan(eight, 2) == 2 * (t % 8 + 1) && cg::exclusive_scan(warp, 1) == t % 32);
    CHECK(cg::reduce(cg::tiled_partition<64>(block), t, cg::plus<int>()) == 2016);
    auto odd = cg::binary_partition(warp, t % 2);
    CHECK(odd.size() == 16 && odd.thread_rank() == t % 32 / 2 && odd.shfl(t, 1) == t / 32 * 32 + 2 + t % 2);

    __shared__ int copied[64], staged[64];
    cg::memcpy_async(block, copied, in, sizeof copied);
    cg::wait(block);
    auto pipe = cuda::make_pipeline();
    pipe.producer_acquire();
    cuda::memcpy_async(&staged[t], &in[t], sizeof(int), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    CHECK(copied[63 - t] == in[63 - t] && staged[t] == in[t]);
}

__device__ void matrices(int &failed, int t)
{
    using namespace nvcuda::wmma;
    __shared__ __align__(32) half a[256], b[256];
    __shared__ __align__(32) float c[256];
    for (int k = t; k < 256; k += 64) a[k] = k % 7, b[k] = k % 5;
    __syncthreads();
    if (t < 32) {
        fragment<matrix_a, 16, 16, 16, half, row_major> left;
        fragment<matrix_b, 16, 16, 16, half, col_major> right;
        fragment<accumulator, 16, 16, 16, float> sum;
        fill_fragment(sum, 1);
        load_matrix_sync(left, a, 16), load_matrix_sync(right, b, 16);
        mma_sync(sum, left, right, sum);
        for (int k = 0; k < sum.num_elements; k++) sum.x[k] *= 2;
        store_matrix_sync(c, sum, 16, mem_row_major);
    }
    __syncthreads();
    int row = t / 4, column = t % 13, expected = 1;
#pragma unroll TURNS
    for (int k = 0; k < 16; k++) expected += (row * 16 + k) % 7 * ((column * 16 + k) % 5);
    CHECK(c[row * 16 + column] == 2 * expected);
}

__global__ void language(int *out, const int *in, int zero)
{
    int failed = 1, t = threadIdx.x;
    shared_forms(failed, t), arithmetic(failed, zero), groups(failed, t, in), matrices(failed, t);
    out[blockIdx.x * 64 + t] = failed == 1 ? in[t] : -failed;
}

int main()
{
    dim3 gridDim(1), blockDim(64);
    multiply(handle, nullptr);
    language<<<gridDim, blockDim>>>(0, 0, 0);
}
