/* Floating arithmetic that stays IEEE's under a program's fast-math options. Those let the compiler
 * regroup sums, assume that no number is infinite or NaN, and flush subnormal floats to zero. */
#ifndef WM_IEEE_H
#define WM_IEEE_H

#include <fenv.h>

#include "templates/platform/device.h"

#if defined(__CUDA_ARCH__) && !defined(__clang__)
extern "C" __device__ int __nvvm_reflect(const char *);
#endif

/* Whether the device's operations on a float take a subnormal one for zero. This is a constant. */
WM_HOST_DEVICE bool wm_flushes_floats(void)
{
#if defined(__HIP_DEVICE_COMPILE__)
    return __builtin_canonicalizef(0x1p-149f) == 0;
#elif defined(__CUDA_ARCH__)
    return __nvvm_reflect("__CUDA_FTZ");
#else
    return false;
#endif
}

/* Whether comparisons may treat an infinity or NaN as any other number. nvcc's device code never does. */
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ &&                                       \
    (!defined(__CUDA_ARCH__) || defined(__clang__))
#define WM_ASSUMES_FINITE 1
#else
#define WM_ASSUMES_FINITE 0
#endif

#if defined(__HIP_DEVICE_COMPILE__)
#define WM_HIDE_REAL(value) __asm__("" : "+v"(value))
#elif defined(__CUDA_ARCH__)
#define WM_HIDE_REAL(value) ((void)0) /* nvcc regroups nothing, under any option */
#elif defined(__x86_64__)
#define WM_HIDE_REAL(value) __asm__("" : "+x"(value))
#else
#define WM_HIDE_REAL(value) __asm__("" : "+m"(value))
#endif

/* These two return the value, rounded, and keep the compiler from knowing how it came about. */
WM_HOST_DEVICE double wm_settle_double(double value)
{
    WM_HIDE_REAL(value);
    return value;
}

WM_HOST_DEVICE float wm_settle_float(float value)
{
    WM_HIDE_REAL(value);
    return value;
}

WM_HOST_DEVICE uint64_t wm_double_bits(double value)
{
    uint64_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

WM_HOST_DEVICE bool wm_is_finite(double value)
{
    uint64_t bits = wm_double_bits(wm_settle_double(value));
    return (bits >> 52 & 2047) != 2047;
}

WM_HOST_DEVICE double wm_widen(float value)
{
    uint32_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    if (wm_flushes_floats() && bits << 1 < 1u << 24)
        return (double)(bits & 0x7FFFFF) * (bits >> 31 ? -0x1p-149 : 0x1p-149);
    return value;
}

/* To nearest, ties to even. */
WM_HOST_DEVICE float wm_narrow(double value)
{
    uint64_t wide = wm_double_bits(value);
    if (wm_flushes_floats() && wide << 1 < wm_double_bits(0x1p-126) << 1) {
        /* The last place of this sum is that of a subnormal float. */
        uint32_t bits = (uint32_t)wm_double_bits(__builtin_fabs(value) + 0x1p-97);
        float narrow;
        bits |= (uint32_t)(wide >> 63) << 31;
        __builtin_memcpy(&narrow, &bits, sizeof narrow);
        return narrow;
    }
    return wm_settle_float((float)value);
}

/* The host's floating-point mode belongs to the thread. Linking anything with -ffast-math can make it
 * flush subnormal numbers, so exact host code goes between these two calls. */
typedef struct {
    bool is_changed;
    fenv_t callers;
} wm_float_mode;

static inline void wm_enter_ieee_mode(wm_float_mode *mode)
{
    volatile double tiny = 0x1p-140;
    volatile float narrowed = (float)tiny;
    mode->is_changed = narrowed == 0 || fegetround() != FE_TONEAREST;
    if (mode->is_changed) {
        fegetenv(&mode->callers);
        fesetenv(FE_DFL_ENV);
    }
}

static inline void wm_leave_ieee_mode(const wm_float_mode *mode)
{
    if (mode->is_changed)
        fesetenv(&mode->callers);
}

#endif
