// Calls an exported sum_tuned right behind a slow kernel that makes its input, and right before a copy of its result.
#include <stdio.h>

#include "sum_tuned.h"

#define RUNTIME WAVEMILL_RUNTIME

__global__ void fill_late(float *x, int n, float value)
{
    for (long long start = clock64(); clock64() - start < 20000000;) {
    }
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        x[i] = value * (float)(i % 3);
}

int main()
{
    float *x, *scratch, *out, *found;
    wavemill_stream own;
    int right = 0;
    if (RUNTIME(Malloc)(&x, 4 << 20) || RUNTIME(Malloc)(&scratch, 4 * 16384) ||
        RUNTIME(Malloc)(&out, 4) || RUNTIME(Malloc)(&found, 4) ||
        RUNTIME(StreamCreateWithFlags)(&own, RUNTIME(StreamNonBlocking)))
        return 1;
    for (wavemill_stream stream : {(wavemill_stream)0, own}) {
        for (int n : {3, 999, 1002, 4998, 99999, 1048575}) {
            float value = (float)(1 + right % 4), sum = 0;
            fill_late<<<1, 256, 0, stream>>>(x, n, value);
            sum_tuned(out, x, scratch, n, stream);
            if (RUNTIME(MemcpyAsync)(found, out, 4, RUNTIME(MemcpyDeviceToDevice), stream) ||
                RUNTIME(DeviceSynchronize)() ||
                RUNTIME(Memcpy)(&sum, found, 4, RUNTIME(MemcpyDeviceToHost)))
                return 1;
            right += sum == value * (float)n;
        }
    }
    printf("%d sums are right\n", right);
}
