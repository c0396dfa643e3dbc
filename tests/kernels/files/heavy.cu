// A kernel among host code, and headers that only the host code needs.
#include <cstdio>
#include <iostream>
#include <vector>

__global__ void other(float *y)
{
    y[threadIdx.x] = 0;
}

__global__ void heavy(float *y, const float *x, int n)
{
    for (int i = threadIdx.x; i < n; i += CASE)
        y[i] = x[i];
}

int main()
{
    std::vector<float> values(256);
    float *y;
    cudaMalloc(&y, values.size() * sizeof(float));
    other<<<1, 256>>>(y);
    std::cout << cudaGetErrorString(cudaDeviceSynchronize()) << "\n";
}
