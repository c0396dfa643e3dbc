/* The vector types, with CUDA's alignments. */
#pragma once

/* clang-format off */
#define WK_VECTORS(name, T)                                                                        \
    struct name##1 { T x; };                                                                       \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                             \
    struct name##3 { T x, y, z; };                                                                 \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                  \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                          \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                                  \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                          \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
/* clang-format on */

WK_VECTORS(char, signed char)
WK_VECTORS(uchar, unsigned char)
WK_VECTORS(short, short)
WK_VECTORS(ushort, unsigned short)
WK_VECTORS(int, int)
WK_VECTORS(uint, unsigned)
WK_VECTORS(long, long)
WK_VECTORS(ulong, unsigned long)
WK_VECTORS(longlong, long long)
WK_VECTORS(ulonglong, unsigned long long)
WK_VECTORS(float, float)
WK_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 extents) : x(extents.x), y(extents.y), z(extents.z) {}
    constexpr operator uint3() const
    {
        return {x, y, z};
    }
};
