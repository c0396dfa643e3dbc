// Transposes an n x n matrix through shared memory, so that a warp both reads and writes rows.
// A block of TILE x ROWS threads moves TILES tiles. It has a race, which docs/tutorial.md finds.
__global__ void tiled(float *out, const float *in, int n)
{
    __shared__ float tile[TILE][TILE + PAD];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * TILE;
    for (int turn = 0; turn < TILES; turn++) {
        int left = (blockIdx.x * TILES + turn) * TILE;
        for (int row = 0; row < TILE; row += ROWS)
            tile[row + y][x] = in[(top + row + y) * n + left + x];
        __syncthreads();
        for (int row = 0; row < TILE; row += ROWS)
            out[(left + row + y) * n + top + x] = tile[x][row + y];
        // The tile is done.
    }
}
