// Each block sums its share of x, so both the number of sums and their values depend on BLOCKS.

constexpr int THREADS = 256;

__global__ void partial_sums(float *sums, const float *x, int n)
{
    __shared__ float of_thread[THREADS];
    float sum = 0;
    for (int at = blockIdx.x * THREADS + threadIdx.x; at < n; at += BLOCKS * THREADS)
        sum += x[at];
    of_thread[threadIdx.x] = sum;
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            of_thread[threadIdx.x] += of_thread[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = of_thread[0];
}
