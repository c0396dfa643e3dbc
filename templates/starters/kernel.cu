// y = a * x + y. BLOCK and ITEMS are the parameters: STARTER.lua gives their values.
__global__ void STARTER(float *y, const float *x, float a, int n)
{
    int first = blockIdx.x * BLOCK * ITEMS + threadIdx.x;
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
        int i = first + k * BLOCK;
        if (i < n)
            y[i] = a * x[i] + y[i];
    }
}
