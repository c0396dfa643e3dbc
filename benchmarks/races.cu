// The kernels of races.sh.
__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][33];
    int x = threadIdx.x, row = blockIdx.y * 32, column = blockIdx.x * 32;
    for (int y = threadIdx.y; y < 32; y += 8)
        tile[y][x] = in[(row + y) * n + column + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8)
        out[(column + y) * n + row + x] = tile[x][y];
}

// A block computes 128 x 128 items, and a thread 8 x 8.
__global__ void gemm(float *c, const float *a, const float *b, int n)
{
    __shared__ float left[8][128], right[8][128];
    int t = threadIdx.x, row = blockIdx.y * 128, column = blockIdx.x * 128, y = t / 16 * 8, x = t % 16 * 8;
    float sums[8][8] = {}, as[8], bs[8];
    for (int start = 0; start < n; start += 8) {
        for (int i = t; i < 1024; i += 256) {
            left[i % 8][i / 8] = a[(row + i / 8) * n + start + i % 8];
            right[i / 128][i % 128] = b[(start + i / 128) * n + column + i % 128];
        }
        __syncthreads();
        for (int k = 0; k < 8; k++) {
            for (int i = 0; i < 8; i++)
                as[i] = left[k][y + i], bs[i] = right[k][x + i];
            for (int i = 0; i < 64; i++)
                sums[i / 8][i % 8] += as[i / 8] * bs[i % 8];
        }
        __syncthreads();
    }
    for (int i = 0; i < 64; i++)
        c[(row + y + i / 8) * n + column + x + i % 8] = sums[i / 8][i % 8];
}

// Each block takes one lock, so each is ordered after all before it.
__global__ void locked(float *total, const float *in, int *lock)
{
    __shared__ float own[64];
    own[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    while (atomicCAS(lock, 0, 1)) {
    }
    __threadfence(); // acquires the last holder's total
    for (float item : own)
        *total += item;
    __threadfence(); // releases this one's
    atomicExch(lock, 0);
}
