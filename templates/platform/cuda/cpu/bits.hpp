/* The integer intrinsics, and those that reinterpret bits. */
#pragma once

#include "templates/platform/cuda/cpu/language.hpp"

template <class To, class From> To wk_bits_as(From from)
{
    To to;
    memcpy((void *)&to, &from, sizeof to);
    return to;
}

WM_DEVICE unsigned long long __brevll(unsigned long long bits)
{
    unsigned long long reversed = 0;
    for (int i = 0; i < 64; i++)
        reversed |= (bits >> i & 1) << (63 - i);
    return reversed;
}

WM_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned picks)
{
    unsigned picked = 0;
    for (int i = 0; i < 4; i++)
        picked |= (unsigned)(((uint64_t)high << 32 | low) >> 8 * (picks >> 4 * i & 7) & 0xFF)
                  << 8 * i;
    return picked;
}

template <class Byte, class Sum> Sum wk_dot4(Sum a, Sum b, Sum sum)
{
    for (int at = 0; at < 32; at += 8)
        sum += (Byte)(a >> at) * (Byte)(b >> at);
    return sum;
}

/* clang-format off */
WM_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
WM_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
WM_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
WM_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
WM_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
WM_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
WM_DEVICE unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
WM_DEVICE int __mul24(int a, int b) { return ((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8); }
WM_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xFFFFFF) * (b & 0xFFFFFF); }
WM_DEVICE int __mulhi(int a, int b) { return (int64_t)a * b >> 32; }
WM_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (uint64_t)a * b >> 32; }
WM_DEVICE long long __mul64hi(long long a, long long b) { return (__int128_t)a * b >> 64; }
WM_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return (__uint128_t)a * b >> 64; }
WM_DEVICE unsigned __sad(int a, int b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
WM_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
WM_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return ((uint64_t)high << 32 | low) << (by & 31) >> 32; }
WM_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return ((uint64_t)high << 32 | low) >> (by & 31); }
WM_DEVICE int __dp4a(int a, int b, int sum) { return wk_dot4<int8_t>(a, b, sum); }
WM_DEVICE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) { return wk_dot4<uint8_t>(a, b, sum); }

WM_DEVICE int __float_as_int(float x) { return wk_bits_as<int>(x); }
WM_DEVICE unsigned __float_as_uint(float x) { return wk_bits_as<unsigned>(x); }
WM_DEVICE float __int_as_float(int x) { return wk_bits_as<float>(x); }
WM_DEVICE float __uint_as_float(unsigned x) { return wk_bits_as<float>(x); }
WM_DEVICE long long __double_as_longlong(double x) { return wk_bits_as<long long>(x); }
WM_DEVICE double __longlong_as_double(long long x) { return wk_bits_as<double>(x); }
WM_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
WM_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
WM_DEVICE double __hiloint2double(int high, int low) { return wk_bits_as<double>((uint64_t)high << 32 | (unsigned)low); }
/* clang-format on */
