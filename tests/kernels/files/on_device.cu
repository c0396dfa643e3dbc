#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void exact(REAL *y, const REAL *x, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i] = x[i];
}

#ifdef FAULT
// 1 is off by a unit in the last place, which is allowed. 2 spoils one item in the middle, and 3 the last.
__global__ void nudged(REAL *y, const REAL *x, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        y[i] = (FAULT == 2 && i == n / 2) || (FAULT == 3 && i == n - 1) ? (REAL)3.0f : x[i];
        if (FAULT == 1 && i % 7 == 0)
            *(unsigned char *)&y[i] ^= 1;
    }
}
#endif
