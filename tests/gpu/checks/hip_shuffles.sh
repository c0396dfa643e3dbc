# shellcheck shell=sh
# A HIP file's shuffles and votes reach the whole warp after its lanes have parted.
needs_nvidia
cat >"$BOX/shuffles.cu" <<'END'
#include <hip/hip_runtime.h>
#include <stdio.h>

__device__ int turns, wrong;

__global__ void sum_after_a_loop()
{
    for (int seen = 0, found; (found = atomicCAS(&turns, seen, seen + 1)) != seen;)
        seen = found;
    int sum = 1;
    for (int by = 16; by > 0; by /= 2)
        sum += __shfl_xor(sum, by);
    atomicAdd(&wrong, (sum != 32) | (__ballot(1) != 0xFFFFFFFF));
}

int main()
{
    int count = -1;
    sum_after_a_loop<<<2, 128>>>();
    cudaMemcpyFromSymbol(&count, wrong, sizeof count);
    printf("%d wrong\n", count);
}
END
compile -Itemplates/platform/cuda/on_nvidia "$BOX/shuffles.cu"
expect '0 wrong' "$BOX/program"
