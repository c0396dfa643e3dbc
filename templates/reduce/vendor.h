/* The adapter to cub::WarpReduce and rocprim::warp_reduce, which take no mask. They get the item's
 * own type, except that f16 is widened to f32 as for every backend. */
#include "templates/reduce/module.h"
#include "templates/reduce/parts/operand.h"
#include "templates/types/native.h"

#ifdef WM_PLATFORM_AMD
#include <rocprim/warp/warp_reduce.hpp>
#else
#include <cub/warp/warp_reduce.cuh>
#endif

#define WR_TAKES_MASK 0

using wr_native = std::conditional_t<WT_FLOAT, wt_value, wt_native>;

#ifdef WM_PLATFORM_AMD
/* ROCm 6.4 brought the first of these, and ROCm 7 removed the second. */
#if __has_include(<rocprim/intrinsics/arch.hpp>)
using wr_library = rocprim::warp_reduce<wr_native, rocprim::arch::wavefront::min_size()>;
#else
using wr_library = rocprim::warp_reduce<wr_native, rocprim::device_warp_size()>;
#endif
using wr_storage = wr_library::storage_type;
using wr_sum = rocprim::plus<wr_native>;
using wr_minimum = rocprim::minimum<wr_native>;
using wr_maximum = rocprim::maximum<wr_native>;

/* `lanes` is 0 for a whole wave. */
template <typename Combine>
WM_DEVICE wr_native wr_call(wr_storage &storage, wr_native value, int lanes, Combine combine)
{
    if (lanes)
        wr_library().reduce(value, value, lanes, storage, combine);
    else
        wr_library().reduce(value, value, storage, combine);
    return value;
}
#else
using wr_library = cub::WarpReduce<wr_native>;
using wr_storage = wr_library::TempStorage;
/* CUB picks its fastest code by these types. */
#if CUB_VERSION >= 200800
using wr_sum = cuda::std::plus<>;
using wr_minimum = cuda::minimum<>;
using wr_maximum = cuda::maximum<>;
#else
using wr_sum = cub::Sum;
using wr_minimum = cub::Min;
using wr_maximum = cub::Max;
#endif

template <typename Combine>
WM_DEVICE wr_native wr_call(wr_storage &storage, wr_native value, int lanes, Combine combine)
{
    return lanes ? wr_library(storage).Reduce(value, combine, lanes)
                 : wr_library(storage).Reduce(value, combine);
}
#endif

struct wr_bitwise {
    template <typename T> __device__ T operator()(T a, T b) const
    {
        return WR_OPERATION == WM_AND ? a & b : WR_OPERATION == WM_OR ? a | b : a ^ b;
    }
};

using wr_combiner = std::conditional_t<
    WR_OPERATION == WM_ADD, wr_sum,
    std::conditional_t<WR_OPERATION == WM_MIN, wr_minimum,
                       std::conditional_t<WR_OPERATION == WM_MAX, wr_maximum, wr_bitwise>>>;

/* The whole wave calls, also for a short row, whose lanes are `group`. */
WM_DEVICE void wr_reduce(wm_mask group, wt_word *rows, unsigned count)
{
    __shared__ wr_storage storage[WR_BLOCK_SIZE / WM_MIN_WAVE];
    wr_storage &mine = storage[wm_thread_in_block() / wm_wave_size()];
    int lanes = count == WR_ROWS ? 0 : (int)wm_count(group);
    WM_UNROLL
    for (unsigned row = 0; row < count; row++) {
        wr_native value = (wr_native)wt_value_of(rows[row]);
        rows[row] = wt_bits_of((wt_value)wr_call(mine, value, lanes, wr_combiner()));
    }
}
