// Host functions that give y = 2 x + 1 in two launches, and their faults.
#include <cuda_runtime.h>
#include <stdexcept>

__global__ void twice(float *y, const float *x, int n, int spins)
{
    for (volatile int k = 0; k < spins; k = k + 1) {
    }
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i] = 2 * x[i];
}

__global__ void plus_one(float *y, const float *x, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i] = x[i] + 1;
}

#ifdef FAULT
enum { none, lost_launch, past_end, error, thrown, wide, cached, side_stream, forgot };

cudaError_t faulty(float *y, const float *x, float *between, int n, cudaStream_t stream)
{
    static const float *first = x;
    static cudaStream_t own;
    if (FAULT == error)
        return cudaErrorInvalidValue;
    if (FAULT == thrown)
        throw std::runtime_error("no plan");
    if (FAULT == side_stream && !own)
        cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
    stream = FAULT == side_stream ? own : stream;
    twice<<<1, FAULT == wide ? 4096 : 32, 0, stream>>>(between, FAULT == cached ? first : x, n, 0);
    if (FAULT != lost_launch)
        plus_one<<<1, 32, 0, FAULT == forgot ? 0 : stream>>>(y, between, n);
    if (FAULT == past_end)
        cudaMemsetAsync(y + n, 0, 4, stream);
    return cudaSuccess;
}
#endif

#ifdef LIKES
// Quick only near the size that it likes. The one that likes 8 is wrong at any other.
void picky(float *y, const float *x, float *between, int n)
{
    twice<<<1, 32>>>(between, x, LIKES == 8 ? 8 : n, n == LIKES ? 0 : 40000);
    plus_one<<<1, 32>>>(y, between, n);
}
#endif

// Steady at every size, and with its parameters in another order.
void steady(int n, const float *x, float *y)
{
    twice<<<1, 32>>>(y, x, n, 8000);
    plus_one<<<1, 32>>>(y, y, n);
}
