/* WMMA. CUDA leaves open which lane holds which item of a fragment; here lane L has every 32nd from L. */
#pragma once
#include "templates/platform/cuda/cpu/halves.hpp"
#include "templates/platform/cuda/cpu/warp.hpp"

/* clang-format off */
namespace wk_wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision { struct tf32; }
enum layout_t { mem_row_major, mem_col_major };

inline float __float_to_tf32(float x) { return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1FFFu) : x; }

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    static constexpr bool wk_is_tf32 = std::is_same_v<T, precision::tf32>;
    static constexpr int wk_rows = std::is_same_v<Use, matrix_b> ? K : M, wk_columns = std::is_same_v<Use, matrix_a> ? K : N;
    static constexpr int num_elements = wk_rows * wk_columns / 32, num_storage_elements = num_elements;
    typedef std::conditional_t<wk_is_tf32, float, T> element_type, storage_element_type;
    element_type x[num_elements];

    /* Where this lane's item is in memory. */
    static size_t wk_place(int item, unsigned stride, layout_t layout)
    {
        size_t at = item * 32 + wm_lane() % 32, row = at / wk_columns, column = at % wk_columns;
        return layout == mem_row_major ? row * stride + column : column * stride + row;
    }
    /* Tensor cores drop the low bits of a float. */
    template <class Sum> Sum wk_factor(int item) const
    {
        if constexpr (wk_is_tf32)
            return __uint_as_float(__float_as_uint(x[item]) & ~0x1FFFu);
        else
            return (Sum)x[item];
    }
};

template <class Fragment, class T> void fill_fragment(Fragment &matrix, const T &value)
{
    for (auto &item : matrix.x)
        item = value;
}

template <class Fragment> void load_matrix_sync(Fragment &matrix, const typename Fragment::element_type *from, unsigned stride, layout_t layout)
{
    __syncwarp();
    for (int i = 0; i < Fragment::num_elements; i++)
        matrix.x[i] = from[Fragment::wk_place(i, stride, layout)];
    __syncwarp();
}

template <class Use, int M, int N, int K, class T, class Layout, class Item>
void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &matrix, const Item *from, unsigned stride)
{
    static_assert(!std::is_void_v<Layout>, "loading an accumulator needs a layout");
    load_matrix_sync(matrix, from, stride, std::is_same_v<Layout, row_major> ? mem_row_major : mem_col_major);
}

template <class Fragment> void store_matrix_sync(typename Fragment::element_type *to, const Fragment &matrix, unsigned stride, layout_t layout)
{
    __syncwarp();
    for (int i = 0; i < Fragment::num_elements; i++)
        to[Fragment::wk_place(i, stride, layout)] = matrix.x[i];
    __syncwarp();
}

template <int N, int K, class Sum> __attribute__((no_sanitize("thread", "undefined"))) Sum wk_dot(const Sum *row, const Sum *column, Sum sum)
{
    for (int k = 0; k < K; k++)
        sum += row[k] * column[k * N];
    return sum;
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
void mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
              const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c, bool = false)
{
    typedef std::conditional_t<std::is_class_v<D>, float, D> Sum;
    struct factors { Sum a[M * K], b[K * N]; } &both = wk_hardware<factors[32]>()[wm_flat_thread_in_block() / 32];
    unsigned lane = wm_lane() % 32;
    for (int i = 0; i < a.num_elements; i++)
        both.a[i * 32 + lane] = a.template wk_factor<Sum>(i);
    for (int i = 0; i < b.num_elements; i++)
        both.b[i * 32 + lane] = b.template wk_factor<Sum>(i);
    __ballot_sync(~0u, true);
    for (int i = 0; i < d.num_elements; i++)
        d.x[i] = wk_dot<N, K, Sum>(both.a + (i * 32 + lane) / N * K, both.b + (i * 32 + lane) % N, c.x[i]);
    __ballot_sync(~0u, true);
}
}
/* clang-format on */
