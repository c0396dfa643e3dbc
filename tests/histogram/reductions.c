/* Two exported reductions in one file, on a GPU: `sum` of f32 and `top` of i64. */
#include <stdio.h>

#include "sum.h"
#include "top.h"

static __global__ void check(unsigned *faults)
{
    unsigned lane = sum_lane(), size = sum_wave_size();
    bool right = sum_wave((float)lane) == (float)(size * (size - 1) / 2) &&
                 top_wave(-5 - ((int64_t)lane << 32)) == -5;
    /* Two groups of one wave reduce side by side. */
    sum_mask odd = sum_ballot(sum_full_wave(), lane & 1);
    sum_mask own = lane & 1 ? odd : sum_full_wave() & ~odd;
    right &= sum_lanes(own, 1.0f + (lane & 1)) == (float)(lane & 1 ? size : size / 2);
    right &= top_lanes(own, lane) == size - 2 + (lane & 1);
    atomicAdd(faults, !right);
}

int main(void)
{
    unsigned *faults, found = 0;
    if (SUM_RUNTIME(Malloc)((void **)&faults, sizeof found) ||
        SUM_RUNTIME(Memset)(faults, 0, sizeof found))
        return 2;
    check<<<2, 128>>>(faults);
    if (SUM_RUNTIME(GetLastError)() ||
        SUM_RUNTIME(Memcpy)(&found, faults, sizeof found, SUM_RUNTIME(MemcpyDeviceToHost)))
        return 2;
    printf("%u lanes are wrong\n", found);
    return found != 0;
}
