// Doubles its input, or has the fault that FAULT names.
enum { none, off, unwritten, after, before, input, later, hang, crash, broken, huge };

__device__ int launches;

__global__ void twice(float *out, float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    static_assert(FAULT != broken, "asked not to compile");
    __shared__ volatile float room[FAULT == huge ? 100000 : 1];
    room[0] = 0;
    if (FAULT != unwritten || i != 5)
        out[i] = 2 * in[i] * (FAULT == off && i == 9 ? 1.001f : 1.000001f);
    if (i != 0)
        return;
    if (FAULT == after || FAULT == before)
        out[FAULT == after ? n + 2 : -1] = 0;
    if (FAULT == input)
        in[0] += 1;
    if (FAULT == later && launches++ > 7)
        out[0] += 1;
    while (FAULT == hang && atomicAdd(&launches, 0) == 0) {
    }
    if (FAULT == crash)
        *(volatile int *)(size_t)n = 1;
}
