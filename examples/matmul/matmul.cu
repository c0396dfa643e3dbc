// C = A B for square matrices of floats, stored by rows. A block computes TILE x TILE elements of C, and
// a thread PER x PER of them in registers, from slices of A and B that are DEPTH deep.

#ifndef TILE
#define TILE 64
#endif
#ifndef PER
#define PER 4
#endif
#ifndef DEPTH
#define DEPTH 16
#endif

constexpr int SIDE = TILE / PER, THREADS = SIDE * SIDE;

__global__ void __launch_bounds__(THREADS) multiply(float *c, const float *a, const float *b, int n)
{
    __shared__ __align__(16) float slice_a[DEPTH][TILE + 4], slice_b[DEPTH][TILE];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int row = threadIdx.x / SIDE * PER, column = threadIdx.x % SIDE * PER;
    float sums[PER][PER] = {};
    for (int start = 0; start < n; start += DEPTH) {
#pragma unroll
        for (int at = threadIdx.x; at < TILE * DEPTH; at += THREADS) {
            int y = top + at / DEPTH, k = start + at % DEPTH;
            slice_a[at % DEPTH][at / DEPTH] = y < n && k < n ? a[y * n + k] : 0;
            int x = left + at % TILE;
            k = start + at / TILE;
            slice_b[at / TILE][at % TILE] = x < n && k < n ? b[k * n + x] : 0;
        }
        __syncthreads();
#pragma unroll DEPTH
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < PER; i++)
                for (int j = 0; j < PER; j++)
                    sums[i][j] += slice_a[k][row + i] * slice_b[k][column + j];
        __syncthreads();
    }
    for (int i = 0; i < PER; i++)
        for (int j = 0; j < PER; j++)
            if (top + row + i < n && left + column + j < n)
                c[(top + row + i) * n + left + column + j] = sums[i][j];
}

void tiled_matmul(float *c, const float *a, const float *b, int n, cudaStream_t stream)
{
    int tiles = (n + TILE - 1) / TILE;
    multiply<<<dim3(tiles, tiles), THREADS, 0, stream>>>(c, a, b, n);
}
