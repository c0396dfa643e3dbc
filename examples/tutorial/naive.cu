// Transposes an n x n matrix, one item a thread. A warp reads a row, but writes a column.
__global__ void naive(float *out, const float *in, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}
