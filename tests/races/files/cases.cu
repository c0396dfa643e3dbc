// Each case is right, and has one planted fault if `bug` is set. The spec reads the word after its name: how
// the report starts, or `right` if it has no fault. A report must name each line that ends in `// !`. These
// labels are model-labelled. A case gets n floats from 0 to 1, as many outputs, and 2n zeroed integers.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

namespace cg = cooperative_groups;

#define CASE(name, kind) __device__ void name(float *out, const float *in, int *tmp, int n, bool bug, int t, int b, int i)
constexpr int B = 64;

CASE(read_after_write, race) {
    __shared__ float s[B];
    s[t] = in[i]; // !
    if (!bug) __syncthreads();
    out[i] = s[B - 1 - t]; // !
}

CASE(write_after_read, race) {
    __shared__ float s[B];
    for (int round = 0; round < 2; round++) {
        s[t] = in[i] + round; // !
        __syncthreads();
        out[i] = s[t ^ 32]; // !
        if (!bug) __syncthreads();
    }
}

CASE(halves_of_a_word, race) {
    __shared__ __half s[B];
    s[t] = __float2half(in[i]); // !
    if (!bug) __syncwarp();
    out[i] = __half2float(s[t ^ 1]); // !
}

CASE(whole_struct, race) {
    __shared__ float4 s[B];
    s[t] = make_float4(in[i], 1, 2, 3); // !
    if (!bug) __syncthreads();
    float4 v = s[t ^ 32]; // !
    out[i] = v.x;
}

CASE(by_memcpy, race) {
    __shared__ float s[3 * B];
    float v[3];
    memcpy(s + 3 * t, in, 12); // !
    if (!bug) __syncwarp();
    memcpy(v, s + 3 * (t ^ 1), 12); // !
    out[i] = v[2];
}

namespace far { __shared__ float outside[B]; }
CASE(file_scope, race) {
    using namespace far;
    outside[t] = in[i]; // !
    if (!bug) __syncthreads();
    out[i] = outside[t ^ 32]; // !
}

CASE(shuffle_orders_nothing, race) {
    __shared__ float s[B];
    s[t] = in[i]; // !
    float x = __shfl_xor_sync(~0u, in[i], 1);
    if (!bug) __syncwarp();
    out[i] = x + s[t ^ 1]; // !
}

CASE(half_a_warp_syncs, race) {
    __shared__ float s[B];
    s[t] = in[i]; // !
    __syncwarp(t % 32 < 16 ? 0xFFFFu : 0xFFFF0000u);
    out[i] = s[t ^ (bug ? 16 : 8)]; // !
}

CASE(volatile_warp_sum, race) {
    __shared__ volatile float s[B + 16];
    s[t] = in[i];
    if (t < 16) s[B + t] = 0;
    __syncthreads();
    for (int d = 16; d && t < 32; d /= 2) {
        float sum = s[t] + s[t + d]; // !
        if (!bug) __syncwarp();
        s[t] = sum; // !
        if (!bug) __syncwarp();
    }
    out[i] = s[t];
}

CASE(wide_tile, race) {
    __shared__ float s[B];
    auto block = cg::this_thread_block();
    s[t] = in[i]; // !
    if (bug) cg::tiled_partition<32>(block).sync(); else cg::tiled_partition<64>(block).sync();
    out[i] = s[t ^ 32]; // !
}

CASE(atomic_then_read, race) {
    __shared__ int count;
    if (t == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1); // !
    if (!bug) __syncthreads();
    out[i] = t == B - 1 ? count : 0; // !
}

CASE(plain_look_before_atomic, race) {
    int v = in[i] * 1000;
    if (v > (bug ? +*tmp : *(volatile int *)tmp)) // !
        atomicMax(tmp, v); // !
    out[i] = 0;
}

CASE(only_on_ties, race) {
    __shared__ int best, place;
    if (t == 0) best = 0, place = B;
    __syncthreads();
    atomicMax(&best, __float_as_int(in[i]));
    __syncthreads();
    if (__float_as_int(in[i]) == best) { if (bug) place = t; else atomicMin(&place, t); } // !
    __syncthreads();
    out[i] = place;
}

__device__ int total;
CASE(device_variable, race) {
    if (t == 0) { if (bug) total += 1; else atomicAdd(&total, 1); } // !
    out[i] = 0;
}

CASE(atomic_of_block_scope, race) {
    if (bug) atomicAdd_block(tmp, 1); else atomicAdd(tmp, 1); // !
    out[i] = 0;
}

CASE(plain_spin, race) {
    __shared__ int go;
    if (t == 0) go = 0;
    __syncthreads();
    if (t == 32) { if (bug) go = 1; else atomicExch(&go, 1); } // !
    if (t == 0) while (!(bug ? +go : *(volatile int *)&go)) {} // !
    out[i] = 0;
}

CASE(guides_last_block, race from a missing fence) {
    __shared__ bool is_last;
    volatile int *partial = tmp + 1;
    if (t == 0) {
        partial[b] = 1 + b; // !
        if (!bug) __threadfence();
        is_last = atomicInc((unsigned *)tmp, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    out[i] = is_last && t < gridDim.x ? partial[t] : 0; // !
    if (is_last && t == 0) *tmp = 0;
}

CASE(last_block_reads_plainly, race from a missing fence) {
    __shared__ bool is_last;
    tmp[1 + i] = i; // !
    __threadfence();
    __syncthreads();
    if (t == 0) is_last = atomicAdd(tmp, 1) == gridDim.x - 1;
    __syncthreads();
    if (!bug) __threadfence();
    out[i] = is_last ? tmp[1 + t] : 0; // !
}

CASE(lock_without_acquire, race from a missing fence) {
    out[i] = 0;
    if (t) return;
    while (atomicCAS(tmp, 0, 1)) {}
    if (!bug || b > 0) __threadfence();
    *(volatile int *)&tmp[1] = b + 1; // !
    __threadfence();
    atomicExch(tmp, 0);
}

CASE(lock_for_each_thread, race from a missing fence) {
    while (atomicExch(tmp, 1)) {}
    __threadfence();
    tmp[1] += 1; // !
    if (bug) __threadfence_block(); else __threadfence();
    *(volatile int *)tmp = 0;
    out[i] = 0;
}

CASE(relaxed_flag, race from a missing fence) {
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(tmp[0]);
    if (i == n - 1) tmp[1] = 7, flag.store(1, cuda::memory_order_release); // !
    while (i == 0 && !flag.load(bug ? cuda::memory_order_relaxed : cuda::memory_order_acquire)) {}
    out[i] = i == 0 ? tmp[1] : 0; // !
}

CASE(past_the_input, out of bounds) {
    float v = bug || i + 1 < n ? in[i + 1] : 0; // !
    out[i] = i + 1 < n ? v : 0;
}

CASE(wrapped_index, out of bounds) {
    out[i] = bug || i ? in[(unsigned)i - 1] : 0; // !
}

CASE(into_the_next_array, out of bounds) {
    __shared__ float first[B], second[B];
    first[t] = second[t] = 1;
    __syncthreads();
    out[i] = first[t + bug]; // !
}

CASE(local_array, out of bounds) {
    float v[4] = {in[0], in[1], in[2], in[3]};
    out[i] = v[t % (4 + bug)]; // !
}

CASE(misaligned_vector, misaligned) {
    __shared__ float s[B + 4];
    s[t] = in[i];
    __syncthreads();
    out[i] = ((float2 *)(s + bug))[t / 4].x; // !
}

CASE(unset_maximum, unwritten) {
    __shared__ float best;
    if (t == 0 && !bug) best = 0;
    __syncthreads();
    out[i] = fmaxf(best, in[i]); // !
}

CASE(blames_the_read_that_matters, unwritten) {
    __shared__ float s[B], copy[B];
    if (t < B / 2) s[t] = in[i];
    __syncthreads();
    copy[t] = s[t];
    out[i] = s[bug ? t : t / 2]; // !
}

CASE(copy_not_waited_for, unwritten) {
    __shared__ float s[B];
    __pipeline_memcpy_async(&s[t], &in[i], 4);
    __pipeline_commit();
    if (bug) __pipeline_wait_prior(1); else __pipeline_wait_prior(0);
    out[i] = s[t]; // !
}

CASE(barrier_not_waited_for, race) {
    __shared__ float s[B];
    __shared__ cuda::barrier<cuda::thread_scope_block> done;
    auto block = cg::this_thread_block();
    if (t == 0) init(&done, B);
    block.sync();
    cuda::memcpy_async(block, s, in + b * B, sizeof s, done); // !
    auto token = done.arrive();
    if (!bug) done.wait(std::move(token));
    out[i] = s[B - 1 - t]; // !
}

CASE(wrong_stage, race) {
    __shared__ float s[2][B];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    for (int round = 0; round < 4; round++) {
        pipe.producer_acquire();
        cuda::memcpy_async(block, s[round % 2], in + round * B, sizeof s[0], pipe); // !
        pipe.producer_commit();
        pipe.consumer_wait();
        out[i] = s[(round + bug) % 2][t ^ 32]; // !
        pipe.consumer_release();
    }
}

CASE(two_barriers, divergent barrier) {
    if (bug && t < 32) __syncthreads(); // !
    __syncthreads(); // !
    out[i] = 0;
}

CASE(barrier_gone_round, divergent barrier) {
    if (!bug || t < 32) __syncthreads(); // !
    out[i] = 0;
}

CASE(mask_names_absent_lanes, wrong mask) {
    float x = in[i];
    if (t % 32 < 16) x = __shfl_xor_sync(bug ? ~0u : 0xFFFFu, x, 1); // !
    __syncthreads();
    out[i] = x;
}

CASE(mask_leaves_out_caller, wrong mask) {
    out[i] = __ballot_sync(bug ? 0xFFFFu : ~0u, in[i] > 0.5f); // !
}

CASE(source_has_returned, wrong mask) {
    if (bug && t >= 60) return;
    out[i] = __shfl_down_sync(~0u, in[i], 4); // !
}

CASE(same_value, right) {
    __shared__ float scale;
    scale = in[b];
    tmp[0] = 5;
    float x = __shfl_xor_sync(~0u, in[i], 1);
    out[i] = x * scale + tmp[0];
}

CASE(returns_before_barrier, right) {
    __shared__ float s[B];
    for (int half = B / 2; half; half /= 2) {
        if (t >= half) { s[t] = out[i] = in[i]; return; }
        __syncthreads();
    }
    out[i] = s[1];
}

CASE(cas_loop, right) {
    int old = *tmp, value = in[i] * 1000;
    while (value > old) {
        int assumed = old;
        old = atomicCAS(tmp, assumed, value);
        if (old == assumed) break;
    }
    out[i] = 0;
}

CASE(flag_and_value_in_one_word, right) {
    __shared__ int ticket, before;
    volatile int *status = tmp + 1;
    if (t == 0) {
        ticket = atomicAdd(tmp, 1);
        int found = ticket ? 0 : 1;
        while (!found) found = status[ticket - 1];
        status[ticket] = before = found + 1;
    }
    __syncthreads();
    out[ticket * B + t] = before;
}

CASE(barrier_of_atomics, right) {
    tmp[1 + i] = i;
    __syncthreads();
    if (t == 0) {
        __threadfence();
        atomicAdd(tmp, 1);
        while (*(volatile int *)tmp < gridDim.x) {}
        __threadfence();
    }
    __syncthreads();
    out[i] = tmp[n - i];
}

CASE(address_beyond_array, right) {
    __shared__ float s[8];
    float *own = &s[t];
    if (t < 8) *own = in[i];
    __syncthreads();
    out[i] = s[t % 8];
}

CASE(aggregated_atomics, right) {
    out[i] = 0;
    if (in[i] < 0.5f) return;
    auto group = cg::coalesced_threads();
    int first = group.thread_rank() == 0 ? atomicAdd(tmp, group.size()) : 0;
    tmp[1 + group.shfl(first, 0) + group.thread_rank()] = i;
}

CASE(tile_before_its_barrier, race) {
    using namespace nvcuda::wmma;
    __shared__ half a[256];
    __shared__ float c[2][256];
    for (int k = t; k < 256; k += B) a[k] = in[k]; // !
    if (!bug) __syncthreads();
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(left, a, 16), load_matrix_sync(right, a, 16); // !
    mma_sync(sum, left, right, sum);
    store_matrix_sync(c[t / 32], sum, 16, mem_row_major);
    out[i] = c[t / 32][t];
}
