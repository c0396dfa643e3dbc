/* Prints the launches of an exported worklist named work, against a stand-in for the runtime in
 * which an earlier error is pending. It needs no GPU. */
#include <cuda_runtime.h>
#include <stdio.h>

static cudaError_t print_launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t,
                                cudaStream_t stream)
{
    printf("%u x %u on %zu with %d; ", grid.x, block.x, (size_t)stream, *(int *)arguments[1]);
    return kernel ? cudaSuccess : cudaErrorInvalidValue;
}

#define cudaLaunchKernel print_launch
#define cudaGetLastError() cudaErrorMemoryAllocation
#define cudaGetDevice(device) cudaSuccess
#define cudaDeviceGetAttribute(value, attribute, device) (*(value) = 10, cudaSuccess)
#define cudaMemsetAsync(...) cudaSuccess
#include "work.h"

int main(void)
{
    work_worklist<int> list;
    cudaStream_t stream = (cudaStream_t)5;
    int captured = 42;
    auto visit = [=] __device__(work_pusher<int> more, int item, uint32_t) {
        more.push(item, 0, item < captured);
    };
    return work_place(&list, &list, SIZE_MAX, 1000, stream) || work_add(list, 7, stream) ||
           work_fill_async(list, (const int *)64, 300) || work_run(list, visit, stream);
}
