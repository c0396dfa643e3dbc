// CUB's sum, with the parameters of two_pass_sum.

#include <cub/device/device_reduce.cuh>

cudaError_t cub_sum(float *out, const float *x, float *scratch, int n, cudaStream_t stream)
{
    size_t scratch_bytes = 16384 * sizeof(float); // CUB returns an error if that is too little
    return cub::DeviceReduce::Sum(scratch, scratch_bytes, x, out, n, stream);
}
