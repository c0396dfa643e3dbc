/* Conversions that give the same result on the host and on every device. */
#ifndef WM_NUMBERS_H
#define WM_NUMBERS_H

#include "templates/platform/device.h"
#include "templates/abi/half_bits.h"

WM_HOST_DEVICE float wm_half_to_float(uint16_t bits)
{
#if defined(__HIP_DEVICE_COMPILE__)
    return (float)__builtin_bit_cast(_Float16, bits);
#elif defined(__CUDA_ARCH__)
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    return wm_half_bits_to_float(bits);
#endif
}

WM_HOST_DEVICE uint16_t wm_float_to_half(float value)
{
#if defined(__HIP_DEVICE_COMPILE__)
    return __builtin_bit_cast(uint16_t, (_Float16)value);
#elif defined(__CUDA_ARCH__)
    uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    return wm_half_bits_of(value);
#endif
}

/* Of a value that is not 0. */
WM_DEVICE unsigned wm_leading_zeros(uint32_t value)
{
#ifdef WM_PLATFORM_NVIDIA
    return (unsigned)__clz((int)value);
#else
    return (unsigned)__builtin_clz(value);
#endif
}

/* By the low five bits of `places`. */
WM_DEVICE uint32_t wm_shift_left(uint32_t value, uint32_t places)
{
#ifdef WM_PLATFORM_NVIDIA
    return __funnelshift_l(0, value, places);
#else
    return value << (places & 31);
#endif
}

/* These two round down and saturate. For NaN they return any number. */
WM_HOST_DEVICE int32_t wm_floor_double(double value)
{
#if defined(__CUDA_ARCH__) && !defined(__HIP__)
    return __double2int_rd(value);
#else
    double above = value > INT32_MIN ? value : INT32_MIN;
    return (int32_t)__builtin_floor(above < INT32_MAX ? above : INT32_MAX);
#endif
}

WM_HOST_DEVICE int32_t wm_floor_float(float value)
{
#if defined(__CUDA_ARCH__) && !defined(__HIP__)
    return __float2int_rd(value);
#else
    float above = value > -0x1p31f ? value : -0x1p31f;
    return above < 0x1p31f ? (int32_t)__builtin_floorf(above) : INT32_MAX;
#endif
}

#endif
