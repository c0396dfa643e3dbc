/* The maths functions that the C library lacks. The fast ones are as exact as the others here. */
#pragma once

#include "templates/platform/cuda/cpu/language.hpp"

/* The C library declares some of these names for its own use. */
#define __cosf cosf
#define __exp10f exp10f
#define __expf expf
#define __log10f log10f
#define __log2f log2f
#define __logf logf
#define __powf powf
#define __sincosf sincosf
#define __sinf sinf
#define __tanf tanf
#define __tanhf tanhf
#define __fmaf_rn fmaf
#define __fma_rn fma
#define __fsqrt_rn sqrtf
#define __dsqrt_rn sqrt
#define __frsqrt_rn wk_rsqrtf

/* Conversions saturate, and take a NaN to zero. */
template <class To> To wk_saturated(double value)
{
    const To high = (To)-1 > 0 ? (To)-1 : (To)((1ull << (8 * sizeof(To) - 1)) - 1), low = ~high;
    return value != value          ? 0
           : value <= (double)low  ? low
           : value >= (double)high ? high
                                   : (To)value;
}

/* clang-format off */
#define WK_ROUNDINGS(name, From, To)                                                               \
    WM_DEVICE To name##_rn(From x) { return wk_saturated<To>(nearbyint(x)); }                      \
    WM_DEVICE To name##_rz(From x) { return wk_saturated<To>(trunc(x)); }                          \
    WM_DEVICE To name##_rd(From x) { return wk_saturated<To>(floor(x)); }                          \
    WM_DEVICE To name##_ru(From x) { return wk_saturated<To>(ceil(x)); }
WK_ROUNDINGS(__float2int, float, int)
WK_ROUNDINGS(__float2uint, float, unsigned)
WK_ROUNDINGS(__float2ll, float, long long)
WK_ROUNDINGS(__float2ull, float, unsigned long long)
WK_ROUNDINGS(__double2int, double, int)
WK_ROUNDINGS(__double2uint, double, unsigned)
WK_ROUNDINGS(__double2ll, double, long long)
WK_ROUNDINGS(__double2ull, double, unsigned long long)
WM_DEVICE float __int2float_rn(int x) { return x; }
WM_DEVICE float __uint2float_rn(unsigned x) { return x; }
WM_DEVICE float __ll2float_rn(long long x) { return x; }
WM_DEVICE float __double2float_rn(double x) { return x; }
WM_DEVICE double __int2double_rn(int x) { return x; }

#define WK_ARITHMETIC(prefix, T)                                                                   \
    WM_DEVICE T prefix##add_rn(T a, T b) { return a + b; }                                         \
    WM_DEVICE T prefix##sub_rn(T a, T b) { return a - b; }                                         \
    WM_DEVICE T prefix##mul_rn(T a, T b) { return a * b; }                                         \
    WM_DEVICE T prefix##div_rn(T a, T b) { return a / b; }                                         \
    WM_DEVICE T prefix##rcp_rn(T x) { return 1 / x; }
WK_ARITHMETIC(__f, float)
WK_ARITHMETIC(__d, double)
WM_DEVICE float __fdividef(float a, float b) { return a / b; }
WM_DEVICE float fdividef(float a, float b) { return a / b; }
WM_DEVICE float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

/* Newer C libraries have some of these, so each is a macro for a name of ours. */
#define WK_IN_BOTH(name, result)                                                                   \
    template <class T> auto wk_##name(T x) { return (decltype(sqrt(x)))(result); }                 \
    WM_DEVICE float wk_##name##f(float x) { return (float)(result); }
WK_IN_BOTH(rsqrt, 1 / sqrt((double)x))
WK_IN_BOTH(rcbrt, 1 / cbrt((double)x))
WK_IN_BOTH(sinpi, sin(M_PI * remainder((double)x, 2.0)))
WK_IN_BOTH(cospi, cos(M_PI * remainder((double)x, 2.0)))
WK_IN_BOTH(normcdf, erfc(-M_SQRT1_2 * x) / 2)
#define rsqrt(x) wk_rsqrt(x)
#define rsqrtf(x) wk_rsqrtf(x)
#define rcbrt(x) wk_rcbrt(x)
#define rcbrtf(x) wk_rcbrtf(x)
#define sinpi(x) wk_sinpi(x)
#define sinpif(x) wk_sinpif(x)
#define cospi(x) wk_cospi(x)
#define cospif(x) wk_cospif(x)
#define normcdf(x) wk_normcdf(x)
#define normcdff(x) wk_normcdff(x)
WM_DEVICE void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
WM_DEVICE void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
WM_DEVICE double rhypot(double a, double b) { return 1 / hypot(a, b); }
WM_DEVICE float rhypotf(float a, float b) { return 1 / hypotf(a, b); }
WM_DEVICE double norm3d(double a, double b, double c) { return hypot(hypot(a, b), c); }
WM_DEVICE float norm3df(float a, float b, float c) { return norm3d(a, b, c); }
WM_DEVICE float rnorm3df(float a, float b, float c) { return 1 / norm3d(a, b, c); }

/* Plain overloads, as CUDA's are, so that they live beside std::min and a user's own templates. */
#define WK_EXTREMES(A, B, T)                                                                       \
    constexpr T min(A a, B b) { return (T)b < (T)a || a != a ? (T)b : (T)a; }                      \
    constexpr T max(A a, B b) { return (T)a < (T)b || a != a ? (T)b : (T)a; }
#define WK_EXTREMES_OF(Narrow, Wide)                                                               \
    WK_EXTREMES(Narrow, Narrow, Narrow) WK_EXTREMES(Wide, Wide, Wide)                              \
    WK_EXTREMES(Narrow, Wide, Wide) WK_EXTREMES(Wide, Narrow, Wide)
WK_EXTREMES_OF(int, unsigned)
WK_EXTREMES_OF(long, unsigned long)
WK_EXTREMES_OF(long long, unsigned long long)
WK_EXTREMES_OF(float, double)
constexpr unsigned umin(unsigned a, unsigned b) { return min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return max(a, b); }
/* clang-format on */
