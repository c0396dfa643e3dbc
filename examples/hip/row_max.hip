// The largest item of each row, by one wave a row. A wave has 32 or 64 lanes, and a block has BLOCK threads.

#include <hip/hip_runtime.h>

__global__ void row_max(float *largest, const float *x, int rows, int columns)
{
    int lane = threadIdx.x % warpSize, waves = gridDim.x * BLOCK / warpSize;
    for (int row = (blockIdx.x * BLOCK + threadIdx.x) / warpSize; row < rows; row += waves) {
        float most = x[row * columns];
        for (int column = lane; column < columns; column += warpSize)
            most = fmaxf(most, x[row * columns + column]);
        for (int offset = warpSize / 2; offset > 0; offset /= 2)
            most = fmaxf(most, __shfl_xor(most, offset));
        if (lane == 0)
            largest[row] = most;
    }
}
