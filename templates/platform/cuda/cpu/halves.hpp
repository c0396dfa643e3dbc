/* The 16-bit floats, which compute in float and round each result. */
#pragma once

#include "templates/abi/half_bits.h"
#include "templates/platform/cuda/cpu/bits.hpp"

template <bool IS_BRAIN> class wk_half
{
    uint16_t bits;

  public:
    wk_half() = default;
    template <class T, class = decltype((double)T())> wk_half(T value)
    {
        unsigned wide = __float_as_uint((float)value);
        uint16_t brain = value != value ? 0x7FFF : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
        bits = IS_BRAIN ? brain : wm_half_bits_of((double)value);
    }
    operator float() const
    {
        return IS_BRAIN ? __uint_as_float((unsigned)bits << 16) : wm_half_bits_to_float(bits);
    }
};

template <bool B> struct alignas(4) wk_half2 {
    wk_half<B> x, y;
    wk_half2() = default;
    wk_half2(wk_half<B> x, wk_half<B> y) : x(x), y(y) {}
};

/* clang-format off */
#define WK_HALF_OPERATOR(op, name)                                                                 \
    template <bool B> wk_half<B> operator op(wk_half<B> a, wk_half<B> b) { return (float)a op (float)b; } \
    template <bool B> wk_half2<B> operator op(wk_half2<B> a, wk_half2<B> b) { return {a.x op b.x, a.y op b.y}; } \
    template <bool B, class T> wk_half<B> &operator op##=(wk_half<B> &a, T b) { return a = a op wk_half<B>(b); } \
    template <bool B> wk_half2<B> &operator op##=(wk_half2<B> &a, wk_half2<B> b) { return a = a op b; } \
    template <bool B> wk_half<B> name(wk_half<B> a, wk_half<B> b) { return a op b; }               \
    template <bool B> wk_half2<B> name##2(wk_half2<B> a, wk_half2<B> b) { return a op b; }
WK_HALF_OPERATOR(+, __hadd)
WK_HALF_OPERATOR(-, __hsub)
WK_HALF_OPERATOR(*, __hmul)
WK_HALF_OPERATOR(/, __hdiv)

template <bool B> wk_half<B> __hfma(wk_half<B> a, wk_half<B> b, wk_half<B> c) { return (double)a * (double)b + (double)c; }
template <bool B> wk_half2<B> __hfma2(wk_half2<B> a, wk_half2<B> b, wk_half2<B> c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
template <bool B> wk_half<B> __hmax(wk_half<B> a, wk_half<B> b) { return fmaxf(a, b); }
template <bool B> wk_half<B> __hmin(wk_half<B> a, wk_half<B> b) { return fminf(a, b); }
template <bool B> wk_half<B> __hneg(wk_half<B> x) { return -(float)x; }
template <bool B> wk_half<B> __habs(wk_half<B> x) { return fabsf(x); }
template <bool B> wk_half<B> hsqrt(wk_half<B> x) { return sqrtf(x); }
template <bool B> wk_half<B> hexp(wk_half<B> x) { return expf(x); }
template <bool B> wk_half<B> hlog(wk_half<B> x) { return logf(x); }
template <bool B> bool __hgt(wk_half<B> a, wk_half<B> b) { return a > b; }
template <bool B> bool __hlt(wk_half<B> a, wk_half<B> b) { return a < b; }
template <bool B> bool __hge(wk_half<B> a, wk_half<B> b) { return a >= b; }
template <bool B> bool __hle(wk_half<B> a, wk_half<B> b) { return a <= b; }
template <bool B> bool __heq(wk_half<B> a, wk_half<B> b) { return a == b; }
template <bool B> bool __hne(wk_half<B> a, wk_half<B> b) { return a < b || a > b; }
template <bool B> bool __hisnan(wk_half<B> x) { return isnan((float)x); }
template <bool B> wk_half<B> hrsqrt(wk_half<B> x) { return 1 / sqrtf(x); }
template <bool B> wk_half<B> hrcp(wk_half<B> x) { return 1 / (float)x; }
template <bool B> wk_half2<B> __hmax2(wk_half2<B> a, wk_half2<B> b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
template <bool B> wk_half2<B> __hmin2(wk_half2<B> a, wk_half2<B> b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
template <bool B> wk_half2<B> __hneg2(wk_half2<B> pair) { return {__hneg(pair.x), __hneg(pair.y)}; }
template <bool B> wk_half2<B> h2exp(wk_half2<B> pair) { return {hexp(pair.x), hexp(pair.y)}; }
template <bool B> float __low2float(wk_half2<B> pair) { return pair.x; }
template <bool B> float __high2float(wk_half2<B> pair) { return pair.y; }

#define WK_HALF_CONVERSIONS(name, B)                                                               \
    WM_DEVICE wk_half<B> __float2##name(float x) { return x; }                                     \
    WM_DEVICE wk_half<B> __float2##name##_rn(float x) { return x; }                                \
    WM_DEVICE wk_half<B> __double2##name(double x) { return x; }                                   \
    WM_DEVICE wk_half<B> __int2##name##_rn(int x) { return x; }                                    \
    WM_DEVICE wk_half<B> __low2##name(wk_half2<B> pair) { return pair.x; }                         \
    WM_DEVICE wk_half<B> __high2##name(wk_half2<B> pair) { return pair.y; }                        \
    WM_DEVICE wk_half2<B> __##name##2##name##2(wk_half<B> x) { return {x, x}; }                    \
    WM_DEVICE unsigned short __##name##_as_ushort(wk_half<B> x) { return wk_bits_as<unsigned short>(x); } \
    WM_DEVICE wk_half<B> __ushort_as_##name(unsigned short x) { return wk_bits_as<wk_half<B>>(x); } \
    WM_DEVICE float __##name##2float(wk_half<B> x) { return x; }                                   \
    WM_DEVICE wk_half2<B> make_##name##2(wk_half<B> x, wk_half<B> y) { return {x, y}; }            \
    WM_DEVICE wk_half2<B> __halves2##name##2(wk_half<B> x, wk_half<B> y) { return {x, y}; }        \
    WM_DEVICE wk_half2<B> __floats2##name##2_rn(float x, float y) { return {x, y}; }               \
    WM_DEVICE wk_half2<B> __float2##name##2_rn(float x) { return {x, x}; }                         \
    WM_DEVICE wk_half2<B> __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; }          \
    WM_DEVICE float2 __##name##22float2(wk_half2<B> pair) { return {pair.x, pair.y}; }
WK_HALF_CONVERSIONS(half, false)
WK_HALF_CONVERSIONS(bfloat16, true)
/* clang-format on */
