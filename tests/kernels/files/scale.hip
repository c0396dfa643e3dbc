#include <hip/hip_runtime.h>

extern "C" __global__ void scale(float *values, float by)
{
    int i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
    values[i] = by * __shfl_xor(values[i], 1) + (__ballot(1) != 0);
}
