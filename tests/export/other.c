/* The second translation unit of program.c. Its grid has three dimensions. */
#include "first.h"

static __global__ void enqueue_own_number(first_queue *even, first_queue *odd)
{
    unsigned in_block = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
    unsigned number = block * blockDim.x * blockDim.y * blockDim.z + in_block;
    while (first_try_enqueue(number % 2 ? odd : even, number) == WM_BUSY) {
    }
}

void fill(first_queue *even, first_queue *odd, dim3 grid, dim3 block)
{
    enqueue_own_number<<<grid, block>>>(even, odd);
}
