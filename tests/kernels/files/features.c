#include <math.h>

#ifndef BLOCK
#define BLOCK 64
#define REAL float
#endif

static void whole_numbers(int *mine, int i)
{
    int t = i % BLOCK, first = i - t, lane = t % 32;
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed |= (unsigned)(i >> bit & 1) << (31 - bit);
    mine[0] = first + BLOCK - 1 - t + 2 * (first + (t + 1) % BLOCK) + i / BLOCK;
    mine[1] = 3 * (i ^ 1);
    mine[2] = 32 * (i - lane) + 496;
    mine[3] = t % 16 < 3 ? i : i - 3;
    mine[4] = i ^ 5;
    mine[5] = 0x11111111;
    mine[6] = (t / 32 == 1) + 2 * (t < 32);
    mine[7] = (int)(0x55555555u << t % 2);
    mine[8] = (BLOCK + 2) / 3 + 1000 * (first == 0);
    mine[9] = __builtin_popcount(i) + 100 * (i ? __builtin_clz(i) : 32) + 10000 * __builtin_ffs(i);
    mine[10] = (int)(0x00442266 ^ reversed);
    mine[11] = (i | 7) + i % 8;
    mine[12] = (i < 7 ? i : 7) + (i > 9 ? i : 9) + (i + i % 2) + 3;
    mine[13] = i | 31;
}

void reference(int *whole, REAL *real, unsigned *counts, const float *in, const float *weights,
               REAL scale, long long n)
{
    for (int i = 0; i < (int)n; i++, in += 4, real += 3) {
        whole_numbers(whole + 14 * i, i);
        real[0] = scale * (in[0] * weights[0] + in[1] * weights[1] + in[2] * weights[2] +
                           in[3] * weights[3]);
        real[1] = 1 / sqrtf(2 + in[0]) + expf(in[1]) + sinf(3.14159265f * in[2]) + fmaxf(in[3], 0);
        real[2] = i % 2 ? 2052 : 2048;
    }
    counts[0] += 2 * (unsigned)n;
    counts[1] = (unsigned)n - 1;
    counts[2] += (unsigned)n;
    counts[3] = 9;
    counts[4] += (unsigned)n;
}
